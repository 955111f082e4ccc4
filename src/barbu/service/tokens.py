"""Ids and secrets. Only hashes of secrets are stored."""

from __future__ import annotations

import base64
import hashlib
import hmac
import re
import secrets
from typing import NamedTuple

ID_PATTERN = r"[A-Za-z0-9_-]{1,32}"


ID_LENGTH = 14
_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(ID_LENGTH))


def id_for(device_key: str, content: str) -> str:
    """Derives an id, which is the same each time and cannot be guessed without the key."""
    digest = hmac.digest(
        device_key.encode(errors="surrogatepass"), f"id {content}".encode(), "sha256"
    )
    return "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in digest[:ID_LENGTH])


def could_be_id(text: str) -> bool:
    return re.fullmatch(r"[a-z0-9]{1,32}", text) is not None


def new_code() -> str:
    """Draws a table's code. It is digits, since those can be read aloud in any language."""
    return str(100_000 + secrets.randbelow(900_000))


def could_be_code(text: str) -> bool:
    return re.fullmatch(r"[0-9]{6}", text) is not None


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def fingerprint(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()


def token_for(device_key: str | None, ticket: str) -> str:
    """Derives a token from the player's key, so they can ask again; without one it is random."""
    if not device_key:
        return new_secret()
    digest = hmac.digest(device_key.encode(errors="surrogatepass"), ticket.encode(), "sha256")
    return base64.urlsafe_b64encode(digest).decode().rstrip("=")


def gives(device_key: str | None, ticket: str | None, token_hash: str | None) -> bool:
    """Says whether that key and ticket derive the token that has this hash."""
    return fingerprint(token_for(device_key, ticket or "")) == token_hash


def challenge_id(table_id: str) -> str:
    """Derives an id that does not lead back to the table, whose record shows the cards."""
    return fingerprint(f"challenge/{table_id}")[:16]


class Issued(NamedTuple):
    """What is stored of a token."""

    token_hash: str
    device_hash: str | None
    ticket: str


def issue(device_key: str | None) -> tuple[Issued, str]:
    ticket = new_id()
    token = token_for(device_key, ticket)
    device_hash = fingerprint(device_key) if device_key else None
    return Issued(fingerprint(token), device_hash, ticket), token
