"""Lets the options of a command come from the environment."""

from __future__ import annotations

from typing import Any

from typer.core import TyperCommand


class WithEnvironment(TyperCommand):
    """Reads `--keep-days` from BARBU_KEEP_DAYS, and so on for every option.

    Typer's `auto_envvar_prefix` would do nearly this, but its errors never name the variable.
    """

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        for option in self.params:
            option.envvar = "BARBU_" + option.opts[0].lstrip("-").replace("-", "_").upper()
