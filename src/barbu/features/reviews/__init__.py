"""Hints, reviews of games, and trying a position again."""
