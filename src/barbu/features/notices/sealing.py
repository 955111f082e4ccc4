"""Encrypts a notice (RFC 8291), and signs the server's tokens (RFC 8292)."""

from __future__ import annotations

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from py_vapid.utils import b64urldecode, b64urlencode

_CURVE = ec.SECP256R1()


def new_key() -> str:
    number = ec.generate_private_key(_CURVE).private_numbers().private_value
    return str(b64urlencode(number.to_bytes(32)))


def public_half(key: str) -> str:
    public = Vapid.from_raw(key.encode()).public_key
    return str(b64urlencode(public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)))


def is_browsers_key(p256dh: str) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, b64urldecode(p256dh.encode()))
    except ValueError:
        return False
    return True


def encrypt(content: bytes, p256dh: str, auth: str) -> bytes:
    sealed: bytes = http_ece.encrypt(
        content,
        private_key=ec.generate_private_key(_CURVE),
        dh=b64urldecode(p256dh.encode()),
        auth_secret=b64urldecode(auth.encode()),
    )
    return sealed


def authorization(key: str, service: str, contact: str, until: float) -> str:
    signer = Vapid.from_raw(key.encode())
    signer.conf["no-strict"] = True  # its own check refuses some real host names
    claims = {"aud": service, "sub": contact, "exp": int(until)}
    return str(signer.sign(claims)["Authorization"])
