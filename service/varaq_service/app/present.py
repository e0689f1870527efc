"""A table as one viewer may see it, in the API's messages."""

from typing import Any

from varaq import v1 as pb
from varaq_service.app.access import Viewer
from varaq_service.app.options import rules_message
from varaq_service.cards import shuffle
from varaq_service.cards.move import Move
from varaq_service.table import clocks
from varaq_service.table.setup import Clock
from varaq_service.table.table import Table


def state(table: Table, viewer: Viewer, now: int, with_choices: bool = False) -> pb.State:
    setup, game, seat = table.setup, table.game, viewer.seat
    legal = [] if seat is None else table.legal_moves(seat)
    extra = [] if seat is None else table.extra_moves(seat)
    details: dict[str, Any] = {}
    if game.deal:
        details[setup.ruleset] = table.ruleset.details(game.details(seat))
    message = pb.State(
        game_id=setup.game_id,
        version=table.version,
        status=pb.GameStatus.ValueType(table.snapshot.status),
        rules=rules_message(setup.ruleset, game.options),
        seat=seat,
        to_act=table.to_act(),
        legal_moves=[move.text for move in legal],
        more_legal_moves=seat is not None and bool(legal) and not game.lists_every_move(seat),
        extra_moves=[move.text for move in extra],
        deal=game.deal,
        dealer=game.dealer,
        seats=seats(table, viewer),
        prearranged=setup.prearranged,
        shuffle_commitment=shuffle.commitment(setup.seed, setup.salt),
        labels=setup.labels if viewer.is_owner else None,
        hints=setup.hints,
        max_deals=setup.max_deals,
        ante=setup.ante,
        **details,
    )
    add_pile = message.piles.add
    for pile in game.piles(seat) if game.deal else ():
        name, owner = pile.place.name, pile.place.seat
        add_pile(
            name=name, seat=owner, hidden=pile.hidden, cards=pile.cards, played_by=pile.played_by
        )
    if with_choices:
        message.choices.extend(map(_choice, {move.text: move for move in legal + extra}.values()))
    if setup.clock:
        _add_clocks(message, table, setup.clock, now)
    return message


def seats(table: Table, viewer: Viewer) -> list[pb.Seat]:
    return [
        pb.Seat(
            name=seat.name,
            player_id=seat.player_id if viewer.is_owner or viewer.seat == number else "",
            bot=pb.BotLevel.ValueType(seat.bot or 0),
            side=table.game.side(number),
            score=table.game.scores[number],
            place=seat.place,
            payout=seat.payout,
            free=seat.free,
            resigned=number in table.snapshot.resigned,
        )
        for number, seat in enumerate(table.seats)
    ]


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
    for seat, shown in zip(table.seats, message.seats, strict=True):
        if seat.bot is None:
            shown.bank_left.FromMilliseconds(clocks.bank_left(clock, seat, now))
            if seat.acting_since:
                shown.time_left.FromMilliseconds(clocks.time_left(clock, seat, now))
