"""The toy game with one thing wrong in each, and the words that its failure must have."""

import datetime
import random
import secrets
import time
from itertools import count

from tests.engine.toy import HEAP, PICK, WELL, Picked, Toy, fan, move_of, ruleset_of
from varaq_service.engine import (
    DECK,
    EVERYONE,
    NOBODY,
    Card,
    CardsShown,
    Effect,
    IllegalMove,
    Move,
    Pile,
    Place,
    Suit,
    of_suit,
)

BROKEN = {}
"""By name, a ruleset and a pattern for its failure."""


def fails_with(pattern, **more):
    def register(form):
        BROKEN[form.__name__] = ruleset_of(form, **more), pattern
        return form

    return register


# Cards and points


@fails_with(r"A card is lost: .* 'heap'")
class LosesACard(Toy):
    def shed(self, seat, card, step):
        super().shed(seat, card, step)
        if len(self.heap) == 4:
            del self.heap[0]


@fails_with(r"A card is doubled: .* 'well'")
class DoublesACard(Toy):
    def pick(self, seat, step):
        top = self.well[:1]
        super().pick(seat, step)
        self.well += top


@fails_with(r"An effect moves .. from the pile 'well', .* Either it is doubled")
class SwapsAHiddenCardForADouble(Toy):
    def start_deal(self, deck, step):
        super().start_deal(deck, step)
        self.well[2] = self.well[0]


@fails_with(r"A card is lost: shuffle\(\) leaves")
class ShufflesACardAway(Toy):
    def shuffle(self, draw):
        return super().shuffle(draw)[1:]


@fails_with(r"Cards moved without a step.moved\(\)")
class ShedsInSilence(Toy):
    def shed(self, seat, card, step):
        self.fans[seat].remove(card)
        self.heap.append(card)


@fails_with(r"'well', which piles\(\) does not give")
class OmitsAPile(Toy):
    def piles(self, viewer):
        return super().piles(viewer)[:-1]


@fails_with(r"The scores are .* but the effects add up to")
class ScoresInSilence(Toy):
    def score(self, step):
        self.scores[0] += 1


# Leaks


@fails_with(r"leak through piles\(\): it shows seat 0 .* 'fan' of seat 1")
class ShowsEveryFan(Toy):
    def is_face_up(self, place, viewer):
        return True


@fails_with(r"leak through piles\(\): it shows a spectator")
class ShowsSpectatorsEveryFan(Toy):
    def is_face_up(self, place, viewer):
        return viewer is None or super().is_face_up(place, viewer)


@fails_with(r"leak through piles\(\)\. .* piles\[\d\].place.name")
class NamesAPileForAHiddenSuit(Toy):
    def piles(self, viewer):
        return [*super().piles(viewer), Pile(Place(self.well[0].suit if self.well else "dry"))]


@fails_with(r"leak through an effect: step.moved\(\) lets seat 1 see .* 'fan' of seat 0")
class DealsFaceUp(Toy):
    def sees_fan(self, seat):
        return EVERYONE


@fails_with(r"leak through an effect: step.moved\(\) lets seat . see .. go to the pile 'fan'")
class PicksInViewOfANeighbour(Toy):
    def sees_pick(self, seat):
        return seat, (seat + 1) % self.players


@fails_with(r"leak through an effect: .* 'aside', never having been face up")
class BurnsACardFaceUp(Toy):
    def start_deal(self, deck, step):
        super().start_deal(deck[1:], step)
        step.moved(deck[:1], DECK, Place("aside"))


@fails_with(r"leak through an effect: .* 'aside', though as_others_see\(\) hides them")
class SetsASecretAsideFaceUp(Toy):
    def tuck(self, seat, card, step):
        self.fans[seat].remove(card)
        step.moved([card], fan(seat), Place("aside"))
        super().tuck(seat, self.fans[seat][0], step)


@fails_with(r"leak through an effect: CardsShown lets seat 1 see")
class TurnsUpAFanForAll(Toy):
    def sees_fan(self, seat):
        return (seat,) if any(self.sleeves) else NOBODY

    def start_deal(self, deck, step):
        super().start_deal(deck, step)
        for seat, cards in enumerate(self.fans):
            step.tell(CardsShown(fan(seat), tuple(cards)))


@fails_with(r"leak through an effect: .* the order in which shuffled cards go face down")
class ReshufflesFaceUp(Toy):
    def refill(self, step):
        self.well, self.heap = self.mixed(self.heap[:-1], step), self.heap[-1:]
        step.moved(self.well, HEAP, WELL)


@fails_with(r"leak through details\(\)\. .* details.a.b\[0\] is '..' in one")
class NestsACardInDetails(Toy):
    def details(self, viewer):
        return {"a": {"b": self.well[-1:]}}


