"""Opens the database, and brings it up to date."""

from __future__ import annotations

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, text

from barbu.server.database.backup_folder import back_up_before_upgrade
from barbu.server.database.engines import engine_for, opening, sqlite_path
from barbu.server.database.privacy import make_private
from barbu.server.database.repair import repair_unfinished
from barbu.server.database.revisions import migrate, revision_of, take_all_the_time
from barbu.service.sql.database import Database

REVISION = "0023"  # the latest migration, to which the features' own tables must be equal
_MIGRATION_LOCK = 0xBA7B0
_MIGRATION_WAIT_SECONDS = 600  # on SQLite, for another process to finish its upgrade

logger = logging.getLogger("barbu.database")


def open_database(location: str, backups: Path | None = None, *, backs_up: bool = True) -> Database:
    """An older database is first backed up, into the folder `backups` if one is named."""
    with opening(location):
        database = Database(engine_for(location))
        try:
            with database.engine.begin() as db:
                revision = revision_of(db)
            if path := sqlite_path(location):
                make_private(path)
            if revision != REVISION:
                _upgrade(database.engine, location, backups, backs_up)
        except BaseException:
            database.close()
            raise
    return database


def _upgrade(engine: Engine, location: str, backups: Path | None, backs_up: bool) -> None:
    with _alone(engine) as db:
        revision = revision_of(db)
        if revision == REVISION:  # another process was first
            return
        if revision and backs_up:
            file = back_up_before_upgrade(location, revision, backups)
            # A warning, so that it shows in any command and to a family too.
            logger.warning("Upgrading the database. A backup of it as it was is in %s", file)
        if revision:
            logger.info("Migrating the database from revision %s to %s", revision, REVISION)
        began = time.monotonic()
        migrate(db, REVISION)
        if revision and revision < "0007":
            # After the last migration rather than in one, since it reads games with today's code.
            repair_unfinished(db)
    done = "Migrated the database to" if revision else "Created an empty database of"
    logger.info("%s revision %s in %.1f s", done, REVISION, time.monotonic() - began)


@contextmanager
def _alone(engine: Engine) -> Iterator[Connection]:
    """Opens a transaction that processes which start at once enter one at a time."""
    with engine.execution_options(writes=True, process="upgrade").connect() as db:
        if db.dialect.name == "sqlite":
            db.connection.cursor().execute(f"PRAGMA busy_timeout={_MIGRATION_WAIT_SECONDS}000")
        with db.begin():
            if db.dialect.name == "postgresql":
                take_all_the_time(db)
                db.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
            yield db
    engine.dispose()  # so that no move ever waits as long as that connection would
