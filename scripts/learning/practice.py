"""The deals that each game's policies learn on."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from random import Random
from typing import NamedTuple, cast

import numpy as np

from scripts.learning.secrets import Secrets, pasur_secrets
from varaq import v1 as pb
from varaq_service.app.games.new_game import new_game
from varaq_service.cards.card import PACK
from varaq_service.games.hearts import rules as hearts
from varaq_service.games.hearts.bot.deals import HeartsDeals
from varaq_service.games.hokm import rules as hokm
from varaq_service.games.hokm.bot.deals import A_TRICK, HokmDeals, ranking_for
from varaq_service.games.learned.batch import Array, rolls, shuffled
from varaq_service.games.learned.policy import Chooser
from varaq_service.games.learned.search import BatchT
from varaq_service.games.pasur import rules as pasur
from varaq_service.games.pasur.bot.deals import PasurDeals
from varaq_service.games.pasur.bot.piles import JACK, ONE_OF, RANK_OF, RANKS, kind_of, pile_of
from varaq_service.games.pasur.bot.playout import play_hands
from varaq_service.games.shelem import scoring as shelem
from varaq_service.games.shelem.bot.auction import limit_of, usual_contract
from varaq_service.games.shelem.bot.deals import ShelemDeals
from varaq_service.games.spades import scoring as spades
from varaq_service.games.spades.bot.bids import judged
from varaq_service.games.spades.bot.deals import SpadesDeals
from varaq_service.games.tricks.deals import TRUMPS
from varaq_service.games.tricks.playout import play_out
from varaq_service.table.bots import bot_question
from varaq_service.table.offline import OfflineTable

OPENINGS = 50_000
"""Where a deal is slow to prepare, so many are made once and played again and again."""


class Course(NamedTuple):
    policies: tuple[str, ...]
    play: Callable[[Sequence[Chooser], int, Random], Array]
    """It plays that many deals, and gives each side's score, where more is better."""
    spread: float
    """Roughly how far a seat's lead in a deal strays from zero."""
    rounds: int
    secrets: Secrets = lambda deals: []


def _hands(size: int, chance: Random) -> Array:
    hands: Array = shuffled(1 << np.arange(52), size, chance).reshape(size, 4, 13).sum(2).T.copy()
    return hands


def _some_of(openings: BatchT, size: int, chance: Random) -> BatchT:
    deals = openings.take(rolls(chance, size) % len(openings))
    deals.number = np.arange(size)
    return deals


def _hearts(policies: Sequence[Chooser], size: int, chance: Random) -> Array:
    options = hearts.Options(
        queen_breaks_hearts=chance.random() < 0.2,
        points_on_first_trick=chance.random() < 0.2,
        jack_of_diamonds=chance.random() < 0.15,
    )
    deals, onward = HeartsDeals.dealt(_hands(size, chance), options=options), chance.randrange(4)
    deals.hand_on(deals.passes(onward, range(4) if onward else (), policies[1]), onward)
    play_out(deals, policies[0])
    return -deals.scores()


def _pasur(policies: Sequence[Chooser], size: int, chance: Random) -> Array:
    players, packs = chance.choices([(2, 1), (3, 1), (4, 1), (4, 2)], [12, 2, 1, 3])[0]
    options = pasur.Options(packs=2 if packs == 2 else 1, last_hand_surs=chance.random() < 0.1)
    decks = shuffled(np.array([kind_of(card) for card in PACK * packs]), 4 * size, chance)
    decks = np.resize(decks[(RANK_OF[decks[:, :4]] < JACK).all(1)], (size, 52 * packs)).T
    table = ONE_OF[:, decks[:4]].sum(1, dtype=np.int8)
    by_side = np.zeros((3 if players == 3 else 2, size), np.int8)
    deals = PasurDeals(
        turn=np.full(size, chance.randrange(players)),
        number=np.arange(size),
        options=options,
        hands=np.zeros((players, *table.shape), np.int8),
        table=table,
        stock=decks[4:],
        unplayed=pile_of(PACK * packs) - table,
        passed_over=np.zeros((players, RANKS, size), np.int16),
        points=by_side.copy(),
        clubs=by_side.copy(),
        surs=by_side.copy(),
        took_last=by_side.astype(bool),
    )
    while len(deals.stock):
        deals.fill_hands()
        play_hands(deals, policies[0])
    return deals.scores()


