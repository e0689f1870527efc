"""The checks pass sound games, and say what is wrong with broken ones."""

import dataclasses
import gc
import re
import signal
import time
from enum import IntEnum
from typing import Annotated, Literal

import pytest

from tests.engine import toy
from tests.engine.broken import BROKEN
from tests.engine.toy import HEAP, TOY, WELL, Picked, Toy, fan, ruleset_of, sleeve
from varaq_service.engine import (
    DECK,
    EVERYONE,
    CardsShown,
    Effect,
    InvalidRequest,
    Meta,
    Pile,
    Place,
    Struct,
)
from varaq_service.engine.checks import CheckFailed, check_game
from varaq_service.engine.checks.variants import variants_of
from varaq_service.games import registry

HANGS = {"Spins", "Sleeps"}


def lines_of(ruleset, games=12, **more):
    lines = []
    check_game(ruleset, games=games, report=lines.append, **more)
    return lines


def failure_of(ruleset, **more):
    with pytest.raises(CheckFailed) as failed:
        lines_of(ruleset, **more)
    return failed.value


def test_the_sound_game_passes_and_its_secrets_were_tested():
    lines = lines_of(TOY)
    assert any("cards hidden in fan, sleeve and well are changed" in line for line in lines)
    assert [line for line in lines if not line.startswith("ok")] == [
        "skip  The game has no bots of its own, so its bots play at random"
    ]
    assert registry.find("toy") is None


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_game_is_told_what_is_wrong(name):
    ruleset, pattern = BROKEN[name]
    failure = failure_of(ruleset, patience=0.2 if name in HANGS else 5)
    assert re.search(pattern, str(failure)), failure


class TakesTheTopOfTheHeap(Toy):
    """Everyone saw the card go to a fan, and may remember it there."""

    taken: list[str] = []

    def pick(self, seat, step):
        if len(self.heap) < 2:
            return super().pick(seat, step)
        self.fans[seat].append(self.heap.pop())
        self.taken.append(self.fans[seat][-1])
        return step.moved(self.taken[-1:], HEAP, fan(seat))

    def details(self, viewer):
        return {"taken": self.taken}


class TurnsATrumpAndSetsItAside(Toy):
    trump: str = ""

    def start_deal(self, deck, step):
        super().start_deal(deck[1:], step)
        self.trump = deck[0]
        step.moved(deck[:1], DECK, Place("aside"))

    def details(self, viewer):
        return {"trump": self.trump}


class HasADummy(Toy):
    def tuck(self, seat, card, step):
        super().tuck(seat, card, step)
        if seat == 0:
            step.tell(CardsShown(fan(0), tuple(self.fans[0])))

    def sees_pick(self, seat):
        return EVERYONE if seat == 0 else (seat,)

    def is_face_up(self, place, viewer):
        return (place == fan(0) and bool(self.sleeves[0])) or super().is_face_up(place, viewer)


class PassesToANeighbour(Toy):
    passed: dict[int, str] = {}

    def tuck(self, seat, card, step):
        super().tuck(seat, card, step)
        taker, gift = (seat + 1) % self.players, self.fans[seat].pop(0)
        self.fans[taker].append(gift)
        self.passed[seat] = gift
        step.moved([gift], fan(seat), fan(taker), (seat, taker))

    def details(self, viewer):
        return {"passed": self.passed.get(viewer)}


class ShowsWhatItPicks(Toy):
    def pick(self, seat, step):
        super().pick(seat, step)
        step.tell(CardsShown(fan(seat), tuple(self.fans[seat][-1:])))
        step.tell(Picked(seat, self.fans[seat][-1]))


class Counted(Effect, frozen=True):
    fans: tuple[tuple[str, ...], ...]


class RevealsAllAtScoring(Toy):
    last_fans: tuple[tuple[str, ...], ...] = ()

    def score(self, step):
        super().score(step)
        self.last_fans = tuple(map(tuple, self.fans))
        step.tell(Counted(self.last_fans))

    def details(self, viewer):
        return {"last_deal": self.last_fans}


class HasFourOfEachCard(Toy):
    """Dealt from the bottom, so that telling which of the four was seen is a guess."""

    def pack(self):
        return toy.CARDS[::4] * 4

    def start_deal(self, deck, step):
        super().start_deal(deck[::-1], step)

    def legal_moves(self, seat):
        return list(dict.fromkeys(super().legal_moves(seat)))


@pytest.mark.parametrize(
    "form",
    [
        TakesTheTopOfTheHeap,
        TurnsATrumpAndSetsItAside,
        HasADummy,
        PassesToANeighbour,
        ShowsWhatItPicks,
        RevealsAllAtScoring,
        HasFourOfEachCard,
    ],
)
def test_cards_that_are_rightly_seen_are_no_leak(form):
    lines = lines_of(ruleset_of(form, effects=(Picked, Counted)))
    assert any(line.startswith("ok    No viewer can tell") for line in lines)


