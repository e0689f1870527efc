"""Spider in the terminal."""

from varaq import v1 as pb
from varaq_service.cards.card import Suit
from varaq_service.cards.words import counted
from varaq_service.games.screen import pile, row
from varaq_service.games.solitaire import screen as solitaire
from varaq_service.games.spider import rules
from varaq_service.games.spider.runs import FULL_RUN, RUNS


def screen(state: pb.State) -> list[str]:
    spider = state.spider
    kings = pile(state, rules.COMPLETED.name).cards[::FULL_RUN]
    return [
        *solitaire.move_limit(spider.moves_left),
        row("Runs", [f"{spider.runs_completed} of {RUNS}", *kings]),
        row("Stock", counted(spider.deals_left, "deal")),
        *solitaire.columns(state),
    ]


def narrate(effect: pb.Effect, state: pb.State) -> str | None:
    if effect.HasField("run_completed"):
        run = effect.run_completed
        return f"A run of {Suit(run.suit).name.lower()} leaves {run.column}."
    return solitaire.narrate(effect, state)
