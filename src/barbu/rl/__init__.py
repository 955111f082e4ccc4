"""Barbu for reinforcement learning (docs/rl.md). PettingZoo is loaded by the first `env()`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from barbu.rules.loading import RulesSource

if TYPE_CHECKING:
    from barbu.rl.environment import BarbuEnv

__all__ = ["env"]

_EXTRA = ("gymnasium", "pettingzoo")
_ADVICE = 'barbu.rl needs the rl extra, barbu[rl]; in Barbu’s folder, run: pip install ".[rl]"'


def env(
    rules: RulesSource = "dujardin",
    players: int | None = None,
    *,
    contract: str | None = None,
    render_mode: str | None = None,
) -> BarbuEnv:
    """A PettingZoo AEC environment. An episode is a whole game, or one deal of `contract`."""
    try:
        from barbu.rl.environment import BarbuEnv
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in _EXTRA:
            raise
        raise ModuleNotFoundError(_ADVICE, name=error.name) from error
    return BarbuEnv(rules, players, contract, render_mode)
