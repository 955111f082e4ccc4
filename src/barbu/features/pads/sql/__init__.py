"""Pads in a server's database."""
