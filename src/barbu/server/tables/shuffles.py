"""Commits to a deal's cards before play, in a way that anybody can check afterwards."""

from __future__ import annotations

import hashlib
import secrets

from barbu.engine.terms import Hands


def new_salt() -> str:
    return secrets.token_hex(16)


def commitment(salt: str | None, hands: Hands) -> str | None:
    """None for a deal that was stored without a salt. docs/friends.md gives the format."""
    if salt is None:
        return None
    text = "|".join([salt, *(" ".join(hand) for hand in hands)])
    return hashlib.sha256(text.encode()).hexdigest()
