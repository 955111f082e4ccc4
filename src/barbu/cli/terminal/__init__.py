"""A game in the terminal: what is shown, what is typed, and what is saved."""
