"""Helpers that run a device's Python without a browser."""
