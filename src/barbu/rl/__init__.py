"""Barbu for reinforcement learning (docs/develop/rl.md). Importing it registers `Barbu-v0`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Literal

from barbu.bots import Bot
from barbu.rules.loading import RulesSource

if TYPE_CHECKING:
    from barbu.rl.environment import BarbuEnv
    from barbu.rl.single_agent import SingleAgentEnv

__all__ = ["env", "gym_env"]

_GYM_ID = "Barbu-v0"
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
    with _naming_the_extra():
        from barbu.rl.environment import BarbuEnv
    return BarbuEnv(rules, players, contract, render_mode)


def gym_env(
    rules: RulesSource = "dujardin",
    players: int | None = None,
    *,
    against: str | Bot | Sequence[str | Bot] = "casual",
    contract: str | None = None,
    on_illegal: Literal["random", "raise"] = "random",
    render_mode: str | None = None,
) -> SingleAgentEnv:
    """A Gymnasium environment for seat 0, against one bot in all the other seats or one each."""
    with _naming_the_extra():
        from barbu.rl.single_agent import SingleAgentEnv
    return SingleAgentEnv(rules, players, against, contract, on_illegal, render_mode)


@contextmanager
def _naming_the_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in _EXTRA:
            raise
        raise ModuleNotFoundError(_ADVICE, name=error.name) from error


def _register() -> None:
    """Without the extra there is nothing to register with, and `gym_env` says what is missing."""
    with suppress(ImportError):
        import gymnasium

        if _GYM_ID not in gymnasium.registry:
            gymnasium.register(_GYM_ID, f"{__name__}:{gym_env.__name__}")


_register()
