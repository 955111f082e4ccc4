"""Drills: fresh positions by principle, and a player's own mistakes."""
