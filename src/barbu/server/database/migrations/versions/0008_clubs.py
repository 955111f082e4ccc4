"""Clubs: their members, seasons, nights and games."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "clubs",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("rules", sa.JSON, nullable=False),
        sa.Column("is_listed", sa.Boolean, nullable=False, index=True),
        sa.Column("salt", sa.String, nullable=False),
        sa.Column("invitations", sa.JSON, nullable=False),
        sa.Column("rev", sa.Integer, nullable=False),
        sa.Column("played_at", sa.Float, nullable=False),
    )
    op.create_table(
        "members",
        sa.Column("club_id", sa.String, sa.ForeignKey("clubs.id"), primary_key=True),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("is_organiser", sa.Boolean, nullable=False),
        sa.Column("token_hash", sa.String),
        sa.Column("device_hash", sa.String, index=True),
        sa.Column("ticket", sa.String),
        sa.Column("is_removed", sa.Boolean, nullable=False),
        sa.Column("link_hash", sa.String),
        sa.Column("link_until", sa.Float, nullable=False),
    )
    op.create_table(
        "seasons",
        sa.Column("club_id", sa.String, sa.ForeignKey("clubs.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("started_at", sa.Float, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("edition", sa.Integer, nullable=False),
        sa.Column("tallied", sa.Integer, nullable=False),
        sa.Column("names", sa.JSON, nullable=False),
    )
    op.create_table(
        "member_seasons",
        sa.Column("club_id", sa.String, sa.ForeignKey("clubs.id"), primary_key=True),
        sa.Column("season", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("member", sa.String, primary_key=True),
        sa.Column("form", sa.JSON, nullable=False),
        sa.Column("record", sa.JSON, nullable=False),
    )
    op.create_table(
        "nights",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("club_id", sa.String, sa.ForeignKey("clubs.id"), nullable=False),
        sa.Column("at", sa.Float, nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.Index("ix_nights_latest", "club_id", "at"),
    )
    op.create_table(
        "club_games",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("club_id", sa.String, sa.ForeignKey("clubs.id"), nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("night_id", sa.String),
        sa.Column("members", sa.JSON, nullable=False),
        sa.Column("created_at", sa.Float, nullable=False),
        sa.Column("rev", sa.Integer, nullable=False),
        sa.Column("is_counted", sa.Boolean, nullable=False),
        sa.Column("season", sa.Integer),
        sa.Column("number", sa.Integer),
        sa.Column("is_struck", sa.Boolean, nullable=False),
        sa.Column("result", sa.JSON),
        sa.Index("ix_club_games_uncounted", "club_id", "is_counted"),
        sa.Index("ix_club_games_in_order", "club_id", "season", "number"),
    )
