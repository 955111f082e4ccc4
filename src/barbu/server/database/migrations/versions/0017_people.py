"""Stores who is who once: players, devices, sittings and grants, in place of copied hashes.

Each old hash lives on as an id. That of a player's first cookie names the player, and that of a
token names the person whom the token stands for.
"""

import secrets
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import chain
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

Row = dict[str, Any]
_ROOMS_AT_ONCE = 500  # all of them could fill the memory
_WEEK = 7 * 24 * 3600
_OF_A_PLAYER = ("entries", "house_rules", "mistakes", "review_turns")


def upgrade() -> None:
    db = op.get_bind()
    old = _Old(db)
    _change_tables()
    found = sa.MetaData()
    found.reflect(db)
    for name, rows in old.new_rows().items():
        if rows:
            db.execute(found.tables[name].insert(), rows)
    _point_at_players(db, found, old)


def _is_text(value: object) -> bool:
    return isinstance(value, str) and value.isprintable() and value != ""


class _Old:
    """All that is read before the tables change. A damaged value counts as missing."""

    def __init__(self, db: sa.Connection) -> None:
        found, self.now = sa.MetaData(), time.time()
        found.reflect(db)

        def read(name: str, *columns: str) -> list[Row]:
            table = found.tables[name]
            query = sa.select(*table.c[columns]) if columns else table.select()
            for key in table.foreign_keys:  # a host may have deleted its parent by hand
                query = query.where(key.parent.in_(sa.select(key.column)))
            return [self._sound(row) for row in db.execute(query).mappings()]

        self.members = read("members")
        self.pens = [row for row in read("pens") if row["token_hash"]]
        self.credentials = [row for row in read("credentials") if row["secret_hash"]]
        self.clubs = read("clubs", "id", "invitations")
        self.copies = {row["id"] for row in read("pads", "id", "origin") if row["origin"]}
        self.known = {row["device_hash"] for row in read("players", "device_hash")}
        # The seat of a deleted player had a hash of no token, and no ticket.
        self.sittings = [
            row
            for row in read(
                "seats", "table_id", "seat", "name", "token_hash", "device_hash", "ticket"
            )
            if row["token_hash"] and (row["ticket"] or not str(row["name"]).startswith("?"))
        ]
        self.passed_round: set[str] = set()
        self._name_people_in_rooms(db, found.tables["tables"])
        self.holders = [r for r in (*self.members, *self.sittings, *self.pens) if r["token_hash"]]
        others = (read(name, "device_hash") for name in (*_OF_A_PLAYER, "subscriptions"))
        rows = chain(self.holders, self.members, self.credentials, *others)
        self.first_cookies = (self.known | {row["device_hash"] for row in rows}) - {None}
        self.owners = self._owners()

    def _sound(self, row: Mapping[Any, Any]) -> Row:
        sound = dict(row)
        for key, value in row.items():
            if key.endswith("_hash") or key in ("ticket", "made_by"):
                sound[key] = value if _is_text(value) else None
            elif key in ("created_at", "seen_at", "link_until") and not isinstance(value, float):
                sound[key] = self.now
        return sound

    def _name_people_in_rooms(self, db: sa.Connection, tables: sa.Table) -> None:
        """Takes the guests' secrets out of the rooms, and says whose each line of the chat is."""
        speakers = {(r["table_id"], r["seat"], r["name"]): r["token_hash"] for r in self.sittings}
        ids = db.scalars(sa.select(tables.c.id)).all()
        some = (ids[n : n + _ROOMS_AT_ONCE] for n in range(0, len(ids), _ROOMS_AT_ONCE))
        rooms = sa.select(*tables.c["id", "company"])
        found = (db.execute(rooms.where(tables.c.id.in_(each))).all() for each in some)
        keep = tables.update().filter_by(id=sa.bindparam("own"))
        for table_id, room in chain.from_iterable(found):
            with suppress(AttributeError, LookupError, TypeError):  # a damaged room stays so
                guests = {guest["id"]: guest for guest in room.get("guests", ())}
                for line in room.get("chat", ()):
                    seated = speakers.get((table_id, line["seat"], line["name"]))
                    line["person"] = guests.get(line.get("guest"), {}).get("token_hash", seated)
                for guest in guests.values():
                    own = {key: guest.pop(key) for key in ("token_hash", "device_hash", "ticket")}
                    guest["person"] = own["token_hash"]
                    if _is_text(guest["person"]):
                        self.sittings.append(self._sound(own) | {"table_id": table_id})
                if room.get("is_passed_round"):
                    self.passed_round.add(table_id)
                if guests or room.get("chat"):
                    db.execute(keep, {"own": table_id, "company": room})

    def _owners(self) -> dict[str, str]:
        """Finds each token's player. One that no row names gets a new player, with no device."""
        owners = {
            r["token_hash"]: r["device_hash"] for r in reversed(self.holders) if r["device_hash"]
        }
        listed = {r["table_id"]: r["device_hash"] for r in self.sittings if r["device_hash"]}
        for row in self.sittings:
            if row["table_id"] in self.passed_round and row["table_id"] in listed:
                owners.setdefault(row["token_hash"], listed[row["table_id"]])
        return {row["token_hash"]: secrets.token_hex(16) for row in self.holders} | owners

    def new_rows(self) -> dict[str, list[Row]]:
        """Gives the rows to insert, by table, with parents first."""
        everybody = self.first_cookies | set(self.owners.values())
        sittings = {(row["table_id"], row["token_hash"]): row for row in self.sittings}
        nameless = (
            r for r in self.holders if self.owners[r["token_hash"]] not in self.first_cookies
        )
        return {
            "players": [
                {"id": each, "settings": {}, "seen_at": self.now} for each in everybody - self.known
            ],
            "devices": list(self._devices()),
            "grants": list({each["hash"]: each for each in self._grants()}.values()),
            "older_tickets": [
                {"hash": hashed, "ticket": ticket}
                for hashed, ticket in {r["token_hash"]: r["ticket"] for r in nameless}.items()
                if ticket
            ],
            "sittings": [self._held(row, "table_id") for row in sittings.values()],
            "pens": [
                self._held(row, "pad_id", "is_keeper")
                | {"can_write": row["pad_id"] not in self.copies}
                for row in self.pens
            ],
        }

    def _devices(self) -> Iterable[Row]:
        blank = {"ended": None, "name": "", "recovery": None, "created_at": self.now}
        stored = {row["secret_hash"] for row in self.credentials}
        for each in self.first_cookies - stored:
            own = {"hash": each, "player": each, "id": secrets.token_hex(7), "seen_at": self.now}
            yield blank | own | {"has_older_tokens": True}
        for row in self.credentials:
            if (kind := row["kind"]) not in ("code", "recovery"):
                is_present = kind == "device" and row["device_hash"]
                yield {key: row[key] for key in ("id", "created_at", "seen_at")} | {
                    "hash": row["secret_hash"],
                    "player": row["device_hash"],
                    "ended": None if is_present else "deleted" if kind == "deleted" else "cut_off",
                    "name": row["name"],
                    "recovery": row["made_by"],
                    "has_older_tokens": row["secret_hash"] == row["device_hash"],
                }

    def _grants(self) -> Iterable[Row]:
        def grant(hashed: str, kind: str, subject: str = "", **known: object) -> Row:
            unknown = {"player": None, "device": None, "edition": 0, "created_at": self.now}
            return unknown | known | {"hash": hashed, "kind": kind, "subject": subject}

        for hashed, player in self.owners.items():
            yield grant(hashed, "token", hashed, player=player)
        for row in self.credentials:
            if row["kind"] in ("code", "recovery") and row["device_hash"]:
                giver = {"player": row["device_hash"], "device": row["made_by"]}
                yield grant(row["secret_hash"], row["kind"], created_at=row["created_at"], **giver)
        for row in self.members:
            if row["link_hash"]:
                yield grant(
                    row["link_hash"], "personal", row["id"], created_at=row["link_until"] - _WEEK
                )
        for club in self.clubs:
            hashes = club["invitations"] if isinstance(club["invitations"], list) else ()
            yield from (grant(each, "invitation", club["id"]) for each in filter(_is_text, hashes))

    def _held(self, row: Row, *kept: str) -> Row:
        player = self.owners[row["token_hash"]]
        own = {"person": row["token_hash"], "player": player}
        return own | {"is_listed": row["device_hash"] == player} | {key: row[key] for key in kept}


