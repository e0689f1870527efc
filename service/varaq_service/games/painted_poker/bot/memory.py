"""What a seat can tell of the other hands from the bids and the play, and deals that fit it."""

from math import exp
from random import Random

from varaq_service.cards.card import Card
from varaq_service.cards.masks import bits_of
from varaq_service.cards.piles import hand_of
from varaq_service.cards.sight import Sight
from varaq_service.cards.tricks import TRICK
from varaq_service.cards.unseen import Unseen
from varaq_service.games.painted_poker.bot.bidding import bid_shares
from varaq_service.games.painted_poker.bot.position import Position, ranking_for
from varaq_service.games.painted_poker.deals import Kind
from varaq_service.games.painted_poker.rules import Details, Options

SWAPS_A_CARD = 3


class Memory:
    def __init__(self, sight: Sight[Options, Details], trump_card: Card) -> None:
        details, players, self.seat = sight.details, len(sight.scores), sight.seat
        ranking = ranking_for(None if trump_card is Card.JOKER else trump_card.suit)
        self.position = now = Position(
            ranking=ranking,
            turn=(sight.dealer + 1) % players,
            hands=[0] * players,
            live=ranking.all ^ ranking.mask_of([trump_card]),
            bids=tuple(details.bids),
            kind=details.kind,
        )
        """The position now, without the other hands."""
        self.played = [0] * players
        self.lacks = [0] * (players + 1)
        """What each seat cannot hold, and lastly what cannot be among the cards in no hand."""
        self._replay(sight)
        hand = now.hands[self.seat] = ranking.mask_of(sight.hand, now.live)
        unseen = bits_of(now.live & ~hand)
        sizes = [sight.piles[hand_of(seat)].hidden for seat in range(players)]
        sizes.append(len(unseen) - sum(sizes))
        self._unseen = Unseen(unseen, sizes, lambda holder, card: not self.lacks[holder] & card)
        self._shares = bid_shares(ranking, players, details.hand_size)
        self._unexplained = {
            seat: bid - sum(map(self._shares.__getitem__, bits_of(self.played[seat])))
            for seat, bid in enumerate(details.bids)
            if bid is not None and seat != sight.seat and details.kind is Kind.PLAIN
        }
        """How much of each telling bid the cards still in the hand must account for."""
        self._places = [(seat, at) for seat, size in enumerate(sizes) for at in range(size)]
        self._telling = [place for place in self._places if place[0] in self._unexplained]
        self._variance = 0.12 + 0.04 * details.hand_size

    def _replay(self, sight: Sight[Options, Details]) -> None:
        details, now = sight.details, self.position
        calls = {**details.calls, len(details.tricks): details.called_suit}
        tricks = [(each.played_by, each.cards) for each in details.tricks]
        for seats, names in (*tricks, (sight.piles[TRICK].played_by, sight.cards(TRICK))):
            for seat, name in zip(seats, names, strict=True):
                now.turn, card = seat, now.ranking.mask_of([name], now.live)
                self.lacks[seat] |= now.ruled_out_by(card)
                self.played[seat] |= card
                now.hands[seat] |= card
                now.play(card)
                now.call(calls.get(sum(now.taken)))

    def holding(self, held: list[int]) -> Position:
        """The position now, with the hidden cards where `deal` has put them."""
        position = self.position.with_hands(held[:-1])
        position.hands[self.seat] |= self.position.hands[self.seat]
        return position

    def deal(self, chance: Random) -> list[int]:
        """Each seat's hidden cards, and lastly those in no hand. Swaps fit them to the bids."""
        held = self._unseen.deal(chance)
        shares, lacks, places, roll = self._shares, self.lacks, self._places, chance.random
        excess = {
            seat: sum(map(shares.__getitem__, held[seat])) - bid
            for seat, bid in self._unexplained.items()
        }
        for one, here in self._telling * SWAPS_A_CARD:
            other, there = places[int(roll() * len(places))]
            given, got = held[one][here], held[other][there]
            if one == other or got & lacks[one] or given & lacks[other]:
                continue
            gain = shares[got] - shares[given]
            misfit = gain * (gain + 2 * excess[one])
            if other in excess:
                misfit += gain * (gain - 2 * excess[other])
            if misfit <= 0 or roll() < exp(-misfit / (2 * self._variance)):
                held[one][here], held[other][there] = got, given
                excess[one] += gain
                if other in excess:
                    excess[other] -= gain
        return [sum(cards) for cards in held]
