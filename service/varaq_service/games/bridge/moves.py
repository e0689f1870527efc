"""The moves of Bridge, and the ways that players write them."""

import re

from varaq_service.cards.move import Move, Verb, Words, lone_verb
from varaq_service.cards.tricks import PLAY
from varaq_service.games.bridge.contract import STRAINS, Bid, Strain

PASS = Move("pass")
DOUBLE = Move("double")
REDOUBLE = Move("redouble")
ACCEPT = Move("accept")
REJECT = Move("reject")
CHOICES = {dummy: Move(f"choose {dummy}", targets=(dummy,)) for dummy in ("open", "closed")}

# Levels that do not exist are read too, so that their refusal can say why.
BID_MOVES = {
    bid: Move(f"bid {bid}", targets=(str(bid.level), str(bid.strain)))
    for bid in (Bid(level, strain) for level in range(10) for strain in STRAINS)
}
BIDS = {move.text: bid for bid, move in BID_MOVES.items()}


def claim_of(tricks: int) -> Move:
    return Move(f"claim {tricks}", targets=(str(tricks),))


def _spellings(strain: Strain) -> list[str]:
    plural = strain.name.lower().replace("_", "")
    return [strain.lower(), plural[0], plural, plural.removesuffix("s")]


_WRITTEN_BIDS = {
    written: move
    for (level, strain), move in BID_MOVES.items()
    for name in _spellings(strain)
    for written in (f"{level}{name}", f"{name}{level}")
}


def _read_claim(words: Words) -> Move | None:
    return claim_of(int(words[0])) if re.fullmatch(r"\d{1,3}", " ".join(words)) else None


VERBS = (
    Verb("bid", "bid 3NT", lambda words: _WRITTEN_BIDS.get("".join(words))),
    lone_verb(PASS, "p"),
    lone_verb(DOUBLE, "x", "dbl"),
    lone_verb(REDOUBLE, "xx", "rdbl", "redbl"),
    PLAY,
    Verb("claim", "claim 10", _read_claim, required=True),
    lone_verb(ACCEPT),
    lone_verb(REJECT),
)
CHOOSE = Verb("choose", "choose open", lambda words: CHOICES.get(" ".join(words)))
