"""The database as the latest migration leaves it. A test holds the two together."""

from __future__ import annotations

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
)

REVISION = "0015"

metadata = MetaData()

tables = Table(
    "tables",
    metadata,
    Column("id", String, primary_key=True),
    Column("rules", JSON, nullable=False),  # whole, so that no later preset changes the game
    Column("created_at", Float, nullable=False),
    # The score so far, so that a list of games need not replay them.
    Column("summary", JSON, nullable=False),
    Column("summary_at", Float, nullable=False),
    Column("is_over", Boolean, nullable=False),
    # With the seats and the code, it changes only together with `rev`, which settles races.
    Column("company", JSON, nullable=False),
    Column("rev", Integer, nullable=False),
    Column("company_at", Float, nullable=False),
    Column("code", String, index=True, unique=True),
    # Of a shared table: `timers.Turn`, written with each change.
    Column("turn", Integer),
    Column("turn_seq", Integer),
    Column("due_at", Float, index=True),
    Column("origin", String),  # its id on the device where it was played; it counts for no rating
    Column("size", Integer, nullable=False),  # an estimate in bytes, for its players' allowance
)

seats = Table(
    "seats",
    metadata,
    Column("table_id", String, ForeignKey("tables.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("name", String, nullable=False),
    Column("bot", String),
    Column("token_hash", String, index=True),
    Column("device_hash", String, index=True),
    Column("ticket", String),
    Column("is_held", Boolean, nullable=False),
)

# Append-only. The key refuses the second of two writers who saw the same state. Moves that were
# made elsewhere are stored many to a row, under the `seq` of the last.
events = Table(
    "events",
    metadata,
    Column("table_id", String, ForeignKey("tables.id"), primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("kind", String, nullable=False),
    Column("data", JSON, nullable=False),
    Column("at", Float, nullable=False),
)

# Who is connected to which process. A process that dies stops renewing its rows.
presence = Table(
    "presence",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("process", String, primary_key=True),
    Column("people", JSON, nullable=False),
    Column("watchers", Integer, nullable=False),
    Column("expires_at", Float, nullable=False),
    Column("seen", JSON, nullable=False),  # the last request of each person who has no socket
)

pads = Table(
    "pads",
    metadata,
    Column("id", String, primary_key=True),
    Column("rules", JSON, nullable=False),
    Column("players", JSON, nullable=False),
    Column("rows", JSON, nullable=False),  # what was taken; points are worked out on reading
    Column("is_ended", Boolean, nullable=False),
    Column("rev", Integer, nullable=False),
    Column("summary", JSON, nullable=False),
    Column("is_over", Boolean, nullable=False),
    Column("created_at", Float, nullable=False),
    Column("changed_at", Float, nullable=False),
    # By seat, the seat that each player began in; empty until they change places.
    Column("player_ids", JSON, nullable=False),
    Column("seatings", JSON, nullable=False),  # how the players sat before each change of chairs
    Column("edits", JSON, nullable=False),  # the latest writes' ids, so that none counts twice
    Column("fixes", Integer, nullable=False),  # counts the changes of players, points and pens
    Column("origin", String),  # as a table's
)

pens = Table(
    "pens",
    metadata,
    Column("pad_id", String, ForeignKey("pads.id"), primary_key=True),
    Column("token_hash", String, primary_key=True),
    Column("device_hash", String, index=True),
    Column("ticket", String, nullable=False),
    Column("is_keeper", Boolean, nullable=False),  # may take the other pens back
)

# A copy of what a browser keeps, since some browsers erase that after a week without a visit.
house_rules = Table(
    "house_rules",
    metadata,
    Column("device_hash", String, primary_key=True),
    Column("key", String, primary_key=True),
    Column("draft", JSON, nullable=False),  # JSON's null once it has been deleted
    Column("changed_at", Float, nullable=False),  # by the device's clock
    Column("seen_at", Float, nullable=False),
)

mistakes = Table(
    "mistakes",
    metadata,
    Column("device_hash", String, primary_key=True),
    Column("key", String, primary_key=True),
    Column("puzzle", JSON, nullable=False),
    Column("streak", Integer, nullable=False),
    Column("due_at", Float),  # null once it is learnt
    Column("changed_at", Float, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("device_hash", String, primary_key=True),
    Column("settings", JSON, nullable=False),
    Column("seen_at", Float, nullable=False),
)

# As `app.credentials.Credential`. A cookie that has no row is itself a player's key.
credentials = Table(
    "credentials",
    metadata,
    Column("secret_hash", String, primary_key=True),
    Column("id", String, nullable=False),
    Column("kind", String, nullable=False),
    Column("device_hash", String, nullable=False, index=True),
    Column("sealed_key", String, nullable=False),
    Column("sealed_lock", String, nullable=False),
    Column("name", String, nullable=False),
    Column("made_by", String, nullable=False),
    Column("created_at", Float, nullable=False),
    Column("seen_at", Float, nullable=False),
)

# One row, as `clock.Reading`.
clock = Table(
    "clock",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("seen_at", Float, nullable=False),
    Column("trusted_from", Float, nullable=False),
)

server_keys = Table(
    "server_keys",
    metadata,
    Column("id", String, primary_key=True),
    Column("key", String, nullable=False),
)

# As `protocol.push.PushSubscription`.
subscriptions = Table(
    "subscriptions",
    metadata,
    Column("cookie_hash", String, primary_key=True),
    Column("device_hash", String, nullable=False, index=True),
    Column("service", String, nullable=False),  # the entry of the server's list that allows it
    Column("endpoint", String, nullable=False, index=True, unique=True),
    Column("p256dh", String, nullable=False),
    Column("auth", String, nullable=False),
    Column("language", String, nullable=False),
    Column("site", String, nullable=False),
    Column("paused_until", Float, nullable=False),
    Column("seen_at", Float, nullable=False),
)

# The latest turn at a table that a device has been, or is being, told of.
turn_notices = Table(
    "turn_notices",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("cookie_hash", String, primary_key=True),
    Column("device_hash", String, nullable=False),
    Column("turn_seq", Integer, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("rev", Integer, nullable=False),  # whoever raises it has the claim
    Column("send_at", Float),  # null once there is no more to do
)


def _documents(name: str) -> Table:
    return Table(
        name,
        metadata,
        Column("id", String, primary_key=True),
        Column("data", JSON, nullable=False),
        Column("at", Float, nullable=False),
    )


records = _documents("records")  # uploaded for review
reviews = _documents("reviews")  # by deal and seat; they can always be worked out again
contests = _documents("contests")

entries = Table(
    "entries",
    metadata,
    Column("contest_id", String, ForeignKey("contests.id"), primary_key=True),
    Column("device_hash", String, primary_key=True, index=True),
    Column("table_id", String, nullable=False),  # the table may be gone
)

# As `app.stored.GameQuality`. It is the seat's, and so follows it from player to player.
qualities = Table(
    "qualities",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("played_at", Float),  # null for a game that gets no figure
    Column("data", JSON, nullable=False),
)

# The players who may have games to review. Whoever moves `due_at` has the claim.
review_turns = Table(
    "review_turns",
    metadata,
    Column("device_hash", String, primary_key=True),
    Column("due_at", Float, nullable=False, index=True),
)

clubs = Table(
    "clubs",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("rules", JSON, nullable=False),  # JSON's null without house rules
    Column("is_listed", Boolean, nullable=False, index=True),
    Column("salt", String, nullable=False),
    Column("invitations", JSON, nullable=False),
    Column("rev", Integer, nullable=False),  # of these, and of its members
    Column("played_at", Float, nullable=False),
)

members = Table(
    "members",
    metadata,
    Column("club_id", String, ForeignKey("clubs.id"), primary_key=True),
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("is_organiser", Boolean, nullable=False),
    Column("token_hash", String),
    Column("device_hash", String, index=True),
    Column("ticket", String),
    Column("is_removed", Boolean, nullable=False),
    Column("link_hash", String),
    Column("link_until", Float, nullable=False),
)

seasons = Table(
    "seasons",
    metadata,
    Column("club_id", String, ForeignKey("clubs.id"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("name", String, nullable=False),
    Column("started_at", Float, nullable=False),
    Column("games", Integer, nullable=False),
    Column("edition", Integer, nullable=False),
    Column("tallied", Integer, nullable=False),
    Column("names", JSON, nullable=False),  # of the contracts that were played
)

member_seasons = Table(
    "member_seasons",
    metadata,
    Column("club_id", String, ForeignKey("clubs.id"), primary_key=True),
    Column("season", Integer, primary_key=True, autoincrement=False),
    Column("member", String, primary_key=True),
    Column("form", JSON, nullable=False),  # all that the standings show, apart so as to be quick
    Column("record", JSON, nullable=False),
)

nights = Table(
    "nights",
    metadata,
    Column("id", String, primary_key=True),
    Column("club_id", String, ForeignKey("clubs.id"), nullable=False),
    Column("at", Float, nullable=False),
    Column("data", JSON, nullable=False),
    Index("ix_nights_latest", "club_id", "at"),
)

# It names members by their ids alone, and outlasts its table or pad.
club_games = Table(
    "club_games",
    metadata,
    Column("id", String, primary_key=True),
    Column("club_id", String, ForeignKey("clubs.id"), nullable=False),
    Column("kind", String, nullable=False),
    Column("night_id", String),
    Column("members", JSON, nullable=False),
    Column("created_at", Float, nullable=False),
    Column("rev", Integer, nullable=False),  # of a pad, each write to which clears `is_counted`
    Column("is_counted", Boolean, nullable=False),
    Column("season", Integer),
    Column("number", Integer),
    Column("is_struck", Boolean, nullable=False),
    Column("result", JSON(none_as_null=True)),
    Index("ix_club_games_uncounted", "club_id", "is_counted"),
    Index("ix_club_games_in_order", "club_id", "season", "number"),
)
