"""Lets the options of a command come from the environment."""

from __future__ import annotations

import difflib
import os
from typing import Any

import typer
from typer.core import TyperCommand


class WithEnvironment(TyperCommand):
    """Reads `--keep-days` from BARBU_KEEP_DAYS, and so on for every option.

    Typer's `auto_envvar_prefix` would do nearly this, but its errors never name the variable.
    """

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        for option in self.params:
            option.envvar = "BARBU_" + option.opts[0].lstrip("-").replace("-", "_").upper()


def misspelt_variables(context: typer.Context) -> dict[str, str]:
    """Gives those that nearly name an option, each with the one that was probably meant.

    Any others are let be, since the Compose file and Kubernetes have their own that begin alike.
    """
    known = [str(option.envvar).removeprefix("BARBU_") for option in context.command.params]
    return {
        name: f"BARBU_{meant}"
        for name in os.environ
        if name.upper().startswith("BARBU_") and name.removeprefix("BARBU_") not in known
        for meant in difflib.get_close_matches(name.upper().removeprefix("BARBU_"), known, 1, 0.8)
    }
