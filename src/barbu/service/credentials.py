"""What makes a browser a player: a device's cookie, a one-time code, or a recovery link.

A player's key is the cookie of their first device. Every other secret has the key stored sealed
under it, so the database alone gives neither.
"""

from __future__ import annotations

import hashlib
import re
import secrets
from typing import Literal, NamedTuple

from barbu.service import tokens

Ending = Literal["cut_off", "deleted"]


CODE_LENGTH = 10
CODE_SECONDS = 600
_NONCE_BYTES = 16

Kind = Literal["device", "code", "recovery", Ending]


class Credential(NamedTuple):
    """A stored secret. A device that has ended keeps its row, so its cookie stays refused."""

    secret_hash: str
    id: str
    kind: Kind
    device_hash: str  # the player's
    sealed_key: str  # under the lock, which only the secret gives
    sealed_lock: str  # under the key, so that a merge can seal another key without the secret
    name: str  # of a device
    made_by: str  # the `secret_hash` of the device that made it, or of the link that a device used
    created_at: float
    seen_at: float

    def key(self, secret: str) -> str:
        return _unseal(_lock_of(secret), self.sealed_key)

    def for_player(self, old_key: str, new_key: str) -> Credential:
        player, key, lock = _sealed(_unseal(old_key, self.sealed_lock), new_key)
        return self._replace(device_hash=player, sealed_key=key, sealed_lock=lock)

    def has_seen(self, link: Credential) -> bool:
        """Whether this device made that recovery link, or opened it."""
        return link.made_by == self.secret_hash or self.made_by == link.secret_hash

    def has_expired(self, now: float) -> bool:
        return self.kind == "code" and now > self.created_at + CODE_SECONDS


def new_credential(
    kind: Kind, secret: str, key: str, now: float, name: str = "", made_by: str = ""
) -> Credential:
    sealed = _sealed(_lock_of(secret), key)
    return Credential(
        tokens.fingerprint(secret), tokens.new_id(), kind, *sealed, name, made_by, now, now
    )


def new_code() -> str:
    return tokens.new_id()[:CODE_LENGTH]


def as_code(typed: str) -> str | None:
    """Reads a typed code, ignoring spaces, dashes and case. Gives None if it cannot be one."""
    code = re.sub(r"[\s.\-–]", "", typed).lower()
    return code if re.fullmatch(f"[a-z0-9]{{{CODE_LENGTH}}}", code) else None


def secret_of_code(code: str) -> str:
    """Hashes a code slowly, so that a thief of the database cannot try all its 49 bits."""
    return hashlib.scrypt(code.encode(), salt=b"barbu link code", n=2**14, r=8, p=1).hex()


def _lock_of(secret: str) -> str:
    return tokens.token_for(secret, "the lock of a credential")


def _sealed(lock: str, key: str) -> tuple[str, str, str]:
    return tokens.fingerprint(key), _seal(lock, key), _seal(key, lock)


def _seal(secret: str, text: str) -> str:
    nonce = secrets.token_bytes(_NONCE_BYTES)
    return (nonce + _masked(secret, nonce, text.encode())).hex()


def _unseal(secret: str, sealed: str) -> str:
    data = bytes.fromhex(sealed)
    return _masked(secret, data[:_NONCE_BYTES], data[_NONCE_BYTES:]).decode()


def _masked(secret: str, nonce: bytes, data: bytes) -> bytes:
    """Encrypts or decrypts, with SHAKE of the secret and a nonce as the key stream."""
    stream = hashlib.shake_256(nonce + secret.encode(errors="surrogatepass")).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, stream, strict=True))