@fails_with(r"leak through details\(\)\. .* details.n is \d in one")
class CountsHeartsInTheWell(Toy):
    def details(self, viewer):
        return {"n": len(of_suit(Suit.HEARTS, self.well))}


@fails_with(r"leak through details\(\)")
class TellsTheNextSuitInTheSecondDeal(Toy):
    def details(self, viewer):
        return {"omen": self.well[0].suit if self.well and self.deal == 2 else None}


@fails_with(r"leak through details\(\)")
class TellsOneSeatATuckedRank(Toy):
    def details(self, viewer):
        return {"n": [card.pips for card in self.sleeves[0] if viewer == 2]}


@fails_with(r"leak through an effect\. .* Picked.remark is .* --announces Picked")
class RemarksOnAPickedRank(Toy):
    def remark_on(self, cards):
        return "high" if any(card.pips > 3 for card in cards) else "low"


@fails_with(r"leak through an effect\. .* PointsScored.description")
class ScoresATuckByName(Toy):
    def tuck(self, seat, card, step):
        super().tuck(seat, card, step)
        self.award([seat], 1, "tuck", f"tucking {card}", step)


@fails_with(r"leak through the public text of a move\. .* 'tuck ..' in one")
class TucksAloud(Toy):
    def as_others_see(self, move):
        return move.text


@fails_with(r"leak through the public text of a move\. .* 'tuck a .' in one")
class TucksASuitAloud(Toy):
    def as_others_see(self, move):
        return f"tuck a {move.cards[0].suit}" if move.verb == "tuck" else move.text


@fails_with(r"leak through legal_moves\(\)")
class ListsThePickWithItsCard(Toy):
    def legal_moves(self, seat):
        pick = Move("pick", tuple(self.well[:1]))
        return [pick if move == PICK else move for move in super().legal_moves(seat)]


@fails_with(r"leak through the refusal of '.*'\. .* refusal.message")
class SaysWhereACardIs(Toy):
    def check_held(self, seat, move):
        if any(card in self.well for card in move.cards):
            raise IllegalMove("card_not_held", "that is still in the well")
        super().check_held(seat, move)


@fails_with(r"leak through the refusal of '.*'\. .* refusal.facts.next")
class RefusesWithAHiddenFact(Toy):
    def check_held(self, seat, move):
        if not set(move.cards) <= set(self.fans[seat]):
            raise IllegalMove("card_not_held", "you do not hold that", next=self.well[:1])


# Moves


@fails_with(r"'shed ..' is listed for seat ., but check\(\) refuses it: .. does not match")
class ListsWhatItRefuses(Toy):
    def legal_moves(self, seat):
        if self.sleeves[seat]:
            return [*(move_of("shed", card) for card in self.fans[seat]), PICK]
        return super().legal_moves(seat)


@fails_with(r"'pick' is listed for seat ., but `verbs` cannot read it back")
class LacksAVerb(Toy):
    verbs = Toy.verbs[:2]


@fails_with(r"'Pick' is listed for seat ., but `verbs` reads it back as 'pick'")
class ListsAnotherSpelling(Toy):
    def legal_moves(self, seat):
        return [Move("Pick") if move == PICK else move for move in super().legal_moves(seat)]


@fails_with(r"lists 'pick' more than once")
class ListsAMoveTwice(Toy):
    def legal_moves(self, seat):
        return super().legal_moves(seat) + [PICK] * len(self.sleeves[seat])


@fails_with(r"check\(\) allows seat . the move 'shed ..', which legal_moves\(\) does not list")
class AllowsWhatItDoesNotList(Toy):
    def check(self, seat, move):
        try:
            super().check(seat, move)
        except IllegalMove as refusal:
            if refusal.rule != "no_match":
                raise


@fails_with(r"Seat . is to act, and has no legal move")
class LeavesASeatWithNoMove(Toy):
    def legal_moves(self, seat):
        return [move for move in super().legal_moves(seat) if move != PICK]


@fails_with(r"Refusing '.*' from seat . changed the position")
class CountsARefusalAsATurn(Toy):
    def check(self, seat, move):
        try:
            super().check(seat, move)
        except IllegalMove:
            self.turns += 1
            raise


@fails_with(r"Looking at the position changed it")
class SortsAFanToShowIt(Toy):
    def piles(self, viewer):
        self.fans[0].sort()
        return super().piles(viewer)


# Endings


@fails_with(r"Deal 1 did not end in 10,000 moves")
class NeverEndsADeal(Toy):
    def is_played_out(self):
        return False


@fails_with(r"The game did not end in 1,000 deals")
class NeverEnds(Toy):
    def is_played_out(self):
        return True

    def is_over(self):
        return False


@fails_with(r"Nobody is to act once the cards are dealt")
class NeverStarts(Toy):
    def to_act(self):
        return []


