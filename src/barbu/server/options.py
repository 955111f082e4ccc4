"""How a server is set up."""

from dataclasses import dataclass, field

from barbu.features.notices.model import hosts
from barbu.server.database.backup_folder import Schedule
from barbu.server.home_network import HomeNetwork
from barbu.service.settings import Settings


@dataclass(frozen=True, slots=True)
class Options(Settings):
    keep_days: float = 180  # for an unfinished game that nobody touches; 0 is for ever
    password: str | None = field(default=None, repr=False)  # closes the server to all others
    contact: str | None = None  # the owner's line on the About page
    round_seconds: float = 5  # between upkeep's looks at the tables in memory
    idle_seconds: float = 60  # without a reader, before a table leaves memory
    home_network: HomeNetwork = field(default_factory=HomeNetwork)
    push_services: tuple[str, ...] = hosts.KNOWN
    spare_reviews: bool = True  # finished games are reviewed without being asked
    backups: Schedule | None = None
    upgrade_backup: bool = True  # an older database is backed up before it is migrated
    metrics: tuple[str, int] | None = None  # the host and the port that serve them
