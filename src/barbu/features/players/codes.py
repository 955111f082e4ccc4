"""The one-time codes that link a device."""

from __future__ import annotations

import hashlib
import re

from barbu.refusals import NotFoundError
from barbu.service import tokens
from barbu.service.people import GrantKind

CODE_LENGTH = 10
CODE_SECONDS = 600


def new_code() -> str:
    return tokens.new_id()[:CODE_LENGTH]


def as_code(typed: str) -> str | None:
    """Reads a typed code, ignoring spaces, dashes and case. Gives None if it cannot be one."""
    code = re.sub(r"[\s.\-–]", "", typed).lower()
    return code if re.fullmatch(f"[a-z0-9]{{{CODE_LENGTH}}}", code) else None


def secret_of_code(code: str) -> str:
    """Hashes a code slowly, so that a thief of the database cannot try all its 49 bits."""
    return hashlib.scrypt(code.encode(), salt=b"barbu link code", n=2**14, r=8, p=1).hex()


def unknown_code(kind: GrantKind) -> NotFoundError:
    return NotFoundError("player.unknown_code" if kind == "code" else "player.unknown_recovery")
