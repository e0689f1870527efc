"""A table: turns moves into versions and events, and runs a game from deal to deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from varaq_service.cards import reader
from varaq_service.cards.effects import DealEnded, DealStarted
from varaq_service.cards.game import AnyGame, Step
from varaq_service.cards.move import RESIGN, UNDO, Move
from varaq_service.cards.refusals import IllegalMove
from varaq_service.cards.shuffle import Draw
from varaq_service.games import registry
from varaq_service.games.ruleset import AnyRuleset
from varaq_service.table import control, ending
from varaq_service.table.events import AnyEvent, Cause, Event, SeatJoined
from varaq_service.table.refusals import GameNotStarted, GameOver, NotYourTurn, StaleVersion
from varaq_service.table.setup import Setup
from varaq_service.table.snapshot import Level, Seat, Snapshot, Status

_ACTIVE = Status.ACTIVE  # looking up an enum's member is slow, and these checks are many


@dataclass(slots=True)
class Table:
    """Its methods change `snapshot` in place, and only once nothing can refuse the change."""

    setup: Setup
    snapshot: Snapshot[AnyGame]

    @classmethod
    def undealt(cls, setup: Setup, game: AnyGame, seats: list[Seat]) -> Self:
        """A table at version 0. `gather` makes its first event."""
        return cls(
            setup, Snapshot(game, seats, Status.WAITING, is_sealed=bool(setup.tournament_table))
        )

    def gather(
        self, joined: Sequence[SeatJoined], deck: Sequence[str] | None, cause: Cause, now: int
    ) -> AnyEvent:
        """Record the seats just taken, and deal if there is a deck. See `lobby.first_shuffle`."""
        step = self._step()
        step.effects += joined
        if deck is not None:
            self.snapshot.status = Status.ACTIVE
            self._deal(
                self.game.first_dealer(self.setup.first_dealer, self.draw("dealer")), deck, step
            )
        return self._record(step, cause, now)

    def draw(self, purpose: str) -> Draw:
        return self.setup.draw(purpose, self.snapshot.shuffle_key)

    @property
    def ruleset(self) -> AnyRuleset:
        return registry.stored_as(self.setup.ruleset)

    @property
    def game(self) -> AnyGame:
        return self.snapshot.game

    @property
    def seats(self) -> list[Seat]:
        return self.snapshot.seats

    @property
    def version(self) -> int:
        return self.snapshot.version

    @property
    def is_over(self) -> bool:
        return self.snapshot.status > _ACTIVE

    @property
    def milestones(self) -> int:
        """Goes up at the end of each deal, or of a game that is cut short."""
        return self.game.deal - 1 + self.is_over

    def note_report(self, milestones: int) -> None:
        self.snapshot.reported = max(self.snapshot.reported, milestones)

    def start_turns_from(self, time: int) -> None:
        for seat in self.to_act():
            self.seats[seat].turn_started = max(self.seats[seat].turn_started, time)

    def credit_clocks(self, time: int, now: int) -> None:
        if clock := self.setup.clock:
            for seat in self.awaited_clients():
                clock.credit(self.seats[seat], time, now)

    def unseal(self) -> None:
        self.snapshot.is_sealed = False

    def to_act(self) -> Sequence[int]:
        return self.game.to_act() if self.snapshot.status is _ACTIVE else ()

    def controller(self, seat: int) -> Level | None:
        return control.controller(self.snapshot, seat)

    def own_bot(self, seat: int) -> Level | None:
        return control.own_bot(self.snapshot, seat)

    def awaits_client(self, seat: int) -> bool:
        return self.snapshot.seats[seat].acting_since > 0 and not self.controller(seat)

    def awaited_clients(self) -> list[int]:
        return [seat for seat in range(len(self.seats)) if self.awaits_client(seat)]

    def newly_called(self) -> list[int]:
        """The clients that the last event has called to act."""
        return [n for n in self.awaited_clients() if self.seats[n].acting_since == self.version]

    def legal_moves(self, seat: int) -> list[Move]:
        """The ordinary moves that the seat's client may make now."""
        return self.game.legal_moves(seat) if self.awaits_client(seat) else []

    def extra_moves(self, seat: int) -> list[Move]:
        if self.snapshot.status is not _ACTIVE or self.controller(seat):
            return []
        if not self.awaits_client(seat):
            return [RESIGN]
        undo = [UNDO] if self.snapshot.undo_depth else []
        return [*self.game.extra_moves(seat), *undo, RESIGN]

    def read(self, seat: int, text: str, cause: Cause, expected_version: int | None = None) -> Move:
        """The move that `text` means, if the seat may make it now."""
        self.check_in_play()
        if expected_version is not None:
            self._check_version(seat, expected_version)
        reading = reader.read(self.game.verbs, text)
        if cause is not Cause.BOT:
            self.check_still_playing(seat)
        if reading.exact is RESIGN:
            return RESIGN
        self.check_turn(seat)
        if reading.exact is UNDO:
            self._check_undo()
            return UNDO
        return reader.resolve(reading, self.game, seat)

    def check_in_play(self) -> None:
        if self.is_over:
            raise GameOver
        if self.snapshot.status is Status.WAITING:
            raise GameNotStarted("game_not_started", "the game is still waiting for players")

    def check_still_playing(self, seat: int) -> None:
        if seat in self.snapshot.resigned:
            raise NotYourTurn("resigned", "you have resigned, and a bot plays your seat")

    def check_turn(self, seat: int) -> None:
        if not self.seats[seat].acting_since:
            waiting_for = [str(other) for other in self.to_act()]
            raise NotYourTurn("not_your_turn", "it is not your turn", to_act=waiting_for)

    def _check_version(self, seat: int, expected: int) -> None:
        oldest = self.seats[seat].acting_since or self.version
        if not oldest <= expected <= self.version:
            raise StaleVersion(expected, self.version)

    def _check_undo(self) -> None:
        if not self.game.allows_undo():
            raise IllegalMove("no_undo", "moves cannot be taken back in this game")
        if not self.snapshot.undo_depth:
            raise IllegalMove("nothing_to_undo", "there is no move to take back")

    def play(
        self, seat: int, move: Move, cause: Cause, now: int, earlier: AnyGame | None = None
    ) -> AnyEvent:
        """Make a move that `read` has returned. An undo needs the `earlier` position."""
        step = self._step()
        public_move = self.game.as_others_see(move)
        if move.text == RESIGN.text:
            ending.resign(self.setup, self.snapshot, seat, cause, step)
        elif earlier is not None:
            self.snapshot.game = self.game.take_back(earlier, step)
            self.snapshot.undo_depth -= 1
        else:
            self.game.play(seat, move, step)
            self.snapshot.undo_depth += self.game.allows_undo()
        if not self.is_over and not self.game.to_act():
            self._end_deal(step)
        self.seats[seat].moves += 1
        return self._record(step, cause, now, seat, move.text, public_move)

    def abandon(self, cause: Cause, now: int) -> AnyEvent:
        if self.is_over:
            raise GameOver
        step = self._step()
        ending.abandon(self.snapshot, step)
        return self._record(step, cause, now)

    def _step(self) -> Step:
        return Step(lambda: self.draw(f"move {1 + sum(seat.moves for seat in self.seats)}"))

    def _deal(self, dealer: int, deck: Sequence[str], step: Step) -> None:
        self.game.deal += 1
        self.game.dealer = dealer
        step.tell(DealStarted(self.game.deal, dealer, tuple(deck)))
        self.game.start_deal(deck, step)

    def _end_deal(self, step: Step) -> None:
        game = self.game
        played_out = game.is_over()
        out_of_deals = game.deal >= self.setup.max_deals
        if out_of_deals and not played_out:
            game.cut_short(step)
        step.tell(DealEnded(game.deal, tuple(game.scores)))
        if played_out or out_of_deals:
            ending.finish(self.setup, self.snapshot, step)
        else:
            deck = self.setup.deck(game, game.deal + 1, self.snapshot.shuffle_key)
            self._deal(game.next_dealer(), deck, step)

    def _record(
        self,
        step: Step,
        cause: Cause,
        now: int,
        mover: int | None = None,
        move: str = "",
        public_move: str = "",
    ) -> AnyEvent:
        snapshot = self.snapshot
        snapshot.version += 1
        snapshot.changed = now = max(now, snapshot.changed)
        self._pass_turns(mover, cause, now)
        concealed = None if public_move == move else public_move
        return Event(snapshot.version, now, cause, step.effects, mover, move, concealed)

    def _pass_turns(self, mover: int | None, cause: Cause, now: int) -> None:
        """Note whose turns have ended and begun, and run their clocks."""
        to_act = self.to_act()
        for number, seat in enumerate(self.seats):
            acts, moved = number in to_act, number == mover
            if moved and acts and not self.controller(number) and self.game.is_mid_turn(number):
                seat.acting_since = self.version
                continue
            if seat.acting_since and (moved or not acts):
                if self.setup.clock and not self.controller(number):
                    self.setup.clock.stop(seat, now)
                if moved:
                    seat.timeouts = seat.timeouts + 1 if cause is Cause.TIMEOUT else 0
                seat.acting_since = seat.turn_started = 0
            if acts and not seat.acting_since:
                seat.acting_since, seat.turn_started = self.version, now
