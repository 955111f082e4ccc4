"""How a game, a deal and a view look in a terminal and a notebook. Loaded when one is shown."""
