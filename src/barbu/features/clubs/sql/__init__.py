"""Clubs in a server's database."""
