"""Stores who is who once: players, devices, sittings and grants, in place of copied hashes.

Each old hash lives on as an id. That of a player's first cookie names the player, and that of a
token names the person whom the token stands for.
"""

import secrets
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

Row = dict[str, Any]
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


class _Old:
    """All that is read before the tables change."""

    def __init__(self, db: sa.Connection) -> None:
        found, self.now = sa.MetaData(), time.time()

        def read(name: str, *columns: str) -> list[Row]:
            table = sa.Table(name, found, autoload_with=db)
            query = sa.select(*table.c[columns]) if columns else table.select()
            return [dict(row) for row in db.execute(query).mappings()]

        self.pens, self.members = read("pens"), read("members")
        self.credentials = read("credentials")
        self.clubs = read("clubs", "id", "invitations")
        self.copies = {row["id"] for row in read("pads", "id", "origin") if row["origin"]}
        self.known = {row["device_hash"] for row in read("players", "device_hash")}
        self.rooms = {row["id"]: row["company"] for row in read("tables", "id", "company")}
        # The seat of a deleted player had a hash of no token, and no ticket.
        self.sittings = [
            row
            for row in read(
                "seats", "table_id", "seat", "name", "token_hash", "device_hash", "ticket"
            )
            if row["token_hash"] and (row["ticket"] or not str(row["name"]).startswith("?"))
        ]
        self.changed_rooms = self._name_people_in_rooms()
        others = (read(name, "device_hash") for name in (*_OF_A_PLAYER, "subscriptions"))
        rows = [
            *self.holders,
            *self.members,
            *self.credentials,
            *(row for each in others for row in each),
        ]
        self.first_cookies = (self.known | {row["device_hash"] for row in rows}) - {None, ""}
        self.owners = self._owners()

    @property
    def holders(self) -> list[Row]:
        return [row for row in (*self.members, *self.sittings, *self.pens) if row["token_hash"]]

    def _name_people_in_rooms(self) -> dict[str, Row]:
        """Takes the guests' secrets out of the rooms, and says whose each line of the chat is."""
        speakers = {(r["table_id"], r["seat"], r["name"]): r["token_hash"] for r in self.sittings}
        changed = {}
        for table_id, room in self.rooms.items():
            with suppress(AttributeError, LookupError, TypeError):  # a damaged room stays so
                guests = {guest["id"]: guest for guest in room.get("guests", ())}
                for line in room.get("chat", ()):
                    seated = speakers.get((table_id, line["seat"], line["name"]))
                    line["person"] = guests.get(line.get("guest"), {}).get("token_hash", seated)
                for guest in guests.values():
                    own = {key: guest.pop(key) for key in ("token_hash", "device_hash", "ticket")}
                    guest["person"] = own["token_hash"]
                    if all(isinstance(each, str | None) for each in own.values()):
                        self.sittings.append(own | {"table_id": table_id})
                if guests or room.get("chat"):
                    changed[table_id] = room
        return changed

    def _owners(self) -> dict[str, str]:
        """Finds each token's player. One that no row names gets a new player, with no device."""
        owners = {
            r["token_hash"]: r["device_hash"] for r in reversed(self.holders) if r["device_hash"]
        }
        listed = {r["table_id"]: r["device_hash"] for r in self.sittings if r["device_hash"]}
        for row in self.sittings:
            room = self.rooms[row["table_id"]]
            if isinstance(room, dict) and room.get("is_passed_round") and row["table_id"] in listed:
                owners.setdefault(row["token_hash"], listed[row["table_id"]])
        return {row["token_hash"]: secrets.token_hex(16) for row in self.holders} | owners

    def player_of(self, row: Row) -> str | None:
        found: str | None = row["device_hash"] or self.owners.get(row["token_hash"])
        return found

    def new_rows(self) -> dict[str, list[Row]]:
        """Gives the rows to insert, by table, with parents first."""
        everybody = self.first_cookies | set(self.owners.values())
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
            "sittings": list({(r["table_id"], r["person"]): r for r in self._sittings()}.values()),
            "pens": list(self._pens()),
        }

    def _devices(self) -> Iterable[Row]:
        blank = {"ended": None, "name": "", "recovery": None, "created_at": self.now}
        stored = {row["secret_hash"] for row in self.credentials}
        for each in self.first_cookies - stored:
            own = {"hash": each, "player": each, "id": secrets.token_hex(7), "seen_at": self.now}
            yield blank | own | {"has_older_tokens": True}
        for row in self.credentials:
            if (kind := row["kind"]) not in ("code", "recovery"):
                yield {key: row[key] for key in ("id", "created_at", "seen_at")} | {
                    "hash": row["secret_hash"],
                    "player": row["device_hash"] or None,
                    "ended": None if kind == "device" else kind,
                    "name": row["name"],
                    "recovery": row["made_by"] or None,
                    "has_older_tokens": row["secret_hash"] == row["device_hash"],
                }

    def _grants(self) -> Iterable[Row]:
        def grant(hashed: str, kind: str, subject: str = "", **known: object) -> Row:
            unknown = {"player": None, "device": None, "edition": 0, "created_at": self.now}
            return unknown | known | {"hash": hashed, "kind": kind, "subject": subject}

        for hashed, player in self.owners.items():
            yield grant(hashed, "token", hashed, player=player)
        for row in self.credentials:
            if row["kind"] in ("code", "recovery"):
                giver = {"player": row["device_hash"], "device": row["made_by"]}
                yield grant(row["secret_hash"], row["kind"], created_at=row["created_at"], **giver)
        for row in self.members:
            if row["link_hash"]:
                yield grant(
                    row["link_hash"], "personal", row["id"], created_at=row["link_until"] - _WEEK
                )
        for club in self.clubs:
            for hashed in club["invitations"] if isinstance(club["invitations"], list) else ():
                yield grant(str(hashed), "invitation", club["id"])

    def _sittings(self) -> Iterable[Row]:
        for row in self.sittings:
            own = {"person": row["token_hash"], "player": self.player_of(row)}
            is_listed = bool(row["device_hash"])
            yield own | {"table_id": row["table_id"], "is_listed": is_listed}

    def _pens(self) -> Iterable[Row]:
        for row in self.pens:
            own = {"person": row["token_hash"], "player": self.player_of(row)}
            facts = {"is_listed": bool(row["device_hash"]), "is_keeper": row["is_keeper"]}
            yield (
                own
                | facts
                | {"pad_id": row["pad_id"], "can_write": row["pad_id"] not in self.copies}
            )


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
    tables, members, devices = (found.tables[name] for name in ("tables", "members", "devices"))
    for table_id, room in old.changed_rooms.items():
        db.execute(tables.update().filter_by(id=table_id).values(company=room))
    for row in old.members:
        own = members.update().filter_by(club_id=row["club_id"], id=row["id"])
        db.execute(own.values(player=old.player_of(row)))
    present = sa.select(devices.c.hash).where(devices.c.player.is_not(None))
    for name in ("subscriptions", "turn_notices"):
        db.execute(found.tables[name].delete().where(found.tables[name].c.device.not_in(present)))
        _tie(name, "device", "devices", "hash")
    for name in ("members", *_OF_A_PLAYER):
        _tie(name, "player", "players", "id")
    for table, column in (("members", "person"), ("members", "player"), ("entries", "player")):
        op.create_index(f"ix_{table}_{column}", table, [column])


def _tie(table: str, column: str, parent: str, key: str) -> None:
    with op.batch_alter_table(table) as batch:
        batch.create_foreign_key(
            f"{table}_{column}_fkey", parent, [column], [key], ondelete="CASCADE"
        )
