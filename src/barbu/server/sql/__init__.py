"""The `Store` on SQLite or PostgreSQL, with its migrations and backups."""
