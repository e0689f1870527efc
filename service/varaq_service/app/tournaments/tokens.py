"""A tournament's credentials. They are made as a game's are, from a secret of its own."""

import hmac
from typing import NamedTuple

from varaq_service.app.auth import access
from varaq_service.app.auth.access import ApiKeys
from varaq_service.app.refusals import NotFound
from varaq_service.tournaments.movement import Player
from varaq_service.tournaments.plan import Plan


class NoSuchTournament(NotFound):
    def __init__(self) -> None:
        message = "there is no such tournament, or the credential is not valid for it"
        super().__init__("no_such_tournament", message)


class Visitor(NamedTuple):
    player: Player | None = None
    is_owner: bool = False


def token(plan: Plan, role: str) -> str:
    return access.signed(plan.tournament_id, plan.token_secret, role)


def player_tokens(plan: Plan) -> list[str]:
    return [
        "" if plan.member(player).bot else token(plan, f"{access.PLAYER}{number}")
        for number, player in enumerate(plan.players())
    ]


def admit(plan: Plan, api_keys: ApiKeys, credential: str) -> Visitor:
    if api_keys.app_of(credential) == plan.app:
        return Visitor(is_owner=True)
    role = access.claimed_role(credential)
    if role is None or not hmac.compare_digest(credential, token(plan, role)):
        raise NoSuchTournament
    if role.startswith(access.PLAYER):
        return Visitor(plan.players()[int(role.removeprefix(access.PLAYER))])
    return Visitor(is_owner=role == access.OWNER)
