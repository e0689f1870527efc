"""Bridge tables laid out from hands written as players write them: spades.hearts.diamonds.clubs."""

from tests.support.tables import state_of, table_for
from varaq_service.cards.card import PACK, Card
from varaq_service.games.screen import pile

# North has the spades, East the hearts, South the diamonds and West the clubs.
A_SUIT_EACH = "AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
# Everyone has 10 points, and nobody has honours.
FLAT = "AJT9.K87.Q65.432 432.AJT9.K87.Q65 Q65.432.AJT9.K87 K87.Q65.432.AJT9"
# The Chinese form. For each seat: its hand, its face-down cards, and the face-up ones on them.
COLUMNS = "AK.AK.. QJT98765432... .QJT98765432.. ..AK.AK ..QJT98765432. ...QJT98765432"
DUPLICATE = {"scoring": "BRIDGE_SCORING_DUPLICATE"}


def hand(written):
    suits = zip("SHDC", written.split("."), strict=True)
    return [Card(rank + suit) for suit, ranks in suits for rank in ranks]


def deck(hands):
    """Blocks of cards in order. A star stands for all that are not named."""
    named = [card for written in hands.split() if written != "*" for card in hand(written)]
    rest = [card for card in PACK if card not in named]
    blocks = (rest if written == "*" else hand(written) for written in hands.split())
    return {"cards": [card for block in blocks for card in block]}


def form(name):
    return {"form": f"BRIDGE_FORM_{name}"}


def dealt(hands=FLAT, moves="", options=None, deals=1, **fields):
    """The same hands in each deal. Seat 0 deals first, unless the board says otherwise."""
    if "scoring" not in (options or {}):
        fields.setdefault("first_dealer", 0)
    offline = table_for("bridge", options, decks=[deck(hands)] * deals, **fields)
    make(offline, moves)
    return offline


def make(offline, moves):
    """Make some moves, each by the first seat that is to act. `claim_9` is `claim 9`."""
    return [offline.move(offline.table.to_act()[0], m.replace("_", " ")) for m in moves.split()]


def finish(offline, calls, tricks):
    """Bid a deal, play until the declarer may claim, and have the claim accepted."""
    game = offline.table.game
    make(offline, calls)
    while not game.extra_moves(seat := game.to_act()[0]):
        offline.move(seat, game.legal_moves(seat)[0].text)
    offline.move(seat, f"claim {tricks}")
    return make(offline, "accept " * len(game.to_act()))[-1]


def visible(offline, viewer, name, seat=None):
    """The cards of a pile that a viewer sees, and how many it does not."""
    found = pile(state_of(offline.table, viewer), name, seat)
    return list(found.cards), found.hidden
