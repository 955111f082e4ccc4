"""The parts of one server."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from fastapi.requests import HTTPConnection

from barbu.features.clubs import counting
from barbu.features.drills.sql import SqlMistakes
from barbu.features.drills.store import MistakeStore
from barbu.features.notices.sender import Sender
from barbu.features.pads.sql.pads import SqlPads
from barbu.features.pads.store import PadStore
from barbu.features.progress import spare_reviews
from barbu.features.progress.sql import SqlProgress
from barbu.features.progress.store import ProgressStore
from barbu.features.reviews.sql import SqlReviews
from barbu.features.reviews.store import ReviewStore
from barbu.features.tables.live.open_tables import OpenTables
from barbu.features.tables.sql.store import SqlTables
from barbu.features.tables.store import TableStore
from barbu.server.database.health import Health
from barbu.server.database.opening import open_database
from barbu.server.door import Door
from barbu.server.limits import Meters
from barbu.server.options import Options
from barbu.server.presence import PresencePublisher
from barbu.server.thinker import ThreadThinker
from barbu.server.watching.backups import ScheduledBackups
from barbu.service.app import App
from barbu.service.encoding import preencode
from barbu.service.people import Grants
from barbu.service.sql.database import Database
from barbu.service.sql.people import SqlGrants

COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow; every visit renews it


def sql_stores(database: Database) -> dict[type, object]:
    return {
        Grants: SqlGrants(database),
        TableStore: SqlTables(database),
        PadStore: SqlPads(database),
        ReviewStore: SqlReviews(database),
        MistakeStore: SqlMistakes(database),
        ProgressStore: SqlProgress(database),
    }


class Services:
    def __init__(self, location: str, options: Options) -> None:
        self.options = options
        schedule = options.backups
        self.backups = ScheduledBackups(location, schedule, options.clock) if schedule else None
        folder = schedule.folder if schedule else None
        self.database = open_database(location, folder, backs_up=options.upgrade_backup)
        self.note_move: Callable[[float], None] | None = None  # metrics take its seconds
        self.door = Door(self.database, options.password)
        self.health = Health(self.database)
        self.meters = Meters(options.limits, options.clock)
        self.thinker = ThreadThinker(options.limits)
        parts = {Services: self, Database: self.database, **sql_stores(self.database)}
        self.app = App(parts, self.thinker, options, preencode)
        self.app.game_ends.followers.append(partial(counting.after_game, self.app))
        if options.spare_reviews:
            self.app.game_ends.followers.append(partial(spare_reviews.queue_players, self.database))
        self.presence = PresencePublisher(self.database, self.app[OpenTables], options)

    async def close(self) -> None:
        await self.app[Sender].close()
        self.health.close()
        self.app.close()
        await self.app.game_ends.all_told()
        self.thinker.close()
        await self.presence.close()
        self.database.close()


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services
