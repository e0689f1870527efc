"""A person's time at one table: the lobby, the game, and any rematches."""

import select
import sys

import varaq
from varaq import v1 as pb
from varaq_service.cards.words import counted
from varaq_service.cli.files import UsageError
from varaq_service.cli.terminal import Terminal


class Visit:
    def __init__(self, client: varaq.Client, server: str, name: str, is_shared: bool) -> None:
        self._client = client
        self._name = name
        self._is_shared = is_shared
        self._command = f"varaq play --server {server} --token"
        self._owner: varaq.Game | None = None

    def host(self, created: pb.CreateGameResponse) -> None:
        self._owner = self._client.game(created.owner_token)
        if created.invite_token:
            print(f"Friends join with: {self._command} {created.invite_token} --name NAME")
        if self._is_shared:
            print(f"Others watch with: {self._command} {created.spectator_token}")
        self.sit_with(created.seat_tokens[0])

    def sit_with(self, token: str) -> None:
        try:
            self._game = self._client.game(token)
        except ValueError:
            raise UsageError("--token takes a game's invite, seat or spectator token") from None
        state = self._game.state()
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
            self._wait_in_the_lobby()
            Terminal(self._game).run(self._told_upto)
        except (EOFError, KeyboardInterrupt):
            print("\nYou left the table.")
            return False
        return True

    def _wait_in_the_lobby(self) -> None:
        can_start = self._owner is not None and sys.stdin.isatty()
        announced = 0
        while (state := self._game.state(wait=0.3)).status == pb.GAME_STATUS_WAITING:
            if announced != (announced := sum(seat.free for seat in state.seats)):
                offer = " Press Enter to start with bots instead." if can_start else ""
                print(f"Waiting for {counted(announced, 'more player')}.{offer}", flush=True)
            if self._owner and can_start and select.select([sys.stdin], [], [], 0)[0]:
                input()
                self._owner.start()

    def export(self) -> pb.GameRecord:
        return (self._owner or self._game).export()

    def rematch(self) -> bool:
        """Offer another game to a player at a keyboard, and sit down at it."""
        if not (sys.stdin.isatty() and self._game.state().HasField("seat")):
            return False
        try:
            if input("Play again? [y/N] ").strip().lower() not in ("y", "yes"):
                return False
        except (EOFError, KeyboardInterrupt):
            return False
        if self._owner:
            self._owner = self._client.game(self._owner.rematch().owner_token)
        self.sit_with(self._game.rematch().seat_token)
        return True