def _spades(policies: Sequence[Chooser], size: int, chance: Random) -> Array:
    """The bids are the easy bot's, with some straying, and with bolder nils."""
    options = spades.Options(
        nil_tricks_count=chance.random() < 0.1, bag_penalty=100 * (chance.random() < 0.9)
    )
    hands = _hands(size, chance)
    tricks, safety = judged(hands)
    bids = np.maximum(1, tricks + 1.6 * rolls(chance, 4, size) / 2**32 - 0.7).round().astype(int)
    bids[(safety > 0.3 + 0.3 * chance.random()) & (tricks < 3)] = spades.NIL
    deals = SpadesDeals.dealt(hands, trumps=TRUMPS, options=options, bids=bids)
    play_out(deals, policies[0])
    return np.subtract(*deals.scores((False,) * 4, (0, 0)))


@cache
def _shelem_openings() -> ShelemDeals:
    """The best hand is the hakem's, and it bids a little above or below the easy bot's limit."""
    contracts, chance = [], Random("practice")
    for deck in shuffled(1 << np.arange(52), OPENINGS, chance):
        hands = deck[:48].reshape(4, 12).sum(1).tolist()
        hakem = max(range(4), key=lambda seat: limit_of(hands[seat]) + 10 * chance.random())
        contract = usual_contract(hands, int(deck[48:].sum()), hakem)
        bid = min(max(100, (contract.bid + chance.randrange(-15, 10)) // 5 * 5), 160)
        contracts.append(contract._replace(bid=bid))
    return ShelemDeals.of(contracts, shelem.Options())


def _shelem(policies: Sequence[Chooser], size: int, chance: Random) -> Array:
    deals = _some_of(_shelem_openings(), size, chance)
    play_out(deals, policies[0])
    return deals.scores()


@cache
def _hokm_openings(players: int) -> HokmDeals:
    """Deals that easy bots have brought as far as the first lead."""
    openings = []
    for number in range(OPENINGS):
        request = pb.CreateGameRequest(seed=f"practice {number}", first_dealer=players - 1)
        request.seats.extend([pb.SeatRequest()] * players)
        request.rules.hokm.sars_and_nars = number % 4 == 0
        offline = OfflineTable(*new_game(request, "game"))
        game = cast(hokm.Hokm, offline.table.game)
        while game.phase is not hokm.Phase.PLAYING:
            seat = game.to_act()[0]
            offline.move(seat, bot_question(offline.table, seat).answer())
        ranking = ranking_for(game.mode, game.trump)
        piles = [*game.hands, *game.discards, game.pack()]
        openings.append([*map(ranking.mask_of, piles), ranking.trumps])
    *piles, live, trumps = np.array(openings).T
    hands, buried = np.array(piles[:players]), np.array(piles[players:])
    options = hokm.Options()
    return HokmDeals.dealt(hands, buried=buried, live=live, trumps=trumps, options=options, hakem=0)


def _hokm(players: int, policies: Sequence[Chooser], size: int, chance: Random) -> Array:
    deals = _some_of(_hokm_openings(players), size, chance)
    play_out(deals, policies[0])
    return np.add(deals.scores(), A_TRICK * deals.by_side(deals.taken))


COURSES = {
    "hearts": Course(("hearts", "hearts-pass"), _hearts, 10, 6000),
    "pasur": Course(("pasur",), _pasur, 12, 8000, pasur_secrets),
    "spades": Course(("spades",), _spades, 100, 3000),
    "shelem": Course(("shelem",), _shelem, 130, 2500),
    "hokm-4": Course(("hokm-4",), partial(_hokm, 4), 1.2, 2500),
    "hokm-3": Course(("hokm-3",), partial(_hokm, 3), 1.2, 1200),
    "hokm-2": Course(("hokm-2",), partial(_hokm, 2), 1.2, 1200),
}
