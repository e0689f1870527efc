"""A table played in one process with no store, for replaying records and trying out rules."""

from collections.abc import Sequence
from typing import Self

from varaq_service.cards.game import AnyGame
from varaq_service.cards.move import UNDO
from varaq_service.table import codec, lobby
from varaq_service.table.bots import bot_question
from varaq_service.table.events import AnyEvent, Cause, SeatJoined, SeatLeft
from varaq_service.table.setup import Setup
from varaq_service.table.snapshot import Seat
from varaq_service.table.table import Table


class OfflineTable:
    def __init__(self, setup: Setup, game: AnyGame, seats: list[Seat], now: int = 0) -> None:
        self.table = Table.undealt(setup, game, seats)
        self.events: list[AnyEvent] = []
        self._positions: list[bytes] = []
        self.gather([], Cause.OWNER, now)

    @classmethod
    def resumed(cls, table: Table, positions: list[bytes]) -> Self:
        """A table in mid-game. `positions` are the encoded games that undo would go back to."""
        offline = cls.__new__(cls)
        offline.table, offline.events, offline._positions = table, [], positions
        return offline

    def gather(
        self, changes: Sequence[SeatJoined | SeatLeft], cause: Cause, now: int = 0
    ) -> AnyEvent:
        shuffle = lobby.first_shuffle(self.table)
        self.events.append(self.table.gather(changes, shuffle() if shuffle else None, cause, now))
        return self.events[-1]

    def move(self, seat: int, text: str, now: int = 0, cause: Cause | None = None) -> AnyEvent:
        table = self.table
        cause = cause or (Cause.BOT if table.controller(seat) else Cause.PLAYER)
        move = table.read(seat, text, cause)
        earlier = None
        if move is UNDO:
            earlier = codec.decode_game(table.setup, self._positions.pop())
        elif table.game.allows_undo():
            self._positions.append(codec.encode(table.game))
        self.events.append(table.play(seat, move, cause, now, earlier))
        return self.events[-1]

    def play_out(self) -> None:
        """Let bots finish the game. An easy one stands in for any client."""
        while not self.table.is_over:
            seat = self.table.to_act()[0]
            self.move(seat, bot_question(self.table, seat).answer())
