"""Helpers that drive a real browser."""
