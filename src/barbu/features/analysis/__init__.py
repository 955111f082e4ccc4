"""The analysis table: any position that a player enters, and what the coach makes of it."""
