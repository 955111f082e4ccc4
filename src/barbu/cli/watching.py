"""The options of `barbu serve` for its log, its metrics and its backups."""

from __future__ import annotations

import json
import logging
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from barbu.errors import BarbuError
from barbu.locales import Translator

METRICS_PORT = 9732

logger = logging.getLogger("barbu.server")


def _option(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel="Log, metrics and backups", **settings)


LogLevel = Annotated[
    Literal["debug", "info", "warning", "error"] | None,
    _option(help="By default info, or warning when it opens a browser from a terminal."),
]
LogFormat = Annotated[Literal["text", "json"], _option(help="How the log is written.")]
Metrics = Annotated[bool, _option("--metrics", help="Serve Prometheus metrics, on their own port.")]
MetricsHost = Annotated[str, _option(metavar="HOST", help="The address that --metrics listens on.")]
MetricsPort = Annotated[int, _option(min=0, max=65535, help="The port that --metrics listens on.")]
Backups = Annotated[
    str | None, _option(metavar="FOLDER", help="Back the database up there, on a schedule.")
]
BackupHours = Annotated[float, _option(min=0.001, max=8784, help="From one backup to the next.")]
KeepBackups = Annotated[int, _option(min=1, help="How many scheduled backups are kept.")]
NoUpgradeBackup = Annotated[
    bool, _option("--no-upgrade-backup", help="Upgrade an older database without backing it up.")
]


def backup_folder(given: str) -> Path:
    return Path(given).expanduser().absolute()


@contextmanager
def logging_to_stderr(level: LogLevel, form: LogFormat, *, opens_browser: bool) -> Iterator[None]:
    """Keeps the log. What stops the server goes there too, unless it is a refusal in plain text."""
    from barbu.server.watching.log import keeping_log

    is_for_a_family = opens_browser and form == "text" and sys.stderr.isatty()
    with keeping_log(level or ("warning" if is_for_a_family else "info"), as_json=form == "json"):
        try:
            yield
        except (typer.Exit, typer.TyperException):
            raise
        except BarbuError as error:
            if form == "text":
                raise
            logger.error("Barbu cannot start: %s", error.describe())
            raise typer.Exit(1) from None
        except Exception:
            logger.exception("Barbu has stopped on a fault")
            raise typer.Exit(1) from None


def tell_of_misspellings(meant_by_name: Mapping[str, str]) -> None:
    for name, meant in meant_by_name.items():
        logger.warning("%s is not an option, and does nothing. Did you mean %s?", name, meant)


def tell_of_start(address: str, location: str, form: LogFormat, *, is_closed: bool) -> None:
    from barbu.server.database.engines import sqlite_path

    database = sqlite_path(location) or "PostgreSQL"  # a URL may hold a password
    door = "with a password" if is_closed else "with no password"
    logger.info("Barbu %s has started at %s, on %s, %s", version("barbu"), address, database, door)
    ready = Translator()("serve.ready", address=address)
    print(json.dumps({"message": ready, "url": address}) if form == "json" else ready, flush=True)
