"""Ids and secrets. Only hashes of secrets are stored."""

from __future__ import annotations

import base64
import hashlib
import hmac
import secrets

_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(14))


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def fingerprint(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def seat_token(device_key: str | None, table_id: str, seat: int) -> str:
    """Derived from the device's key where there is one, so that the device can ask for it again."""
    if device_key is None:
        return new_secret()
    key = device_key.encode(errors="replace")
    digest = hmac.digest(key, f"{table_id}/{seat}".encode(), "sha256")
    return base64.urlsafe_b64encode(digest).decode().rstrip("=")
