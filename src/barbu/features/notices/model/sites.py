"""What can be told from a subscription's `site`: the address that its browser uses for this server.

A site is an origin, such as `https://barbu.example.org:8443`, or only a host name where
Barbu 0.1.0 stored it.
"""

from __future__ import annotations

import re

_SITE = re.compile(r"(?:(https?)://)?([a-z0-9_.-]+|\[[0-9a-f:.]+\])(?::[0-9]{1,5})?")
_LOOPBACK = re.compile(r"(.+\.)?localhost|127\.[0-9.]+|\[::1\]")
_DOMAIN = re.compile(r"(?:[a-z0-9-]+\.)+([a-z][a-z0-9-]+)")
# These endings are reserved, or usual on home networks, so no name under them is on the internet.
_PRIVATE_ENDINGS = {
    *("localhost", "local", "internal", "invalid", "test", "example", "arpa", "onion"),
    *("localdomain", "lan", "home", "corp"),
}


def origin_of(site: str, public_url: str | None) -> str | None:
    """Returns the origin that a tap on a notice should open, or None if it cannot be known.

    A bare host name means HTTPS, since browsers allow notices over plain HTTP only on loopback. It
    takes its port from `public_url`, if that names the same host.
    """
    host = _host_of(site)
    if not host:
        return None
    if "://" in site:
        return site
    if public_url and public_url.startswith("https://") and _host_of(public_url) == host:
        return public_url.removesuffix("/")
    return None if _LOOPBACK.fullmatch(host) else f"https://{site}"


def contact_of(site: str) -> str | None:
    """Returns the site as a contact address for push services, unless Apple would refuse it."""
    domain = _DOMAIN.fullmatch(_host_of(site))
    return f"https://{domain[0]}" if domain and domain[1] not in _PRIVATE_ENDINGS else None


def _host_of(site: str) -> str:
    found = _SITE.fullmatch(site.lower().removesuffix("/"))
    return found[2] if found else ""
