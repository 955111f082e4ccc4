"""The parts of one server."""

from __future__ import annotations

from functools import partial

from fastapi.requests import HTTPConnection
from fastapi.security.utils import get_authorization_scheme_param

from barbu.features.clubs import counting
from barbu.features.notices.subscriptions import SqlSubscriptions
from barbu.features.players.use_cases import players
from barbu.features.progress import spare_reviews
from barbu.features.tables.sql.store import SqlStore
from barbu.server.database.health import Health
from barbu.server.limits import Meters, address_of
from barbu.server.options import Options
from barbu.server.presence import PresencePublisher
from barbu.server.sql.club_store import SqlClubStore
from barbu.server.sql.player_store import SqlPlayerStore
from barbu.server.thinker import ThreadThinker
from barbu.service.app import App, Caller
from barbu.service.encoding import preencode
from barbu.service.fairness import Address
from barbu.service.ports import Ports
from barbu.service.sql.database import open_database

# Unlike local storage, a cookie outlasts a change of port.
DEVICE_COOKIE = "barbu_device"
COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow; every visit renews it


class Services:
    def __init__(self, location: str, options: Options) -> None:
        self.options = options
        self.database = open_database(location)
        self.health = Health(self.database)
        self.meters = Meters(options.limits, options.clock)
        self.thinker = ThreadThinker(options.limits)
        self.subscriptions = SqlSubscriptions(self.database, options.push_services, options.clock)
        ports = Ports(
            SqlStore(self.database), self.thinker, options.clock, options.shuffler, preencode
        )
        ports = ports._replace(
            players=SqlPlayerStore(self.database), subscriptions=self.subscriptions
        )
        self.app = App(ports._replace(clubs=SqlClubStore(self.database)), options.settings)
        self.app.game_ends.followers.append(partial(counting.follow, self.app))
        if options.spare_reviews:
            self.app.game_ends.followers.append(partial(spare_reviews.queue_players, self.database))
        self.presence = PresencePublisher(self.database, self.app.tables, options)

    async def close(self) -> None:
        self.health.close()
        self.app.close()
        await self.app.game_ends.all_told()
        self.thinker.close()
        await self.presence.close()
        self.database.close()


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


def client_of(connection: HTTPConnection) -> Address:
    return address_of(connection.client.host if connection.client else None)


def bearer_token(connection: HTTPConnection) -> str | None:
    """`HTTPBearer` serves no socket, and as a dependency it slows every move."""
    scheme, token = get_authorization_scheme_param(connection.headers.get("authorization"))
    return token.strip() or None if scheme.lower() == "bearer" else None


async def caller_of(
    connection: HTTPConnection, token: str | None = None, *, reads_cookie: bool = True
) -> Caller:
    """Finding the cookie's player costs a read of the database."""
    services = services_of(connection)
    address, meters = client_of(connection), services.meters
    megabytes = services.options.limits.megabytes_per_player * meters.factor(address)
    spend = partial(meters.spend, address)
    caller = Caller(services.app, None, token, spend, most_megabytes=megabytes)
    cookie = connection.cookies.get(DEVICE_COOKIE) if reads_cookie else None
    return await players.recognise(caller, cookie) if cookie else caller
