"""Plays a game in a service, where outside clients can reach it. It uses the public API alone."""

from contextlib import closing, suppress
from datetime import timedelta
from functools import cache

import varaq
from varaq import v1 as pb
from varaq_service.arena import functions
from varaq_service.arena.contest import ArenaGame, Service
from varaq_service.arena.entrants import ArenaError, Kind
from varaq_service.arena.outcomes import Outcome, Timing, forbid_resigning

_LABEL = "arena"
_PATIENCE = 10


def check(service: Service) -> None:
    """Clients find their turns by the API key, so the service must know it."""
    with varaq.Client(service.address, service.api_key, patience=2) as client:
        try:
            next(client.games(page_size=1), None)
        except varaq.VaraqError as error:
            raise _failure(service, error) from None


def play(service: Service, arena_game: ArenaGame) -> Outcome:
    try:
        return _Hosted(service, arena_game).play()
    except varaq.VaraqError as error:
        raise _failure(service, error) from None


def clear_away(service: Service) -> None:
    """Abandon the games that a contest leaves unfinished. Failing that, their clocks end them."""
    with (
        varaq.Client(service.address, service.api_key, patience=1) as client,
        suppress(varaq.VaraqError),
    ):
        for state in list(client.games(status=pb.GAME_STATUS_ACTIVE)):
            if state.labels.get(_LABEL) == service.run_id:
                with suppress(varaq.GameOver):
                    client.game(game_id=state.game_id).abandon()


def _failure(service: Service, error: varaq.VaraqError) -> ArenaError:
    verb = "cannot be reached" if isinstance(error, varaq.Unavailable) else "refused"
    return ArenaError(f"the service at {service.address} {verb}: {error}")


@cache
def _client(service: Service) -> varaq.Client:
    return varaq.Client(service.address, service.api_key, patience=_PATIENCE)


class _Hosted:
    """The service moves for built-in bots, and its clock tells of a client that stalls."""

    def __init__(self, service: Service, arena_game: ArenaGame) -> None:
        self._fixture = arena_game
        client, request = _client(service), arena_game.request()
        created = client.create_game(
            request.rules,
            seats=request.seats,
            seed=request.seed,
            max_deals=request.max_deals,
            clock={"turn": timedelta(seconds=arena_game.contest.timeout), "max_timeouts": 1},
            bot_delay=timedelta(0),  # unset, a strong bot would take a second over every move
            labels={_LABEL: service.run_id},
        )
        self._game = client.game(created.owner_token)
        self._functions = {
            seat: client.game(created.seat_tokens[seat])
            for seat, entrant in enumerate(arena_game.seated)
            if entrant.kind is Kind.FUNCTION
        }
        self._timings = [Timing() for _ in arena_game.seated]
        self._last_event = 0.0

    def play(self) -> Outcome:
        with closing(self._game.stream(after_version=0)) as updates:
            for update in updates:
                for event in update.events:
                    self._note(event)
                for seat in update.state.to_act:
                    if seat in self._functions:
                        self._move_for(seat)
        final = self._game.state()
        if final.status != pb.GAME_STATUS_FINISHED:
            raise ArenaError(f"{self._fixture.name} was abandoned, as game {final.game_id}")
        record = self._game.export() if self._fixture.contest.keeps_records else None
        return Outcome(final, self._timings, record)

    def _note(self, event: pb.Event) -> None:
        now = event.time.ToMilliseconds() / 1000
        if event.cause == pb.CAUSE_TIMEOUT:
            raise functions.late(self._fixture, event.seat)
        if event.HasField("seat"):
            forbid_resigning(self._fixture, event.seat, event.move)
            if event.seat not in self._functions:
                self._timings[event.seat].add(now - self._last_event)
        self._last_event = now

    def _move_for(self, seat: int) -> None:
        game = self._functions[seat]
        state = game.state(with_choices=True)
        if not state.legal_moves:
            return  # the stream is behind
        move, seconds = functions.ask(self._fixture, state)
        self._timings[seat].add(seconds)
        try:
            game.move(move, expected_version=state.version)
        except (varaq.InvalidArgument, varaq.IllegalMove) as refusal:
            raise functions.refused(self._fixture, state, move, refusal.message) from None
        except (varaq.StaleVersion, varaq.GameOver, varaq.NotYourTurn):
            pass  # the game has moved on, and the stream will say how
