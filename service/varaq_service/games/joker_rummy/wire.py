"""Joker rummy in the API's messages."""

from varaq import v1 as pb
from varaq_service.games.joker_rummy import rules
from varaq_service.games.joker_rummy.melds import Meld


def details(seen: rules.Details) -> pb.JokerRummyDetails:
    return pb.JokerRummyDetails(
        melds=[_meld(name, meld, seen.laid_by[name]) for name, meld in seen.melds.items()],
        seats=[
            pb.JokerRummySeat(opened=opened, breaches=breaches)
            for opened, breaches in zip(seen.opened, seen.breaches, strict=True)
        ],
        round=seen.round,
        must_draw=seen.must_draw,
        jokers_owed=seen.jokers_owed,
    )


def _meld(name: str, meld: Meld, seat: int) -> pb.JokerRummyMeld:
    return pb.JokerRummyMeld(
        name=name,
        seat=seat,
        run=meld.is_run,
        cards=meld.cards,
        additions=list(dict.fromkeys(card for card, _ in meld.additions())),
        swaps=meld.swaps(),
        complete=meld.is_complete,
    )
