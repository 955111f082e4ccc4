"""Puts a player at a table whose first deal is chosen by the test."""

import barbu
from barbu.rules.writer import rules_to_data
from barbu.server import log, tokens
from barbu.server.database import open_database
from barbu.server.store import Event, Seat, Store, StoredTable
from support.deals import deal

BOTS = ("Judith", "Hector", "Rachel", "César", "Argine")


def rig(player, server, rules, *hands, moves="", players=4, declarer=0, name="Zoé"):
    """The player has seat 0."""
    rules = barbu.load_rules(rules)
    table_id, device = tokens.new_id(), tokens.new_secret()
    token = tokens.seat_token(device, table_id, 0)
    own = Seat(name, None, tokens.fingerprint(token), tokens.fingerprint(device))
    start = {
        "cut": [],
        "declarer": declarer,
        "hands": deal(rules, None, *hands, players=players).dealt,
    }
    played = [Event(seq, "move", {"move": move}) for seq, move in enumerate(moves.split(), 1)]
    table = StoredTable(
        table_id,
        rules_to_data(rules),
        (own, *(Seat(bot, "casual") for bot in BOTS[: players - 1])),
        (Event(0, "start", start), *played),
    )
    store = Store(open_database(str(server.database)))
    store.create(table, log.summary_of(next(log.replay(table)).game))
    store.close()
    cookie = {"name": "barbu_device", "value": device, "domain": "127.0.0.1", "path": "/api"}
    player.context.add_cookies([cookie])
    player.page.goto(f"{server.url}/table/{table_id}")
    return player.page
