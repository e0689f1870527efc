"""A table as one viewer may see it, in the API's messages."""

from collections import deque
from functools import lru_cache
from typing import Any

from msgspec import Struct

from varaq import v1 as pb
from varaq_service.app.auth.permissions import Viewer, may_rematch
from varaq_service.app.views.wire import adapter_for
from varaq_service.app.views.wire.adapter import WireAdapter
from varaq_service.cards import shuffle
from varaq_service.cards.move import Move
from varaq_service.cards.piles import Pile
from varaq_service.table.clock import Clock
from varaq_service.table.snapshot import Status
from varaq_service.table.table import Table


def state_message(table: Table, viewer: Viewer, now: int, with_choices: bool = False) -> pb.State:
    if table.snapshot.is_sealed and viewer.seat is None:
        return _outline(table, viewer)
    message = pb.State()
    write_alone(table, message, viewer, now, with_choices)
    return message


def _outline(table: Table, viewer: Viewer) -> pb.State:
    """Who is playing and who is to act, with no cards, calls or scores."""
    message = pb.State(
        game_id=table.setup.game_id,
        version=table.version,
        status=pb.GameStatus.ValueType(table.snapshot.status),
        rules=adapter_for(table.ruleset).rules_message(table.game.options),
        to_act=table.to_act(),
        prearranged=table.setup.prearranged,
    )
    for number, seat in enumerate(table.seats):
        bot = pb.BotLevel.ValueType(table.controller(number) or 0)
        message.seats.add(name=seat.name, side=table.game.side(number), bot=bot)
    add_app_data(message, table, viewer)
    return message


def write_alone(
    table: Table, message: pb.State, viewer: Viewer, now: int, with_choices: bool
) -> None:
    _write(message, table, viewer.seat)
    _add_private(message, table, viewer, now, with_choices)


class Views:
    """One version for several viewers. What they all see is built once, and then copied."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._public = pb.State()
        self._piles, self._details = _write(self._public, table, None)

    def write(self, message: pb.State, viewer: Viewer, now: int, with_choices: bool) -> None:
        table, game, seat = self.table, self.table.game, viewer.seat
        piles = game.piles(seat) if game.deal and seat is not None else self._piles
        if len(piles) != len(self._piles):
            _write(message, table, seat)
        else:
            message.CopyFrom(self._public)
            for position, (own, public) in enumerate(zip(piles, self._piles, strict=True)):
                if own != public:
                    message.piles[position].CopyFrom(pb.Pile(**_pile_fields(own)))
            if game.deal and (details := game.details(seat)) != self._details:
                adapter_for(table.ruleset).write_details(details, message)
        _add_private(message, table, viewer, now, with_choices)


def _write(message: pb.State, table: Table, seat: int | None) -> tuple[list[Pile], object]:
    """The table and its cards from one chair. Returns the piles and details that it used."""
    setup, game, adapter = table.setup, table.game, adapter_for(table.ruleset)
    terms = setup.prearranged, setup.hints, setup.max_deals, setup.ante
    message.MergeFromString(
        _fixed_part(adapter, game.options, setup.game_id, setup.seed, setup.salt, terms)
    )
    message.version = table.version
    message.status = pb.GameStatus.ValueType(table.snapshot.status)
    message.to_act.extend(table.to_act())
    message.deal, message.dealer = game.deal, game.dealer
    add_seats(message, table)
    if table.snapshot.status is Status.WAITING:
        for shown, chair in zip(message.seats, table.seats, strict=True):
            shown.reserved = chair.is_reserved
    if not game.deal:
        return [], None
    piles, details = game.piles(seat), game.details(seat)
    add_pile = message.piles.add
    for pile in piles:
        add_pile(**_pile_fields(pile))
    adapter.write_details(details, message)
    return piles, details


@lru_cache(maxsize=1024)
def _fixed_part(
    adapter: WireAdapter,
    options: Struct,
    game_id: str,
    seed: bytes,
    salt: bytes,
    terms: tuple[bool, bool, int, int],
) -> bytes:
    """What is the same in all of a game's states. Parsing it is quicker than setting it."""
    state = pb.State(
        game_id=game_id,
        rules=adapter.rules_message(options),
        shuffle_commitment=shuffle.commitment(seed, salt),
    )
    state.prearranged, state.hints, state.max_deals, state.ante = terms
    return state.SerializeToString()


def _pile_fields(pile: Pile) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "name": pile.place.name,
        "seat": pile.place.seat,
        "hidden": pile.hidden,
    }
    # An empty list costs as much to set as a short one.
    if pile.cards:
        fields["cards"] = pile.cards
    if pile.played_by:
        fields["played_by"] = pile.played_by
    return fields


def _add_private(
    message: pb.State, table: Table, viewer: Viewer, now: int, with_choices: bool
) -> None:
    add_app_data(message, table, viewer)
    if viewer.seat is not None:
        _add_moves(message, table, viewer.seat, with_choices)
    if table.setup.clock:
        _add_clocks(message, table, table.setup.clock, now)
    if table.is_over:
        message.may_rematch = may_rematch(table, viewer)


def add_app_data(message: pb.State | pb.GameRecord, table: Table, viewer: Viewer) -> None:
    """The labels and player ids that the viewer may see."""
    if viewer.is_owner:
        message.labels.update(table.setup.labels)
        for seat, shown in zip(table.seats, message.seats, strict=True):
            shown.player_id = seat.player_id
    if viewer.seat is not None and (player_id := table.seats[viewer.seat].player_id):
        message.seats[viewer.seat].player_id = player_id


def _add_moves(message: pb.State, table: Table, seat: int, with_choices: bool) -> None:
    legal, extra = table.legal_moves(seat), table.extra_moves(seat)
    message.seat = seat
    message.extra_moves.extend([move.text for move in extra])
    if legal:
        message.legal_moves.extend([move.text for move in legal])
        message.more_legal_moves = not table.game.lists_every_move(seat)
    if with_choices:
        message.choices.extend(map(_choice, {move.text: move for move in legal + extra}.values()))


def add_seats(message: pb.State | pb.GameRecord, table: Table) -> None:
    game = table.game
    for number, seat in enumerate(table.seats):
        shown = message.seats.add(name=seat.name, side=game.side(number), score=game.scores[number])
        if (bot := table.controller(number)) or seat.free or table.is_over:
            shown.bot = pb.BotLevel.ValueType(bot or 0)
            shown.free, shown.place, shown.payout = seat.free, seat.place, seat.payout
            shown.resigned = number in table.snapshot.resigned


def _choice(move: Move) -> pb.Choice:
    source: dict[str, Any] = {"from": move.source}
    return pb.Choice(
        move=move.text,
        verb=move.verb,
        cards=move.cards,
        to=move.destination,
        targets=move.targets,
        **source,
    )


def _add_clocks(message: pb.State, table: Table, clock: Clock, now: int) -> None:
    message.clock.turn.FromMilliseconds(clock.turn)
    message.clock.bank.FromMilliseconds(clock.bank)
    message.clock.max_timeouts = clock.max_timeouts
    for number, (seat, shown) in enumerate(zip(table.seats, message.seats, strict=True)):
        if not table.controller(number):
            shown.bank_left.FromMilliseconds(clock.bank_left(seat, now))
            if seat.acting_since:
                shown.time_left.FromMilliseconds(clock.time_left(seat, now))


_recent: deque[Views] = deque(maxlen=8)


def views_of(table: Table) -> Views:
    """A version's streams are served one after another, so only the last few need keeping."""
    for views in reversed(_recent):
        if views.table is table:
            return views
    _recent.append(Views(table))
    return _recent[-1]
