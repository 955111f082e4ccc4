"""Puts a player at a table whose first deal is chosen by the test."""

from contextlib import closing

import barbu
from barbu.rules.writer import rules_to_data
from barbu.server import tokens
from barbu.server.routes.seats import new_person
from barbu.server.storage import tables as stored
from barbu.server.storage.database import open_database
from barbu.server.storage.tables import Event, StoredTable
from barbu.server.tables import log
from barbu.server.tables.company import Company, Seat
from support.deals import deal

BOTS = ("Judith", "Hector", "Rachel", "César", "Argine")


def rig(player, server, rules, *hands, moves="", players=4, declarer=0, name="Zoé"):
    """The player has seat 0."""
    rules = barbu.load_rules(rules)
    table_id, device = tokens.new_id(), tokens.new_secret()
    own, _ = new_person(name, device)
    company = Company((own, *(Seat(bot, "casual") for bot in BOTS[: players - 1])), host=0)
    start = {
        "cut": [],
        "declarer": declarer,
        "hands": deal(rules, None, *hands, players=players).dealt,
    }
    played = [Event(seq, "move", {"move": move}) for seq, move in enumerate(moves.split(), 1)]
    events = (Event(0, "start", start), *played)
    summary = log.summary_of(rules, company, next(log.replay(rules, company, events)))
    with closing(open_database(str(server.database))) as database, database.writing() as db:
        stored.create(db, StoredTable(table_id, rules_to_data(rules), company, events), summary)
    cookie = {"name": "barbu_device", "value": device, "domain": "127.0.0.1", "path": "/api"}
    player.context.add_cookies([cookie])
    player.page.goto(f"{server.url}/table/{table_id}")
    return player.page
