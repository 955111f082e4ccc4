"""Which revision a database has, and the migrations that lead from one to the next."""

from __future__ import annotations

import re
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from barbu.refusals import StorageError
from barbu.service.sql.database import _STAMP

_MIGRATIONS = Path(__file__).with_name("migrations")


def revision_of(db: Connection) -> str | None:
    """Gives the database's revision, or None if it is empty. Refuses a foreign or newer one."""
    names = inspect(db).get_table_names()
    if not names:
        return None
    revision = str(db.scalar(_STAMP)) if "alembic_version" in names else ""
    if not re.fullmatch(r"\d{4}", revision):
        raise StorageError("storage.not_ours")
    if not any(_MIGRATIONS.glob(f"versions/{revision}_*.py")):
        raise StorageError("storage.newer")
    return revision


def take_all_the_time(db: Connection) -> None:
    """Lifts PostgreSQL's timeouts, for a transaction that no player is waiting for."""
    for name in ("lock_timeout", "idle_in_transaction_session_timeout"):
        db.execute(text(f"SET LOCAL {name} = 0"))


def migrate(db: Connection, revision: str) -> None:
    # Alembic takes a fifth of a second to import, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