def _player(name: str = "player", **options: Any) -> sa.Column[str]:
    key = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column(name, sa.String, key, index=True, **options)


def _required(name: str, kind: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, **options)


def _change_tables() -> None:
    for name in ("credentials", "pens"):
        op.drop_table(name)
    for index in ("seats_device_hash", "seats_token_hash", "members_device_hash"):
        op.drop_index(f"ix_{index}")
    for index in ("subscriptions_device_hash", "entries_device_hash"):
        op.drop_index(f"ix_{index}")
    for table, columns in {
        "tables": ["has_guests"],
        "seats": ["device_hash", "ticket"],
        "clubs": ["salt", "invitations"],
        "members": ["ticket", "link_hash", "link_until"],
        "subscriptions": ["device_hash"],
        "turn_notices": ["device_hash"],
    }.items():
        for column in columns:
            op.drop_column(table, column)
    for table, old, new in (
        ("players", "device_hash", "id"),
        *((each, "token_hash", "person") for each in ("seats", "members")),
        *((each, "device_hash", "player") for each in ("members", *_OF_A_PLAYER)),
        *((each, "cookie_hash", "device") for each in ("subscriptions", "turn_notices")),
    ):
        op.alter_column(table, old, new_column_name=new)
    op.add_column(
        "players", _required("is_deleted", sa.Boolean, server_default=sa.false(), index=True)
    )
    op.add_column("clubs", _required("edition", sa.Integer, server_default="0"))
    op.add_column("members", _required("barred_at", sa.Integer, server_default="0"))
    op.create_table(
        "devices",
        sa.Column("hash", sa.String, primary_key=True),
        _player(),
        sa.Column("ended", sa.String),
        _required("id", sa.String),
        _required("name", sa.String),
        sa.Column("recovery", sa.String),
        _required("created_at", sa.Float),
        _required("seen_at", sa.Float),
        _required("has_older_tokens", sa.Boolean),
    )
    op.create_table(
        "grants",
        sa.Column("hash", sa.String, primary_key=True),
        _required("kind", sa.String),
        _player(),
        sa.Column("device", sa.String),
        _required("subject", sa.String, index=True),
        _required("edition", sa.Integer),
        _required("created_at", sa.Float),
    )
    op.create_table(
        "older_tickets",
        sa.Column(
            "hash", sa.String, sa.ForeignKey("grants.hash", ondelete="CASCADE"), primary_key=True
        ),
        _required("ticket", sa.String),
    )
    op.create_table(
        "sittings",
        sa.Column("table_id", sa.String, sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("person", sa.String, primary_key=True, index=True),
        _player(nullable=False),
        _required("is_listed", sa.Boolean),
        sa.Column("left_seat", sa.Integer),
    )
    op.create_table(
        "pens",
        sa.Column("pad_id", sa.String, sa.ForeignKey("pads.id"), primary_key=True),
        sa.Column("person", sa.String, primary_key=True, index=True),
        _player(nullable=False),
        *(_required(name, sa.Boolean) for name in ("is_keeper", "is_listed", "can_write")),
        _player("sponsor"),
    )


def _point_at_players(db: sa.Connection, found: sa.MetaData, old: _Old) -> None:
    """Fills in the tables that stay, and then ties their rows to players and devices."""
    members, devices = found.tables["members"], found.tables["devices"]
    for row in old.members:
        own = members.update().filter_by(club_id=row["club_id"], id=row["id"])
        db.execute(own.values(player=old.owners.get(row["token_hash"], row["device_hash"])))
    for name in ("subscriptions", "turn_notices"):
        _tie(db, found.tables[name].c.device, devices.c.hash)
    for name in ("members", *_OF_A_PLAYER):
        _tie(db, found.tables[name].c.player, found.tables["players"].c.id)
    for table, column in (("members", "person"), ("members", "player"), ("entries", "player")):
        op.create_index(f"ix_{table}_{column}", table, [column])
    ended = sa.select(devices.c.hash).where(devices.c.player.is_(None))
    for rows in (found.tables[name] for name in ("subscriptions", "turn_notices")):
        db.execute(rows.delete().where(rows.c.device.in_(ended)))


def _tie(db: sa.Connection, column: sa.Column[str], key: sa.Column[str]) -> None:
    """Makes a foreign key. SQLite then checks all the table's, so rows with no parent must go."""
    table, name = column.table, f"{column.table.name}_{column.name}_fkey"
    for own, parent in [
        (column, key),
        *((each.parent, each.column) for each in table.foreign_keys),
    ]:
        db.execute(table.delete().where(own.is_not(None), ~sa.exists().where(parent == own)))
    with op.batch_alter_table(table.name) as batch:
        batch.create_foreign_key(
            name, key.table.name, [column.name], [key.name], ondelete="CASCADE"
        )
