"""The PettingZoo environment: turns, episodes and rewards."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from barbu.engine.deal import Deal
from barbu.engine.game import Game
from barbu.engine.players import seat_players
from barbu.engine.shuffle import shuffle_key
from barbu.engine.view import View
from barbu.errors import IllegalMove, SetupError
from barbu.rl.actions import Actions
from barbu.rl.observations import Observer
from barbu.rl.parts import Frame, Part, state_parts
from barbu.rules.fields import Field
from barbu.rules.loading import RulesSource, load_rules

Observation = dict[str, NDArray[Any]]

RENDER_MODES = ("ansi", "human")
_SET_BY_RESET = (
    "position",
    "agents",
    "num_agents",
    "agent_selection",
    "rewards",
    "terminations",
    "truncations",
    "infos",
)


class BarbuEnv(AECEnv[str, Observation, SupportsIndex | None]):
    """The environment that `barbu.rl.env` makes. The agent `player_N` sits in seat N."""

    position: Game | Deal

    def __init__(
        self, rules: RulesSource, players: int | None, contract: str | None, render_mode: str | None
    ) -> None:
        self.metadata = {
            "name": "barbu_v0",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        if render_mode is not None:
            render_mode = Field(render_mode, "render_mode", SetupError).choice(RENDER_MODES)
        self.render_mode = render_mode
        self._setup, self._names = seat_players(load_rules(rules), players)
        self._contract = contract
        self._seeds: random.Random | None = None
        self._deal(0)  # refuses a bad contract now rather than at the first reset

        seats = range(self._setup.player_count)
        self.possible_agents = [f"player_{seat}" for seat in seats]
        self._seats = dict(zip(self.possible_agents, seats, strict=True))
        self._actions = [Actions(self._setup, seat) for seat in seats]
        self._observers = [Observer(Frame(self._setup, seat)) for seat in seats]
        self._frame = Frame(self._setup, 0)
        self._action_count = len(self._actions[0].moves)
        # Each agent has spaces of its own, since a space keeps the seed of its samples.
        self.observation_spaces = {agent: self._new_observation_space() for agent in self._seats}
        self.action_spaces = {agent: spaces.Discrete(self._action_count) for agent in self._seats}
        self._state_parts = state_parts(self._frame)
        self.state_space = _box(self._state_parts)

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts an episode. A seed deals as for `Game.new`, and fixes the later episodes too."""
        if seed is not None:
            self._seeds = random.Random(shuffle_key(seed))
        elif self._seeds:
            seed = self._seeds.getrandbits(128)
        self.position = self._deal(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        vars(self).pop("_skip_agent_selection", None)  # left by a reset amid the last steps
        self._hand_over()

    def step(self, action: SupportsIndex | None) -> None:
        """Plays an action. One outside the mask raises `IllegalMove`, and changes nothing."""
        if not self.agents:
            raise IllegalMove("move.game_over")
        agent, before = self.agent_selection, self.position
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self.position = before.play(self._actions[self._seats[agent]].move_of(action))
        self._cumulative_rewards[agent] = 0.0
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if ended := _deal_ended(before, self.position):
            gains = [float(score * self._setup.rules.sign) for score in ended.scores]
            self.rewards = {each: gains[self._seats[each]] for each in self.agents}
            self._accumulate_rewards()
        self._hand_over()

    def observe(self, agent: str) -> Observation:
        return self._encode(self._seats[agent], self.view(agent))

    def state(self) -> NDArray[np.float32]:
        """Every hand, and then what is public as seat 0 observes it. It is for a critic."""
        deal = self.position.deal if isinstance(self.position, Game) else self.position
        hands = np.zeros(self._state_parts["hands"].shape, np.float32)
        for seat, hand in enumerate(deal.hands):
            hands[seat, [card.order for card in hand]] = 1
        observed = self._observers[0].observe(deal.view(0))
        return np.concatenate([hands.ravel(), observed[self._frame.public_start :]])

    def view(self, agent: str) -> View:
        """What the agent may know, as a bot takes it."""
        return self.position.view(self._seats[agent])

    def encode(self, view: View) -> Observation:
        """The observation of a seat's view, from any game with these rules and players."""
        if view.seat is None or view.terms.setup != self._setup:
            table = f"{self._setup.rules.id} for {self._setup.player_count} players"
            raise ValueError(f"the view must be a seat's, under this environment's rules: {table}")
        return self._encode(view.seat, view)

    def split(self, observation: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """The parts of a vector, or of a batch of them, by name and in shape."""
        size = self._frame.size
        if np.shape(observation)[-1:] != (size,):
            raise ValueError(f'expected an observation\'s "observation": {size} numbers')
        return _split(observation, self._frame.parts)

    def split_state(self, state: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """The parts of a state, or of a batch of them, by name and in shape."""
        if np.shape(state)[-1:] != self.state_space.shape:
            raise ValueError(f"expected a state: {self.state_space.shape[0]} numbers")
        return _split(state, self._state_parts)

    def action_of(self, move: str, seat: int | None = None) -> int:
        """The number of a move, for a seat or else for the agent in turn."""
        return self._actions_at(seat).action_of(move)

    def move_of(self, action: SupportsIndex, seat: int | None = None) -> str:
        """The notation of an action, for a seat or else for the agent in turn."""
        return self._actions_at(seat).move_of(action)

    def render(self) -> str | None:
        """Shows the whole table, every hand included."""
        if self.render_mode == "ansi":
            return str(self.position)
        if self.render_mode == "human":
            print(self.position, end="\n\n")
        else:
            logger.warn('render() needs a render_mode, such as "ansi"')
        return None

    def close(self) -> None:
        """There is nothing to release."""

    if not TYPE_CHECKING:  # a type checker would take this to allow any attribute

        def __getattr__(self, name: str) -> Any:
            if name in _SET_BY_RESET:
                raise AttributeError(f"there is no {name} before reset() is called")
            return object.__getattribute__(self, name)

    def _deal(self, seed: int | None) -> Game | Deal:
        game = Game.new(self._setup.rules, self._names, seed)
        if self._contract is None:
            return game
        return Deal.new(game.rules, game.deal.dealt, game.deal.declarer, self._contract)

    def _hand_over(self) -> None:
        turn = self.position.turn
        if turn is None:
            self.terminations = dict.fromkeys(self.agents, True)
        self.agent_selection = self.possible_agents[turn or 0]
        if self.render_mode == "human":
            self.render()

    def _encode(self, seat: int, view: View) -> Observation:
        mask, numbers = np.zeros(self._action_count, np.int8), self._actions[seat].numbers
        for move in view.legal_moves:
            mask[numbers[move]] = 1
        return {"observation": self._observers[seat].observe(view), "action_mask": mask}

    def _actions_at(self, seat: int | None) -> Actions:
        if seat is None:
            seat = self._seats[self.agent_selection]
        return self._actions[Field(seat, "seat", SetupError).integer(0, len(self._actions) - 1)]

    def _new_observation_space(self) -> spaces.Space[Any]:
        mask = spaces.Box(0, 1, (self._action_count,), np.int8)
        return spaces.Dict({"observation": _box(self._frame.parts), "action_mask": mask})


def _box(parts: dict[str, Part]) -> spaces.Box:
    sizes = [part.span.stop - part.start for part in parts.values()]
    low = np.repeat([part.low for part in parts.values()], sizes).astype(np.float32)
    high = np.repeat([part.high for part in parts.values()], sizes).astype(np.float32)
    return spaces.Box(low, high)


def _split(vector: NDArray[Any], parts: dict[str, Part]) -> dict[str, NDArray[Any]]:
    return {
        name: vector[..., part.span].reshape(*vector.shape[:-1], *part.shape)
        for name, part in parts.items()
    }


def _deal_ended(before: Game | Deal, after: Game | Deal) -> Deal | None:
    if isinstance(after, Deal):
        return after if after.is_over else None
    assert isinstance(before, Game)
    is_new = len(after.finished_deals) > len(before.finished_deals)
    return after.finished_deals[-1] if is_new else None
