"""Hints and reviews. Only `verdicts`, `summary` and `words` can be imported without Numba."""
