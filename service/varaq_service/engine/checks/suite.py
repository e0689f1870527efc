"""Runs the checks, in an order in which each can rely on those before it."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager

from varaq_service.app.plugins.loading import PluginError, plugged_in
from varaq_service.cards.words import counted, listed
from varaq_service.engine.checks import other_process
from varaq_service.engine.checks.accounting import check_cards, check_scores
from varaq_service.engine.checks.bots import check_bots, levels_of
from varaq_service.engine.checks.chance import check_chance
from varaq_service.engine.checks.failure import CheckFailed, Fault, in_words
from varaq_service.engine.checks.hash_order import check_hash_order
from varaq_service.engine.checks.moves import check_moves
from varaq_service.engine.checks.playing import play_out
from varaq_service.engine.checks.playthrough import Playthrough
from varaq_service.engine.checks.presentation import check_presentation
from varaq_service.engine.checks.secrecy.agreement import check_agreement
from varaq_service.engine.checks.secrecy.reshuffles import check_reshuffles
from varaq_service.engine.checks.secrecy.twins import check_twins
from varaq_service.engine.checks.storage import check_storage
from varaq_service.engine.checks.variants import Variant, extremes_of, variants_of
from varaq_service.engine.checks.watchdog import stopping_hangs
from varaq_service.games.ruleset import AnyRuleset
from varaq_service.table.setup import MAX_DEALS

SEED = "check"
PATIENCE = 5.0
GAMES = 40

_MOVES_IN_A_SHORT_GAME = 75
_MOVES_IN_ANOTHER_PROCESS = 500
_MOVES_AT_AN_EXTREME = 20
_MOST_PILES_NAMED = 6

_PLAIN_CHECKS: dict[Callable[[Playthrough], None], str] = {
    check_chance: "The same seed and moves give the same game",
    check_storage: "A stored position plays on as the live one did",
    check_cards: "No card is lost or doubled, and effects account for every pile",
    check_scores: "Effects account for every point",
    check_moves: "Listed moves are accepted, no others are, and a refusal changes nothing",
    check_presentation: "States and events can be sent and shown, and the record verifies",
    check_agreement: "piles() and seen_by agree on who sees each card",
    check_reshuffles: "No effect tells the order of cards that are shuffled face down",
}


def check_game(
    ruleset: AnyRuleset,
    *,
    seed: str = SEED,
    games: int = GAMES,
    announces: Collection[str] = (),
    patience: float = PATIENCE,
    report: Callable[[str], object] = print,
) -> None:
    """Raise `CheckFailed` at the first fault in a game. `report` gets a line for each check.

    `games` is about how many to play: fewer of a long game, and at least one of each variant.
    `announces` names the effects by which the rules tell everyone something of a hidden card.
    `patience` is how many seconds one call into the game may take.
    """
    __tracebackhide__ = True  # from pytest, since the failure says it all
    if other_process.MARK in os.environ:
        return
    try:
        with plugged_in(ruleset), stopping_hangs(patience):
            for line in _results(ruleset, seed, games, announces, patience):
                report(line)
    except PluginError as error:
        raise CheckFailed(str(error)) from None
    except CheckFailed as failure:
        raise failure.with_traceback(None) from failure.__cause__


def played(variant: Variant, seed: str, max_deals: int = MAX_DEALS) -> Playthrough:
    play = Playthrough(variant, seed, max_deals)
    try:
        with play.examined():
            play_out(play)
    except CheckFailed:
        # A card that went astray earlier is the likelier cause, and the plainer one.
        with play.examined():
            check_cards(play)
        raise
    return play


def check_playthrough(play: Playthrough) -> set[str]:
    """Every check that needs one game and one process. Returns the piles tested for leaks."""
    with play.examined():
        for check in (*_PLAIN_CHECKS, check_bots):
            check(play)
        return check_twins(play, ())


def _results(
    ruleset: AnyRuleset, seed: str, games: int, announces: Collection[str], patience: float
) -> Iterator[str]:
    with _before_any_game():
        variants, extremes = variants_of(ruleset), extremes_of(ruleset)
    plays = _playthroughs(variants, seed, games)
    moves, setups = sum(len(play.moves) for play in plays), counted(len(variants), "set-up")
    yield f"ok    Games end ({len(plays)} played, {moves:,} moves, {setups} of players and options)"
    for variant in extremes:
        with (start := Playthrough(variant, seed)).examined():
            play_out(start, _MOVES_AT_AN_EXTREME)
    if extremes:
        yield "ok    A game can begin with each option at its greatest"
    for check, claim in _PLAIN_CHECKS.items():
        _on_each(plays, check)
        yield f"ok    {claim}"
    tested: set[str] = set()
    _on_each(plays, lambda play: tested.update(check_twins(play, announces)))
    yield _of_secrecy(sorted(tested))
    _on_each(plays, check_bots)
    if levels_of(ruleset):
        yield "ok    Bots make legal moves, and the same ones each time"
    else:
        yield "skip  The game has no bots of its own, so its bots play at random"
    if obstacle := check_hash_order(plays, _MOVES_IN_ANOTHER_PROCESS, patience):
        yield f"skip  The order of sets was not tested: {obstacle}"
    else:
        yield "ok    Nothing depends on the order of a set"


@contextmanager
def _before_any_game() -> Iterator[None]:
    try:
        yield
    except (Fault, Exception) as error:
        advice = "To refuse some players or options, new_game() raises InvalidRequest."
        raise CheckFailed(f"{in_words(error)}\n{advice}") from error


def _playthroughs(variants: Sequence[Variant], seed: str, games: int) -> list[Playthrough]:
    """Each seed goes round every variant, so a run with a failure's seed meets that game early."""
    plays = [played(variant, seed) for variant in variants]
    enough_moves = games * _MOVES_IN_A_SHORT_GAME
    while len(plays) < games and sum(len(play.moves) for play in plays) < enough_moves:
        next_seed = f"{seed}-{len(plays) // len(variants) + 1}"
        plays += [played(variant, next_seed) for variant in variants]
    return plays


def _on_each(plays: Sequence[Playthrough], check: Callable[[Playthrough], None]) -> None:
    for play in plays:
        with play.examined():
            check(play)


def _of_secrecy(piles: list[str]) -> str:
    if not piles:
        return "skip  No hidden card was found to change, so nothing was tested for leaks"
    if len(piles) > _MOST_PILES_NAMED:
        piles[_MOST_PILES_NAMED - 1 :] = [f"{len(piles) - _MOST_PILES_NAMED + 1} more"]
    return f"ok    No viewer can tell when the cards hidden in {listed(piles)} are changed"
