"""Daily deals and challenges: the same cards and the same bots for everybody."""

from __future__ import annotations

import datetime as dt
import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from barbu.engine.shuffle import deal_hands, shuffle_key
from barbu.rules.loading import preset, read_untrusted
from barbu.rules.model import Rules
from barbu.rules.setup import set_up
from barbu.rules.writer import rules_to_data
from barbu.server import tokens
from barbu.server.storage.damage import decoding, require
from barbu.server.storage.tables import Event
from barbu.server.tables import log, seating
from barbu.server.tables.company import Company, Occasion, Seat
from barbu.server.tables.table import Table

_DAILY_DEALS = 4
_DAILY_BOTS = "strong"


class Contest(NamedTuple):
    id: str
    rules: dict[str, Any]
    seats: list[str]  # "me", and bot levels
    declarer: int
    hands: list[Any]  # of every deal
    seed: int  # of the bots
    closes_at: float = 0  # of a daily deal; it is sealed until then
    setter: dict[str, Any] | None = None  # of a challenge: their name and total

    @property
    def kind(self) -> str:
        return "challenge" if self.setter else "daily"

    @property
    def seat(self) -> int:
        return self.seats.index(seating.ME)

    def read_rules(self) -> Rules:
        return read_untrusted(self.rules).rules

    def company(self, person: Seat) -> Company:
        occasion = Occasion(self.kind, contest=self.id, sealed_until=self.closes_at)
        return seating.first_company(person, self.seats).on(occasion)

    def start(self, salt: str | None) -> Event:
        first = {"cut": [], "declarer": self.declarer, "hands": self.hands[0], "salt": salt}
        return Event(0, "start", first | {"script": {"hands": self.hands, "seed": self.seed}})


_SHAPE = TypeAdapter(Contest)


def from_data(contest_id: str, data: Any) -> Contest:
    """It is tried out, which takes long enough to need a thread."""
    with decoding("contest", contest_id):
        contest = _SHAPE.validate_python(dict(data))
        require(contest.id == contest_id and {"name", "winner"} <= contest.rules.keys())
        require(contest.setter is None or {"name", "total"} <= contest.setter.keys())
        next(log.replay(contest.read_rules(), contest.company(Seat("?")), [contest.start(None)]))
        return contest


def today() -> dt.date:
    return dt.datetime.now(dt.UTC).date()


def daily_id(preset_id: str, day: dt.date) -> str:
    return f"{day}-{preset_id}"


def new_daily(preset_id: str, day: dt.date) -> Contest:
    """Drawn from the operating system's randomness when it is first asked for."""
    whole, lots = preset(preset_id), secrets.SystemRandom()
    contracts = list(dict.fromkeys(whole.play))
    drawn = lots.sample(contracts, min(_DAILY_DEALS, len(contracts)))
    rules = once_each(whole, [name for name in contracts if name in drawn])
    setup, key = set_up(rules, rules.default_players), shuffle_key(None)
    midnight = dt.datetime.combine(day + dt.timedelta(1), dt.time(), dt.UTC)
    return Contest(
        daily_id(preset_id, day),
        rules_to_data(rules),
        [seating.ME, *[_DAILY_BOTS] * (setup.player_count - 1)],
        lots.randrange(setup.player_count),
        [deal_hands(setup, key, index) for index in range(len(rules.play))],
        lots.getrandbits(48),
        midnight.timestamp(),
    )


def challenge_id(table_id: str) -> str:
    """It does not lead back to the table, whose record shows the cards."""
    return tokens.fingerprint(f"challenge/{table_id}")[:16]


def new_challenge(table: Table, seat: int, name: str) -> Contest:
    game = table.latest.game
    return Contest(
        challenge_id(table.id),
        rules_to_data(table.rules),
        [each.bot or seating.ME for each in table.company.seats],
        game.finished_deals[0].declarer,
        [deal.dealt for deal in game.finished_deals],
        secrets.randbits(48),
        setter={"name": name, "total": game.totals[seat]},
    )


def once_each(rules: Rules, contracts: Sequence[str]) -> Rules:
    """A short game: these contracts in order, the declarer changing every deal, no doubles owed."""
    data = rules_to_data(rules)
    data |= {"order": "fixed", "declarer": "each_deal", "rounds": 1, "play": list(contracts)}
    data["doubling"]["owed"] = 0
    return read_untrusted(data).rules