@fails_with(r"(?s)A call to play\(\) did not return .*broken.py\", line \d+, in shed")
class Spins(Toy):
    def shed(self, seat, card, step):
        while True:
            try:  # noqa: SIM105 - a loop that swallows errors must be stopped too
                self.turns += 0
            except Exception:
                pass


@fails_with(r"(?s)A call to details\(\) did not return .*time.sleep\(60\)")
class Sleeps(Toy):
    def details(self, viewer):
        time.sleep(60)


@fails_with(r"(?s)raised IndexError.*broken.py\", line \d+, in remark_on\n +return cards\[0\]")
class PicksFromADryWell(Toy):
    def remark_on(self, cards):
        return cards[0][:0]


@fails_with(r"(?s)raised ZeroDivisionError.*Players: 3\nOptions: .*ranks_match=false")
class BreaksWithOneOption(Toy):
    def remark_on(self, cards):
        return "" * (1 // (self.options.ranks_match or self.players != 3))


# Storage


@fails_with(r"(?s)does not survive being stored: it fails .*'str' object has no attribute 'suit'")
class StoresCardsAsText(Toy):
    heap: list[str] = []


@fails_with(r"does not survive being stored: Expected `int`, got `None`")
class StoresNoneAsANumber(Toy):
    turn: int = 0


_PICKS = []


@fails_with(r"does not survive being stored: .* details.picks")
class KeepsStateOutsideItsFields(Toy):
    def start_deal(self, deck, step):
        super().start_deal(deck, step)
        _PICKS.clear()

    def pick(self, seat, step):
        super().pick(seat, step)
        _PICKS.append(seat)

    def details(self, viewer):
        return {"picks": len(_PICKS)}


@fails_with(r"The effect Picked is not in the ruleset's `effects`", effects=())
class OmitsAnEffect(Toy):
    pass


class Counted(Effect, frozen=True):
    number: int


@fails_with(r"Counted does not survive being stored", effects=(Picked, Counted))
class MistypesAnEffect(Toy):
    def pick(self, seat, step):
        super().pick(seat, step)
        step.tell(Counted("one"))


# Chance


@fails_with(r"(?s)uses the `random` module:.*in mixed\n +return random.sample")
class ReshufflesWithRandom(Toy):
    def mixed(self, cards, step):
        return random.sample(cards, len(cards))


@fails_with(r"(?s)uses the system's randomness.*secrets.randbelow")
class PicksADealerWithSecrets(Toy):
    def first_dealer(self, asked, draw):
        return secrets.randbelow(self.players)


@fails_with(r"(?s)uses the time:.*time.time\(\)")
class CutsByTheHour(Toy):
    def shuffle(self, draw):
        deck, cut = super().shuffle(draw), int(time.time() // 3600) % 10
        return deck[cut:] + deck[:cut]


@fails_with(r"(?s)uses the time:.*today\(\)")
class KnowsTheYear(Toy):
    def remark_on(self, cards):
        return str(datetime.date.today().year)


_SERIAL = count()


@fails_with(r"The same seed and moves gave two different games: effects\[\d\].remark")
class CountsAcrossGames(Toy):
    def remark_on(self, cards):
        return str(next(_SERIAL))


@fails_with(r"plays differently in another process .*: its effects differ")
class ShufflesASet(Toy):
    def shuffle(self, draw):
        return draw.shuffled(set(self.pack()))


@fails_with(r"plays differently in another process .*: its legal moves differ")
class ListsMovesFromASet(Toy):
    def legal_moves(self, seat):
        moves = {move.text: move for move in super().legal_moves(seat)}
        return [moves[text] for text in set(moves)]


# Bots and screens


def _sheds_a_king(sight, chance):
    return move_of("shed", Card.SK) if PICK in sight.legal_moves else sight.legal_moves[0]


@fails_with(r"The easy bot chose 'shed KS' .* illegal: you do not hold KS", easy_bot=_sheds_a_king)
class HasAWildEasyBot(Toy):
    pass


@fails_with(r"The strong bot chose 'shed KS'", strong_bot=_sheds_a_king)
class HasAWildStrongBot(Toy):
    pass


def _cycles(sight, chance):
    return sight.legal_moves[next(_SERIAL) % len(sight.legal_moves)]


@fails_with(r"The easy bot chose '.*', and then '.*' in the same position", easy_bot=_cycles)
class HasAFickleBot(Toy):
    pass


@fails_with(r"(?s)raised KeyError.*broken.py", screen=lambda state: [{}["top"]])
class HasABrokenScreen(Toy):
    pass


# Another process finds a ruleset by its name in a module.
globals().update({f"{name}_RULESET": ruleset for name, (ruleset, _) in BROKEN.items()})


@fails_with(r"(?s)IndexError.*deals=9")
class CannotDealItsGreatestOption(Toy):
    def start_deal(self, deck, step):
        super().start_deal(deck, step)
        range(9)[self.options.deals]
