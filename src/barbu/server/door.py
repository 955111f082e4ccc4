"""A server that is closed by a password. Whoever has given it, or a link's key, gets a cookie."""

from __future__ import annotations

from sqlalchemy import Column, Connection, Integer, String, Table, select

from barbu.engine.players import name_key
from barbu.errors import BarbuError
from barbu.service import tokens
from barbu.service.sql.database import Database
from barbu.service.sql.schema import metadata
from barbu.service.sql.statements import insert_if_new

ENTRY_COOKIE = "barbu_entry"
PASSWORD_LENGTH = 200
_KEY_LENGTH = 22  # 132 bits

# One row, which the processes share. Without it, a key could be made from a guess at the password.
door = Table(
    "door",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("secret", String, nullable=False),
)


def check_password(password: str | None) -> None:
    """Refuses one that nobody could type. An empty one would even leave the server open."""
    if password is not None and not 0 < len(password.strip()) <= PASSWORD_LENGTH:
        raise BarbuError("serve.bad_password", most=PASSWORD_LENGTH)


class Door:
    def __init__(self, database: Database, password: str | None) -> None:
        self.key: str | None = None  # what links and cookies carry in place of the password
        if password:
            with database.writing() as db:
                self._secret = _secret(db)
            self.key = self._key_of(password)

    def has_key(self, given: str | None) -> bool:
        hashed = tokens.fingerprint  # so that the time taken tells nothing of the key
        return self.key is None or hashed(given or "") == hashed(self.key)

    def opens_to(self, typed: str) -> bool:
        """Says whether this is the password, or the key."""
        return self.has_key(typed) or self.has_key(self._key_of(typed))

    def _key_of(self, password: str) -> str:
        """A phone's keyboard may add a capital or a space, so neither counts."""
        return tokens.derived(self._secret, name_key(password.strip()))[:_KEY_LENGTH]


def _secret(db: Connection) -> str:
    db.execute(insert_if_new(db, door), {"id": 0, "secret": tokens.new_secret()})
    return str(db.scalar(select(door.c.secret)))
