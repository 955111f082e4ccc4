"""Everything that talks to the database, SQLite or PostgreSQL."""
