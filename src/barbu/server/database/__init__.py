"""Opening SQLite or PostgreSQL, migrating it and backing it up."""
