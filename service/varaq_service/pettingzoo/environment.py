"""The environment: an offline table, with an agent in each seat."""

import operator
import secrets
from collections.abc import Mapping
from itertools import accumulate, pairwise
from statistics import fmean
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import logger, spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from varaq import v1 as pb
from varaq_service.app.auth.permissions import Viewer
from varaq_service.app.games.new_game import new_game
from varaq_service.app.views.state import state_message
from varaq_service.cards.encoding import Features, joined
from varaq_service.cards.refusals import Refusal
from varaq_service.cards.sight import Sight
from varaq_service.cards.words import listed
from varaq_service.games.encodings import ENCODINGS
from varaq_service.games.screen import row
from varaq_service.pettingzoo.turns import Turn
from varaq_service.table.offline import OfflineTable

_RENDER_MODES = ["ansi", "human"]


def env(
    game: str,
    options: Mapping[str, Any] | None = None,
    *,
    players: int | None = None,
    max_deals: int | None = None,
    render_mode: str | None = None,
) -> AECEnv:
    """An AEC environment. `options` are the game's rules, as the API names them.

    An episode is one deal, or a whole game where the deals follow a schedule. `max_deals` sets
    another limit, and 0 plays whole games.
    """
    if game not in ENCODINGS:
        raise ValueError(f"game must be {listed(list(ENCODINGS), 'or')}, not {game!r}")
    if render_mode not in (None, *_RENDER_MODES):
        raise ValueError(f"render_mode must be ansi, human or None, not {render_mode!r}")
    if players is not None and players < 1:
        raise ValueError(f"players must be at least 1, not {players}")
    rules: dict[str, Any] = {game: dict(options or {})}
    request = pb.CreateGameRequest(
        rules=pb.Rules(**rules),
        seats=[pb.SeatRequest()] * (players or 0),
        max_deals=max_deals or 0,
    )
    try:
        undealt = new_game(request, "").game
    except Refusal as refusal:
        raise ValueError(refusal.message) from None
    if max_deals is None:
        request.max_deals = undealt.scheduled_deals() or 1
    return OrderEnforcingWrapper(Environment(game, request, render_mode))


class Environment(AECEnv):  # type: ignore[misc]
    def __init__(self, game: str, request: pb.CreateGameRequest, render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {
            "name": f"varaq_{game}_v0",
            "render_modes": _RENDER_MODES,
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self._request, self._encoding = request, ENCODINGS[game]
        self._seed, self._episodes = secrets.token_hex(16), 0
        self._deal()
        self.actions = self._encoding.actions
        """Each action's text."""
        self._numbers = {action: number for number, action in enumerate(self.actions)}
        sample = self._features(0)
        edges = [0, *accumulate(map(len, sample.values()))]
        self.features = {n: slice(*span) for n, span in zip(sample, pairwise(edges), strict=True)}
        """Where each group of features lies in an observation."""
        seats = range(self._offline.table.game.players)
        self.possible_agents = [f"player_{seat}" for seat in seats]
        self.action_spaces = {
            agent: spaces.Discrete(len(self.actions)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, (edges[-1],), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seed, self._episodes = str(seed), 0
        self._episodes += 1
        self._deal()
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[self._seat]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        mask = np.zeros(len(self.actions), np.int8)
        if seat == self._seat:
            mask[[self._numbers[action] for action in self._turn.allowed()]] = 1
        observation = np.array(joined(self._features(seat).values()), np.float32)
        return {"observation": observation, "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        before = self._leads()
        if move := self._turn.choose(self._allowed_action(action)):
            self._offline.move(self._seat, move)
            self._begin_turn()
        gains = map(operator.sub, self._leads(), before)
        self.rewards = dict(zip(self.agents, gains, strict=True))
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        self.agent_selection = self.agents[self._seat]
        if self._offline.table.is_over:
            self._finish()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table as the selected agent sees it."""
        if self.render_mode is None:
            logger.warn("render() does nothing without a render_mode")
            return None
        table, seat = self._offline.table, self.possible_agents.index(self.agent_selection)
        lines = [
            f"{table.ruleset.title}, deal {table.game.deal}, seat {seat}",
            row("Scores", map(str, table.game.scores)),
            *table.ruleset.screen(state_message(table, Viewer(seat), now=0)),
        ]
        if self._turn.chosen:
            lines.append(row("Chosen", ", ".join(self._turn.chosen)))
        if self.render_mode == "ansi":
            return "\n".join(lines)
        print(*lines, "", sep="\n")
        return None

    def close(self) -> None:
        """It holds nothing to release."""

    def _deal(self) -> None:
        self._request.seed = f"{self._seed} {self._episodes}"
        self._offline = OfflineTable(*new_game(self._request, "episode"))
        self._begin_turn()

    def _begin_turn(self) -> None:
        """Seats that may move at once take turns, which tells them nothing of each other."""
        table = self._offline.table
        self._seat = next(iter(table.to_act()), 0)
        self._turn = Turn(table.legal_moves(self._seat), self._encoding.actions_of)

    def _allowed_action(self, action: SupportsIndex | None) -> str:
        number = None if action is None else operator.index(action)
        if number is None or not 0 <= number < len(self.actions):
            raise ValueError(f"an action is from 0 to {len(self.actions) - 1}, not {number}")
        if (text := self.actions[number]) not in self._turn.allowed():
            raise ValueError(f"action {number} ({text}) is not in {self.agent_selection}'s mask")
        return text

    def _features(self, seat: int) -> Features:
        game, setup = self._offline.table.game, self._offline.table.setup
        piles = {pile.place: pile for pile in game.piles(seat)}
        scores, details = tuple(game.scores), game.details(seat)
        sight = Sight(seat, game.options, game.dealer, scores, piles, details, legal_moves=[])
        features = self._encoding(sight).features(self._turn.chosen if seat == self._seat else ())
        return {**features, "deal": [game.deal / (game.scheduled_deals() or setup.max_deals)]}

    def _leads(self) -> list[float]:
        """Each seat's lead over the mean of the other sides."""
        game = self._offline.table.game
        direction = -1 if game.lowest_wins else 1
        merits = [direction * game.scores[game.seats_of(side)[0]] for side in game.sides]
        leads = [own - fmean(merits[:n] + merits[n + 1 :]) for n, own in enumerate(merits)]
        return [leads[game.side(seat)] for seat in range(game.players)]

    def _finish(self) -> None:
        table = self._offline.table
        for agent, seat, score in zip(self.agents, table.seats, table.game.scores, strict=True):
            self.terminations[agent] = True
            self.infos[agent] = {"score": score, "place": seat.place}
