"""Deals and games as immutable values. Standard library only."""
