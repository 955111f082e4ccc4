"""The Gymnasium environment: one agent, with bots in the other seats."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from barbu.bots.levels import Bot, make
from barbu.bots.match import Entrant, ask, one_a_seat
from barbu.engine.view import View
from barbu.errors import IllegalMove, SetupError, quoted
from barbu.rl.environment import RENDER_MODES, BarbuEnv, Observation
from barbu.rules.fields import Field
from barbu.rules.loading import RulesSource

_AGENT = "player_0"
_MOST_REDEALS = 1000


class SingleAgentEnv(gymnasium.Env[Observation, SupportsIndex]):
    """The environment that `barbu.rl.gym_env` makes. The agent sits in seat 0 of `table`."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: RulesSource,
        players: int | None,
        against: str | Bot | Sequence[str | Bot],
        contract: str | None,
        on_illegal: str,
        render_mode: str | None = None,
    ) -> None:
        self.table = BarbuEnv(rules, players, contract, render_mode)
        self.render_mode = self.table.render_mode
        self.observation_space = self.table.observation_space(_AGENT)
        self.action_space = self.table.action_space(_AGENT)
        self._on_illegal = Field(on_illegal, "on_illegal", SetupError).choice(("random", "raise"))
        is_one = isinstance(against, str) or not isinstance(against, Sequence)
        rivals: Any = [against] if is_one else against
        self._against = one_a_seat(rivals, len(self.table.possible_agents) - 1)
        self._rivals = [_entrant(each, 0) for each in self._against]  # refuses a bad name now
        self._unpaid = 0.0
        # With this, `gymnasium.make` and `make_vec` build more of the same.
        arguments = {"rules": rules, "players": players, "against": against, "contract": contract}
        arguments |= {"on_illegal": on_illegal, "render_mode": render_mode}
        self.spec = EnvSpec("Barbu-v0", f"{__name__}:{type(self).__name__}", kwargs=arguments)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts an episode. A seed deals as for `Game.new`, and fixes bots and later episodes."""
        super().reset(seed=seed)
        self._rivals = [_entrant(each, self._new_seed()) for each in self._against]
        for attempt in range(_MOST_REDEALS):  # a layout can end before the agent's first turn
            self._begin(None if attempt else seed)
            if not self.table.position.is_over:
                return self.table.observe(_AGENT), {}
        raise SetupError("setup.never_in_turn", count=_MOST_REDEALS)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        legal, move = self.view().legal_moves, self.table.move_of(action, 0)
        if not legal:
            raise IllegalMove("move.game_over")
        is_illegal = move not in legal
        if is_illegal and self._on_illegal == "random":
            move = legal[self.np_random.integers(len(legal))]
        self._play(move)
        self._let_rivals_play()
        reward, self._unpaid = self._unpaid, 0.0
        info = {"illegal_action": is_illegal}
        return self.table.observe(_AGENT), reward, self.table.position.is_over, False, info

    def view(self) -> View:
        """What the agent may know, as a bot takes it."""
        if not hasattr(self.table, "position"):
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self.table.view(_AGENT)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib's `MaskablePPO` asks for."""
        return self.table.encode(self.view())["action_mask"].astype(bool)

    def render(self) -> Any:
        """Shows the whole table, every hand included."""
        return self.table.render()

    def _new_seed(self) -> int:
        return int(self.np_random.integers(2**62))

    def _begin(self, seed: int | None) -> None:
        self.table.reset(self._new_seed() if seed is None else seed)
        self._unpaid = 0.0
        self._let_rivals_play()

    def _let_rivals_play(self) -> None:
        while seat := self.table.position.turn:  # until seat 0, or the end
            self._play(ask(self._rivals[seat - 1], self.table.position.view(seat)))

    def _play(self, move: str) -> None:
        self.table.step(self.table.action_of(move))
        self._unpaid += self.table.rewards[_AGENT]


def _entrant(rival: str | Bot, seed: int) -> Entrant:
    if isinstance(rival, str):
        return Entrant(rival, make(rival, seed), seed)
    if isinstance(rival, type) or not callable(getattr(rival, "choose", None)):
        raise SetupError("bot.not_a_bot", value=quoted(rival)).at("where.key", key="against")
    return Entrant(type(rival).__name__, rival)
