"""The push services that a server may call. It calls no other address that a visitor names."""

from __future__ import annotations

import re
from collections.abc import Sequence

from barbu.errors import SetupError, quoted

KNOWN = (
    "https://fcm.googleapis.com",  # Chrome, and most of its kin
    "https://jmt17.google.com",  # Chromium
    "https://updates.push.services.mozilla.com",
    # A subscription is stored with the entry that allowed it, so the star cannot replace the first.
    "https://web.push.apple.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",  # Edge
)

_HOST = r"[a-z0-9-]+(?:\.[a-z0-9-]+)*(?::[0-9]{1,5})?"
# This is so narrow that no two readers of URLs can differ on an endpoint's host.
_ENDPOINT = re.compile(rf"(https?://{_HOST})/[!-~]*")
_SERVICE = re.compile(rf"https?://(?:\*\.)?{_HOST}")


def services_from(settings: Sequence[str]) -> tuple[str, ...]:
    """Reads the values of `--push-service` into a list of origins."""
    services: list[str] = []
    for setting in settings or ["known"]:
        name = setting.lower().removesuffix("/")
        origin = name if "://" in name else f"https://{name}"
        if not _SERVICE.fullmatch(origin):
            raise SetupError("serve.bad_push_service", value=quoted(setting))
        services += {"known": KNOWN, "none": ()}.get(name, [origin])
    return tuple(dict.fromkeys(services))


def origin_of(endpoint: str) -> str | None:
    found = _ENDPOINT.fullmatch(endpoint)
    return found[1] if found else None


def service_of(endpoint: str, services: Sequence[str]) -> str | None:
    """Finds the service with the endpoint's scheme, host and port. A star stands for one label."""
    origin = origin_of(endpoint) or ""
    starred = re.sub(r"//[^.]+\.", "//*.", origin)
    return next((each for each in services if each in (origin, starred)), None)