def test_a_leak_is_found_among_equal_cards():
    class Leaky(HasFourOfEachCard):
        def details(self, viewer):
            return {"next": self.well[:1]}

    assert "leak through details()" in failure_of(ruleset_of(Leaky)).problem


def test_an_effect_that_the_rules_announce_is_no_leak_but_the_rest_are_still_tested():
    remarks = BROKEN["RemarksOnAPickedRank"][0]
    assert lines_of(remarks, announces=["Picked"])

    class AlsoLeaky(remarks.forms[0]):
        def details(self, viewer):
            return {"next": self.well[:1]}

    assert "details()" in failure_of(ruleset_of(AlsoLeaky), announces=["Picked"]).problem


def test_what_could_not_be_tested_is_said():
    class AllFaceUp(Toy):
        def start_deal(self, deck, step):
            super().start_deal(deck, step)
            for pile in self.piles(None):
                step.tell(CardsShown(pile.place, tuple(pile.cards)))

        def play(self, seat, move, step):
            self.turn = None
            self.sleeves = [[cards.pop()] for cards in self.fans]
            for seat, cards in enumerate(self.sleeves):
                step.moved(cards, fan(seat), sleeve(seat))

        def is_face_up(self, place, viewer):
            return True

        def sees_fan(self, seat):
            return EVERYONE

        def piles(self, viewer):
            return [*super().piles(viewer)[:-1], Pile(WELL, self.well)]

    lines = lines_of(ruleset_of(AllFaceUp))
    assert "skip  No hidden card was found to change, so nothing was tested for leaks" in lines
    assert lines[-1].startswith("skip  The order of sets was not tested")


def test_a_failure_has_the_moves_that_lead_to_it_and_its_seed_repeats_it():
    class BreaksRarely(Toy):
        def shed(self, seat, card, step):
            assert (card, self.heap[-1], seat) != ("3H", "5H", 1)
            super().shed(seat, card, step)

    ruleset = ruleset_of(BreaksRarely)
    failure = failure_of(ruleset, games=40)
    assert failure.seed != "check"
    assert failure.moves[-1] == (1, "shed 3H")
    assert str(failure).endswith("[1] shed 3H")
    assert str(failure_of(ruleset, seed=failure.seed)) == str(failure)


def test_a_malformed_ruleset_is_a_failure():
    assert "snake_case" in failure_of(dataclasses.replace(TOY, name="A Toy")).problem


def test_a_game_must_be_for_as_many_players_as_were_asked_for():
    ruleset = ruleset_of(Toy, new_game=lambda options, players: Toy(options=options, scores=[0, 0]))
    assert "was asked for 3 players" in failure_of(ruleset).problem


def test_a_test_runners_alarm_is_put_back():
    def alarm(number, frame):
        raise AssertionError

    handler, timer = signal.signal(signal.SIGALRM, alarm), signal.setitimer(signal.ITIMER_REAL, 150)
    try:
        failure_of(BROKEN["NeverStarts"][0])
        assert signal.getsignal(signal.SIGALRM) is alarm
        assert signal.getitimer(signal.ITIMER_REAL)[0] > 100
    finally:
        signal.signal(signal.SIGALRM, handler)
        signal.setitimer(signal.ITIMER_REAL, *timer)


def test_a_collectors_callback_that_reads_the_time_is_not_the_games_doing():
    thresholds = gc.get_threshold()
    gc.callbacks.append(lambda phase, info: time.monotonic())
    gc.set_threshold(10, 1000, 1000)
    try:
        assert lines_of(ruleset_of(Toy), games=1)
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks.pop()


def test_every_player_count_and_each_option_alone_is_tried():
    class Pace(IntEnum):
        SLOW = 1
        FAST = 2

    class Options(Struct, frozen=True):
        teams: bool = False
        pace: Pace = Pace.SLOW
        jokers: Literal["none", "wild"] = "none"
        target: Annotated[int, Meta(gt=9)] = 50
        limit: int | None = None

    def new_game(options, players):
        players = players or 2
        if options.teams != (players == 4):
            raise InvalidRequest("teams", "are for four, and four are for teams")
        return Toy(options=options, scores=[0] * players)

    ruleset = ruleset_of(Toy, options=Options, new_game=new_game, players=range(2, 5))
    assert [(each.players, each.changes_in_words()) for each in variants_of(ruleset)][:7] == [
        (2, ""),
        (3, ""),
        (4, "teams=true"),
        (2, "pace=fast"),
        (2, "jokers=wild"),
        (2, "target=10"),
        (2, "limit=1"),
    ]
