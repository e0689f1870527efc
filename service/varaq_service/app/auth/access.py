"""Credentials: who is calling, and what they may see and do.

A token is `game id.role.signature`. It is signed with the game's own secret, so no replica needs
configuration to check it, and a generation number lets the owner replace it.
"""

import hashlib
import hmac
import re
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from varaq_service.app import fields
from varaq_service.app.refusals import NotFound, PermissionDenied, Unauthenticated
from varaq_service.store import keys
from varaq_service.table.setup import Setup
from varaq_service.table.table import Table

OWNER = "owner"
SPECTATOR = "watch"
INVITE = "invite"
PLAYER = "player"
_TOKEN = re.compile(
    r"\w+\.(?P<role>owner|watch|invite|player\d{1,3}|seat(?P<seat>\d\d?))\.[\w-]+", re.ASCII
)


def role_of(seat: int | None) -> str:
    return SPECTATOR if seat is None else f"seat{seat}"


def token(setup: Setup, role: str, generation: int = 0) -> str:
    return signed(setup.game_id, setup.token_secret, role, generation)


def signed(subject: str, secret: bytes, role: str, generation: int = 0) -> str:
    signature = hashlib.blake2b(f"{role} {generation}".encode(), key=secret, digest_size=18)
    return f"{subject}.{role}.{urlsafe_b64encode(signature.digest()).decode()}"


def claimed_role(credential: str) -> str | None:
    parts = _TOKEN.fullmatch(credential)
    return parts["role"] if parts else None


def is_player_token(credential: str) -> bool:
    """Whether it has the form of a seat's or a spectator's token."""
    return claimed_role(credential) not in (None, OWNER, INVITE)


class ApiKeys:
    """The apps and their keys. With none, anyone may create games."""

    def __init__(self, apps_by_key: Mapping[str, str]) -> None:
        # Looked up by digest, so that timing says nothing of a key.
        self._apps = {digest(key): app for key, app in apps_by_key.items()}

    def __bool__(self) -> bool:
        return bool(self._apps)

    def app_of(self, credential: str) -> str | None:
        return self._apps.get(digest(credential)) if self._apps else None

    def creator(self, credential: str) -> str:
        """The app that is creating a game. Without keys there is one, whose name is empty."""
        return self.require_app(credential) if self._apps else ""

    def require_app(self, credential: str) -> str:
        if app := self.app_of(credential):
            return app
        if _TOKEN.fullmatch(credential):
            raise PermissionDenied(
                "needs_api_key", "this call needs an API key, not a game's token"
            )
        if credential:
            raise Unauthenticated("unknown_api_key", "that is not an API key of this service")
        raise Unauthenticated("no_credential", "send an API key as `authorization: Bearer KEY`")


def digest(key: str) -> bytes:
    return hashlib.blake2b(key.encode()).digest()


class Viewer(NamedTuple):
    seat: int | None = None
    is_owner: bool = False
    has_api_key: bool = False


@dataclass(frozen=True, slots=True)
class Caller:
    """What a credential claims to be. Only `admit` shows that it is."""

    game_id: str
    credential: str
    app: str | None
    role: str
    own_seat: int | None
    named_seat: int | None
    only_manages: bool = False
    """It asks to see no cards, so a sealed game admits it."""

    @property
    def seat(self) -> int | None:
        return self.own_seat if self.named_seat is None else self.named_seat

    @property
    def scope(self) -> str:
        """Whose receipts it may find."""
        return self.role if self.seat is None else role_of(self.seat)

    @property
    def viewer(self) -> Viewer:
        # An owner that acts as a seat gets just that seat's view, which is safe to pass on.
        return Viewer(self.seat, self.role == OWNER and self.seat is None, self.app is not None)

    def admit(self, table: Table) -> None:
        if not self._is_genuine(table):
            raise NotFound
        if self.role == INVITE and table.snapshot.spectator_generation and table.game.deal:
            # An invite watches as the first spectator token does, and is shut out with it.
            raise NotFound
        if self.seat is None and not self.only_manages:
            check_unsealed(table)
        if self.named_seat is None or self.named_seat == self.own_seat:
            return
        if self.role != OWNER:
            raise PermissionDenied("other_seat", "only the game's owner may name another seat")
        self.check_may_act_as(table, self.named_seat)

    def check_may_act_as(self, table: Table, seat: int) -> None:
        """For an owner. Whoever creates a game in a browser holds its owner token, and plays."""
        fields.number("seat", seat, most=len(table.seats) - 1)
        if table.own_bot(seat):
            raise PermissionDenied("bot_seat", f"seat {seat} is a bot's")
        if table.seats[seat].is_guest and self.app is None:
            message = f"seat {seat} is a guest's, and closed to the owner token"
            raise PermissionDenied("guest_seat", message)

    def _is_genuine(self, table: Table) -> bool:
        if self.app is not None:
            return self.app == table.setup.app
        if self.role == OWNER and table.setup.tournament_table:
            return hmac.compare_digest(digest(self.credential), table.setup.tournament_table.owner)
        if self.own_seat is None:
            generation = table.snapshot.spectator_generation if self.role == SPECTATOR else 0
        elif self.own_seat < len(table.seats):
            generation = table.seats[self.own_seat].token_generation
        else:
            return False
        return hmac.compare_digest(self.credential, token(table.setup, self.role, generation))

    def require_seat(self) -> int:
        if self.seat is not None:
            return self.seat
        advice = "name one with `seat`" if self.role == OWNER else "this token has none"
        raise PermissionDenied("needs_seat", f"this call is made for a seat: {advice}")

    def require_owner(self, message: str = "only the game's owner may do this") -> None:
        if self.role != OWNER:
            raise PermissionDenied("needs_owner", message)

    def check_may_stop(self, table: Table) -> None:
        """A host who is losing must not be able to call the stakes off."""
        self.require_owner()
        if table.setup.has_stakes and table.game.deal and self.app is None:
            message = "a game with an ante can be stopped only by the app, once it has been dealt"
            raise PermissionDenied("needs_api_key", message)


def may_rematch(table: Table, viewer: Viewer) -> bool:
    setup = table.setup
    is_party = viewer.is_owner or viewer.seat is not None
    is_open = table.snapshot.has_rematch or viewer.has_api_key or not setup.only_the_app_rematches
    return table.is_over and not setup.tournament_table and is_party and is_open


def check_unsealed(table: Table) -> None:
    if table.snapshot.is_sealed:
        message = "a tournament's game can be watched or exported once its round is over"
        raise PermissionDenied("round_in_play", message)


def check_independent(table: Table, action: str) -> None:
    if table.setup.tournament_table:
        raise PermissionDenied("tournament_game", f"a tournament's game cannot {action}")


def require_credential(credential: str) -> None:
    if not credential:
        raise Unauthenticated("no_credential", "send a token as `authorization: Bearer TOKEN`")


def identify(api_keys: ApiKeys, credential: str, game_id: str, seat: int | None = None) -> Caller:
    require_credential(credential)
    if not keys.is_game_id(game_id):
        raise NotFound
    if app := api_keys.app_of(credential):
        return Caller(game_id, credential, app, OWNER, None, seat)
    if parts := _TOKEN.fullmatch(credential):
        own_seat = int(parts["seat"]) if parts["seat"] else None
        role = parts["role"] if own_seat is None else role_of(own_seat)
        return Caller(game_id, credential, None, role, own_seat, seat)
    raise NotFound
