"""The Python SDK for Varaq. The API's messages are in `varaq.v1`."""

from varaq import v1
from varaq._shared import (
    DEFAULT_ADDRESS,
    GameFilter,
    GameSettings,
    as_dict,
    game_name,
    has_ended,
    rules_for,
)
from varaq._tournaments import TournamentSettings
from varaq.aio import AsyncClient
from varaq.aio_game import AsyncGame
from varaq.aio_play_stream import AsyncPlayStream
from varaq.client import Client
from varaq.errors import (
    AmbiguousMove,
    CursorExpired,
    FailedPrecondition,
    GameNotOver,
    GameNotStarted,
    GameOver,
    HintsOff,
    IllegalMove,
    InvalidArgument,
    InvalidRequest,
    NotFound,
    NotYourTurn,
    PermissionDenied,
    RateLimited,
    RequestIdReused,
    ResourceExhausted,
    ShuttingDown,
    StaleVersion,
    StoreUnavailable,
    TableFull,
    TooLarge,
    TooManyGames,
    Unauthenticated,
    Unavailable,
    UnreadableMove,
    VaraqError,
)
from varaq.game import Game
from varaq.play_stream import PlayStream
from varaq.tournament import AsyncTournamentHandle, TournamentHandle

__all__ = [
    "DEFAULT_ADDRESS",
    "AmbiguousMove",
    "AsyncClient",
    "AsyncGame",
    "AsyncPlayStream",
    "AsyncTournamentHandle",
    "Client",
    "CursorExpired",
    "FailedPrecondition",
    "Game",
    "GameFilter",
    "GameNotOver",
    "GameNotStarted",
    "GameOver",
    "GameSettings",
    "HintsOff",
    "IllegalMove",
    "InvalidArgument",
    "InvalidRequest",
    "NotFound",
    "NotYourTurn",
    "PermissionDenied",
    "PlayStream",
    "RateLimited",
    "RequestIdReused",
    "ResourceExhausted",
    "ShuttingDown",
    "StaleVersion",
    "StoreUnavailable",
    "TableFull",
    "TooLarge",
    "TooManyGames",
    "TournamentHandle",
    "TournamentSettings",
    "Unauthenticated",
    "Unavailable",
    "UnreadableMove",
    "VaraqError",
    "as_dict",
    "game_name",
    "has_ended",
    "rules_for",
    "v1",
]
