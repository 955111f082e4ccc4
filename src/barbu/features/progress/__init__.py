"""How well a player has been playing, from reviews that are made in spare time."""
