"""Consistent copies of a database in use. A backup of either kind is one SQLite file."""

from __future__ import annotations

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import (
    Connection,
    MetaData,
    NullPool,
    Table,
    create_engine,
    func,
    insert,
    inspect,
    select,
)
from sqlalchemy.exc import DataError, IntegrityError, ProgrammingError

from barbu.errors import printable
from barbu.refusals import StorageError
from barbu.server.database.engines import engine_for, sqlite_path
from barbu.server.database.opening import (
    migrate,
    open_database,
    opening,
    revision_of,
    take_all_the_time,
)
from barbu.server.database.privacy import create_privately
from barbu.service.sql.database import Database, reason_for

_NOT_COPIED = ("alembic_version", "clock", "presence")
_ROWS_AT_ONCE = 2000
_NOT_ALLOWED = "42501"  # PostgreSQL's insufficient_privilege


def back_up(location: str, file: Path) -> int:
    """Copies a database of any revision, leaving it as it is. Returns the number of games."""
    shown = printable(str(file))
    if file.exists():
        raise StorageError("storage.file_exists").at("where.file", path=shown)
    try:
        with tempfile.TemporaryDirectory(dir=file.parent) as folder:
            draft = Path(folder, "backup")
            count = _snapshot(location, draft)
            with closing(sqlite3.connect(draft)) as copy:
                copy.execute("PRAGMA journal_mode=DELETE")  # whole in one file
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(file)
    except (OSError, sqlite3.Error) as error:
        refusal = StorageError("file.unwritable", reason=reason_for(error))
        raise refusal.at("where.file", path=shown) from None
    return count


def restore(file: Path, location: str) -> int:
    """Copies a backup into an empty database. Returns the number of games."""
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "backup")  # the backup itself is never migrated
        count = _snapshot(str(file), draft)
        try:
            source = open_database(str(draft))
        except StorageError as error:
            error.where = ()
            raise error.at("where.file", path=printable(str(file))) from None
        with (
            closing(source),
            closing(open_database(location)) as target,
            opening(location),
            source.reading() as old,
            target.writing() as new,
        ):
            if any(new.execute(table.select().limit(1)).first() for table in _copied(new)):
                raise StorageError("storage.not_empty")
            try:
                _copy(old, new)
            except (DataError, IntegrityError, ProgrammingError) as error:
                # SQLite holds any value in any column, and PostgreSQL does not.
                if getattr(error.orig, "sqlstate", None) == _NOT_ALLOWED:
                    raise
                refusal = StorageError("storage.damaged", reason=reason_for(error))
                raise refusal.at("where.file", path=printable(str(file))) from None
    return count


def _snapshot(location: str, file: Path) -> int:
    with opening(location):
        path = sqlite_path(location)
        if path and not path.is_file():
            raise StorageError("file.missing")
        create_privately(file)
        if path:
            with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(file)) as copy:
                source.backup(copy)
        with closing(Database(engine_for(str(file)))) as target, target.writing() as new:
            if not path:
                with (
                    closing(Database(engine_for(location))) as origin,
                    origin.engine.connect() as old,
                ):
                    old.execution_options(isolation_level="REPEATABLE READ")
                    take_all_the_time(old)
                    migrate(new, _revision(old))
                    _require_columns(old, new)
                    _copy(old, new)
            _require_whole(new)
            games = [table for table in _copied(new) if table.name in ("tables", "pads")]
            return sum(new.scalar(select(func.count()).select_from(each)) or 0 for each in games)


def _require_whole(copy: Connection) -> None:
    """Checks the database's structure only, so that one damaged game stops no backup."""
    verdict = str(copy.exec_driver_sql("PRAGMA integrity_check(1)").scalar())
    if verdict != "ok":
        raise StorageError("storage.damaged", reason=printable(verdict.splitlines()[-1]))
    with create_engine("sqlite://", poolclass=NullPool).begin() as model:
        migrate(model, _revision(copy))
        _require_columns(copy, model)
    if orphan := copy.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise StorageError("storage.damaged", reason=f"{orphan[0]} without {orphan[2]}")


def _require_columns(db: Connection, model: Connection) -> None:
    if missing := _columns(model) - _columns(db):
        raise StorageError("storage.damaged", reason=f"no {min(missing)}")


def _columns(db: Connection) -> set[str]:
    found = inspect(db).get_multi_columns().items()
    return {f"{table}.{column['name']}" for (_, table), columns in found for column in columns}


def _revision(db: Connection) -> str:
    revision = revision_of(db)
    if revision is None:
        raise StorageError("storage.nothing_to_copy")
    return revision


def _copied(db: Connection) -> list[Table]:
    """Lists the tables that a backup has, as this database defines them, parents first."""
    found = MetaData()
    found.reflect(db)
    return [table for table in found.sorted_tables if table.name not in _NOT_COPIED]


def _copy(old: Connection, new: Connection) -> None:
    targets = {table.name: table for table in _copied(new)}
    for table in _copied(old):
        if table.name in targets:
            rows = old.execute(table.select().execution_options(yield_per=_ROWS_AT_ONCE))
            for some in rows.mappings().partitions():
                new.execute(insert(targets[table.name]), [dict(row) for row in some])
