"""Ids and secrets. Only hashes of secrets are stored."""

from __future__ import annotations

import base64
import hashlib
import hmac
import re
import secrets
from typing import NewType

SecretHash = NewType("SecretHash", str)

ID_PATTERN = r"[A-Za-z0-9_-]{1,32}"
ID_LENGTH = 14
_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(ID_LENGTH))


def id_for(unknown: str, content: str) -> str:
    """Derives an id, which is the same each time and cannot be guessed without `unknown`."""
    digest = _digest(unknown, f"id {content}")
    return "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in digest[:ID_LENGTH])


def could_be_id(text: str) -> bool:
    return re.fullmatch(r"[a-z0-9]{1,32}", text) is not None


def new_code() -> str:
    """Draws a code. It is digits, since those can be read aloud in any language."""
    return str(100_000 + secrets.randbelow(900_000))


def could_be_code(text: str) -> bool:
    return re.fullmatch(r"[0-9]{6}", text) is not None


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def fingerprint(secret: str) -> SecretHash:
    return SecretHash(hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest())


def mark(some_id: str) -> str:
    """Stands for an id in the log. Whoever has the id can work it out, but not the reverse."""
    return f"#{fingerprint(some_id)[:8]}"


def derived(secret: str | None, purpose: str) -> str:
    """Gives a new secret, which the same one gets again by asking. From none, it is random."""
    if not secret:
        return new_secret()
    return base64.urlsafe_b64encode(_digest(secret, purpose)).decode().rstrip("=")


def challenge_id(table_id: str) -> str:
    """Derives an id that does not lead back to the table, whose record shows the cards."""
    return fingerprint(f"challenge/{table_id}")[:16]


def _digest(key: str, text: str) -> bytes:
    return hmac.digest(key.encode(errors="surrogatepass"), text.encode(), "sha256")
