"""A person's time at one table: the lobby, the game, and any rematches."""

import sys

import varaq
from varaq import v1 as pb
from varaq_service.app.auth import tokens
from varaq_service.cli.files import UsageError
from varaq_service.cli.play import narration
from varaq_service.cli.play.terminal import Terminal


class Visit:
    def __init__(self, client: varaq.Client, server: str, name: str, is_shared: bool) -> None:
        self._client = client
        self._name = name
        self._is_shared = is_shared
        self._command = f"varaq play --server {server} --token"
        self._owner: varaq.Game | None = None

    def host(self, created: pb.CreateGameResponse) -> None:
        self._owner = self._client.game(created.owner_token)
        # The host sits before the invite can be seen, or a guest could take this seat.
        self._sit(created.seat_tokens[0], created.state)
        if created.invite_token:
            print(f"Friends join with: {self._command} {created.invite_token} --name NAME")
            print(*narration.terms(created.state), sep="\n")
        if self._is_shared:
            print(f"Others watch with: {self._command} {created.spectator_token}", flush=True)

    def accept(self, token: str) -> bool:
        """Show the terms, and then sit or watch. False if the person turns them down."""
        try:
            game = self._client.game(token)
        except ValueError:
            raise UsageError("--token takes a game's invite, seat or spectator token") from None
        state = game.state()
        print(*narration.terms(state), sep="\n", flush=True)
        needs_consent = (state.ante or state.prearranged) and _would_take_a_seat(token, state)
        if needs_consent and sys.stdin.isatty() and not _agrees("Take a seat?"):
            print("You took no seat.")
            return False
        self._sit(token, state)
        return True

    def _sit(self, token: str, state: pb.State) -> None:
        self._game = self._client.game(token)
        self._told_upto = state.version - 1
        try:
            token = self._game.join(self._name).seat_token
        except varaq.PermissionDenied:
            return  # a spectator
        self._game = self._client.game(token)
        if self._is_shared and not varaq.has_ended(state):
            print(f"You come back with: {self._command} {token}", flush=True)

    def play(self) -> bool:
        """False if the person left before the end."""
        try:
            with self._game.connect(self._told_upto) as stream:
                Terminal(self._game, stream, self._owner).run()
        except (EOFError, KeyboardInterrupt):
            print("\nYou left the table.")
            return False
        return True

    def export(self) -> pb.GameRecord:
        return (self._owner or self._game).export()

    def rematch(self) -> bool:
        """Offer another game to a player at a keyboard, and sit down at it."""
        if not sys.stdin.isatty():
            return False
        state = self._game.state()
        if not (state.may_rematch and state.HasField("seat")):
            return False
        stake = f", for an ante of {state.ante}" if state.ante else ""
        if not _agrees(f"Play again{stake}?"):
            return False
        if self._owner:
            self._owner = self._client.game(self._owner.rematch().owner_token)
        rematch = self._game.rematch()
        self._sit(rematch.seat_token, rematch.state)
        return True


def _would_take_a_seat(token: str, state: pb.State) -> bool:
    if state.status != pb.GAME_STATUS_WAITING:
        return False
    if state.HasField("seat"):
        return state.seats[state.seat].free
    has_room = any(seat.free and not seat.reserved for seat in state.seats)
    claim = tokens.claim_of(token)
    return has_room and claim is not None and claim.role == tokens.INVITE


def _agrees(question: str) -> bool:
    try:
        return input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
    except (EOFError, KeyboardInterrupt):
        print()
        return False
