"""What a player can ask about themselves."""
