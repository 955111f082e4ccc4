"""What release 91dbf23 left in a server's database and on a phone, and what it said of them.

The fixtures were captured from one run of that release, and are never to be changed.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"
# The secrets that the server gave out, and its replies just before it was killed.
SERVER = json.loads((FIXTURES / "databases/database-0012-replies.json").read_bytes())
PHONE = json.loads((FIXTURES / "browser/browser-v4.json").read_bytes())


def write_database(file, push_service=None):
    """Its subscriptions name a stand-in on a port that has gone, which `push_service` replaces."""
    dump = (FIXTURES / "databases/database-0012-whole.sql").read_text(encoding="utf-8")
    if push_service:
        dump = dump.replace(SERVER["push"]["service"], push_service.url)
    with closing(sqlite3.connect(file)) as stored:
        stored.executescript(dump)
    return file


# What people stored, their scores and their rights, by the keys that replies give them under. How a
# reply is laid out otherwise is free to change.
FACTS = """id key seat seats host own is_own is_organiser has_device is_listed member members
    guest guests club night nights table tables sitting_out open_deals devices is_this ended origin
    name players people bot portrait is_held chat text turn_seconds allows_hints rematch challenge
    seq turn hand hands legal_moves last_choice moves move commitment salt deal deals index contract
    declarer doubles order points scores score total totals winners is_over is_ended is_closed
    deals_done played_at games wins rating mean_place place standings season seasons is_struck
    ranking margin margins rivals ahead behind history contracts average setter results used aids
    is_done lost quality figure streak daily_run days longest draft changed_at recovery_at"""
WHOLE_FACTS = "rules settings counts averages"


def facts_in(reply, passing=()):
    """The part of a reply that tells what was stored."""
    if isinstance(reply, list):
        return [facts_in(each, passing) for each in reply]
    if not isinstance(reply, dict):
        return reply
    keys = (reply.keys() & FACTS.split()) - set(passing)
    whole = {key: reply[key] for key in reply.keys() & WHOLE_FACTS.split()}
    return whole | {key: facts_in(reply[key], passing) for key in keys}


def differences(then, now, where):
    """Where `now` lacks something of `then`. It may have more fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then:
            yield from differences(then[key], now.get(key, "(absent)"), f"{where} {key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for place, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{where} {place}")
    elif then != now:
        yield f"{where}: was {then!r}, is {now!r}"
