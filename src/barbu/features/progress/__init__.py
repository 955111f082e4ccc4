"""How a player is getting on: their results, and their quality of play from reviews."""
