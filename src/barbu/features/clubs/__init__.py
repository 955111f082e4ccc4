"""Clubs, with their members, nights and standings."""
