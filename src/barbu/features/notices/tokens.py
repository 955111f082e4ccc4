"""The signed tokens (RFC 8292) by which push services know this server. Slow to import.

Apple asks for no more than one new token an hour. Each service's token is therefore kept in the
database, where every process finds it, after a restart too.
"""

from __future__ import annotations

from barbu.features.notices import sealing
from barbu.features.notices.model import sites
from barbu.features.notices.sql import keys as push_keys
from barbu.features.notices.sql.keys import Token
from barbu.service.sql.database import Database

_HOUR = 3600
# Services refuse a token that has expired or lasts over a day, by their own clocks. These two
# leave room for this server's clock to be six hours out.
_VALID_SECONDS = 12 * _HOUR
_USED_SECONDS = 6 * _HOUR
# A token must name a contact. A server with no public name gives this one, which is nobody's.
NO_CONTACT = "mailto:barbu@example.com"


async def token_for(
    database: Database, origin: str, key: str, public_url: str | None, now: float
) -> Token:
    """Returns the token for the service at `origin`, and signs a new one if that is due."""
    old = await database.read(push_keys.find_token, origin)
    if old and not _is_due(old, now):
        return old
    # One token serves all of a service's devices, so no single visitor's site may decide it.
    known = [public_url or "", await database.read(push_keys.commonest_site)]
    refused = old.refused_contact if old else None
    usable = (each for each in map(sites.contact_of, known) if each and each != refused)
    contact = next(usable, NO_CONTACT)
    header = sealing.authorization(key, origin, contact, now + _VALID_SECONDS)
    new = Token(header, contact, now, refused)
    return await database.write(push_keys.replace_token, origin, old, new)


async def note_refusal(database: Database, origin: str, token: Token) -> None:
    """Has the token replaced once it is an hour old, with another contact if there is one."""
    refused = token._replace(refused_contact=token.contact)
    await database.write(push_keys.replace_token, origin, token, refused)


def _is_due(token: Token, now: float) -> bool:
    lifetime = _HOUR if token.refused_contact == token.contact else _USED_SECONDS
    # It is from the future if the clock has been put back since.
    return not -_HOUR < now - token.signed_at < lifetime
