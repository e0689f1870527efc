"""What the service needs to know of one game."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from google.protobuf.message import Message

from varaq import v1 as pb
from varaq_service.cards.effects import Effect
from varaq_service.cards.game import DetailsT, Game, OptionsT
from varaq_service.cards.sight import Bot, random_bot
from varaq_service.games.plain_screen import plain_narration, plain_screen

PLUGIN_PREFIX = "custom:"


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruleset(Generic[OptionsT, DetailsT]):
    name: str
    """In snake_case. For a built-in game, its field in the `Rules` and `State.details` oneofs."""
    title: str
    summary: str
    players: range
    revision: int = 1
    """Goes up when a change to the rules would replay an old game differently."""

    options: type[OptionsT]
    """A frozen struct of the game's options, with their defaults and bounds."""
    new_game: Callable[[OptionsT, int | None], Game[OptionsT, DetailsT]]
    """Makes an undealt game for that many players, or for the usual number."""
    forms: tuple[type[Game[OptionsT, DetailsT]], ...]
    """Every class that `new_game` returns."""
    effects: tuple[type[Effect], ...] = ()

    easy_bot: Bot[OptionsT, DetailsT] = random_bot
    thinks_slowly: bool = False
    """Whether the easy bot can take more than a few milliseconds, and so needs a process too."""
    strong_bot: Bot[OptionsT, DetailsT] | None = None
    """Searches, in a process of its own. Where there is none, the easy bot plays for it."""

    details: Callable[[DetailsT], Message] | None = None
    """Makes a built-in game's details message. A plug-in has no proto file, and leaves it out."""
    screen: Callable[[pb.State], list[str]] = plain_screen
    """The lines that show a state in a terminal, below the seats and their scores."""
    narrate: Callable[[pb.Effect, pb.State], str | None] = plain_narration
    """One of the game's own effects in words."""

    @cached_property
    def is_plugin(self) -> bool:
        return self.details is None

    @cached_property
    def stored_name(self) -> str:
        """A plug-in's has a prefix, so that no built-in game of its name can open its games."""
        return PLUGIN_PREFIX + self.name if self.is_plugin else self.name


AnyRuleset = Ruleset[Any, Any]
