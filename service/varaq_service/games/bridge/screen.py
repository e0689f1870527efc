"""A Bridge table in the terminal."""

import textwrap
from collections.abc import Iterable, Sequence

from varaq import v1 as pb
from varaq_service.cards.card import Card, aces_high
from varaq_service.cards.words import counted
from varaq_service.games.bridge.chinese import COLUMNS
from varaq_service.games.bridge.details import DUMMY, POSITIONS
from varaq_service.games.bridge.narration import contract_in_words, names, outcome_in_words
from varaq_service.games.screen import by_suit, own_hand, pile, row, seat_name

_POINTS = ("North", "East", "South", "West")
_SHORT_CALLS = {"pass": "pass", "double": "X", "redouble": "XX"}
_CELL = 16
_WIDTH = 66


def screen(state: pb.State) -> list[str]:
    bridge = state.bridge
    playing = bridge.HasField("contract")
    return [
        *(_sheet(state) if bridge.HasField("sheet") else [row("Board", str(bridge.board))]),
        *_last_deal(state),
        row("Vulnerable", _vulnerable(state)),
        *(_contract(state) if playing else _auction(state)),
        "",
        *_other_cards(state),
        *own_hand(state),
        *(_tricks(state) if playing else _strength(state)),
    ]


def _rows(label: str, lines: Iterable[str]) -> list[str]:
    return [row("" if number else label, line) for number, line in enumerate(lines)]


def _sheet(state: pb.State) -> list[str]:
    sheet = state.bridge.sheet
    label = f"Rubber {sheet.rubber}" if state.rules.bridge.tour else "Rubber"
    sides = ("We", "They") if state.HasField("seat") else ("N-S", "E-W")
    lines = []
    for side, column in zip(sides, (sheet.we, sheet.they), strict=True):
        games = [
            "+".join(str(entry.points) for entry in column.below if entry.game == game) or "-"
            for game in range(1, min(3, sheet.we.games + sheet.they.games + 1) + 1)
        ]
        above = sum(entry.points for entry in column.above)
        won = counted(column.games, "game")
        lines.append(f"{side:<5} {won:<8} above {above:<6} below {' | '.join(games)}")
    return _rows(label, lines)


def _last_deal(state: pb.State) -> list[str]:
    if not state.bridge.results or state.bridge.HasField("contract"):
        return []
    last = state.bridge.results[-1]
    if not last.HasField("contract"):
        return [row("Last deal", "passed out")]
    contract = contract_in_words(last.contract, state)
    return [row("Last deal", f"{contract}, {outcome_in_words(last.margin)}")]


def _vulnerable(state: pb.State) -> str:
    seats = [seat for seat, vulnerable in enumerate(state.bridge.vulnerable) if vulnerable]
    return "both sides" if len(seats) == len(state.seats) else names(state, seats) or "nobody"


def _call(call: pb.BridgeCall) -> str:
    return _SHORT_CALLS.get(call.verb) or f"{call.level}{call.strain}"


def _auction(state: pb.State) -> list[str]:
    """A column for each seat, the dealer's first."""
    compass = list(state.bridge.compass)
    first = compass.index(state.dealer)
    points = [(first + turn) % len(compass) for turn in range(len(compass))]
    heads = [seat_name(state, compass[point])[: _CELL - 5] for point in points]
    if len(compass) == len(_POINTS):
        heads = [f"{head} ({_POINTS[at][0]})" for head, at in zip(heads, points, strict=True)]
    waiting = ["?"] * (state.bridge.phase == pb.BRIDGE_PHASE_AUCTION)
    cells = [*heads, *map(_call, state.bridge.auction), *waiting]
    lines = (cells[start : start + len(compass)] for start in range(0, len(cells), len(compass)))
    return _rows("Auction", ("".join(f"{cell:<{_CELL}}" for cell in ln).rstrip() for ln in lines))


def _contract(state: pb.State) -> list[str]:
    bridge = state.bridge
    calls = f"from {seat_name(state, state.dealer)}: {' '.join(map(_call, bridge.auction))}"
    taken = (
        f"declarer {bridge.declarer_tricks} of {bridge.tricks_needed} needed,"
        f" defence {bridge.defender_tricks}"
    )
    return [
        *_rows("Auction", textwrap.wrap(calls, _WIDTH)),
        row("Contract", contract_in_words(bridge.contract, state)),
        row("Tricks", taken),
    ]


def _other_cards(state: pb.State) -> list[str]:
    """All that is in view but the trick and the viewer's own hand, which come nearest to it."""
    bridge, viewer = state.bridge, state.seat if state.HasField("seat") else None
    lines = []
    for held in state.piles:
        if held.name == "hand" and held.cards and held.seat != viewer:
            label = "Declarer" if held.seat == bridge.contract.declarer else "Dummy"
            lines.append(row(label, f"{by_suit(held.cards)}   ({seat_name(state, held.seat)})"))
        elif held.name in ("open", "closed") and bridge.HasField("open_dummy_owner"):
            owner = bridge.open_dummy_owner ^ (held.name == "closed")
            cards = by_suit(held.cards) or f"{held.hidden} face down"
            lines.append(
                row(f"{held.name.title()} hand", f"{cards}   (with {seat_name(state, owner)})")
            )
    if any(held.name in COLUMNS for held in state.piles):
        if any(held.hidden for held in state.piles if held.name in COLUMNS):
            lines.append(row("Columns", "a card with a star covers one that is face down"))
        for seat in (1, 0) if viewer == 0 else (0, 1):
            label = "Your table" if seat == viewer else seat_name(state, seat)[:11]
            lines.append(row(label, _face_up([pile(state, name, seat) for name in COLUMNS])))
    return lines


def _face_up(columns: Sequence[pb.Pile]) -> str:
    covering = {card for column in columns if column.hidden for card in column.cards}
    cards = aces_high(Card(card) for column in columns for card in column.cards)
    words = by_suit(cards).split(" ")
    return " ".join(f"{word}*" if word in covering else word for word in words)


def _strength(state: pb.State) -> list[str]:
    if not state.bridge.HasField("hand"):
        return []
    hand = state.bridge.hand
    points = counted(hand.high_card_points, "high-card point")
    return [row("", f"{points}, {hand.shape}, {'balanced' if hand.balanced else 'unbalanced'}")]


def _hand_name(state: pb.State, position: int) -> str:
    place = state.bridge.rotation[position % len(POSITIONS)]
    if not place.HasField("seat"):
        return f"{place.name} dummy"
    is_dummy = position % len(POSITIONS) == DUMMY and place.seat != state.bridge.contract.declarer
    return "dummy" if is_dummy else seat_name(state, place.seat)


def _tricks(state: pb.State) -> list[str]:
    bridge, cards = state.bridge, pile(state, "trick").cards
    if not bridge.HasField("turn"):
        return []
    leader = bridge.turn - len(cards)
    plays = (f"{card} ({_hand_name(state, leader + n)})" for n, card in enumerate(cards))
    lines = ["", row("Trick", "   ".join(plays))]
    if bridge.HasField("claim"):
        more = bridge.claim.tricks - bridge.declarer_tricks
        claimed = f"{counted(bridge.claim.tricks, 'trick')} in all, which is {more} more"
        return [*lines, row("Claim", claimed)]
    return [*lines, row("To play", _hand_name(state, bridge.turn))]
