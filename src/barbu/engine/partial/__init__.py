"""A deal of which only some hands are known, as a player remembers one from a real table."""
