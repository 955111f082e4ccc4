"""Stores a table whose cards and moves are chosen by the test."""

import time
from contextlib import closing

import barbu
from barbu.bots.levels import BOT_NAMES
from barbu.features.tables.live.storing import summary_of
from barbu.features.tables.model.events import Moved, Started
from barbu.features.tables.model.room import Room, Seat
from barbu.features.tables.model.state import Table
from barbu.features.tables.sql import tables
from barbu.features.tables.store import StoredTable, TableToCreate, Version
from barbu.rules.writer import rules_to_data
from barbu.server.database.opening import open_database
from barbu.service import tokens
from barbu.service.people import Actor, Sitting, new_person, newcomer
from barbu.service.sql.people import admit
from support.deals import deal


def store_table(database, rules, seats, events, cookie=None):
    """Gives its id. Each person is their own token, and seat 0 is the cookie's."""
    actors = {
        seat.person: Actor(newcomer(None if number else cookie), None, time.time())
        for number, seat in enumerate(seats)
        if seat.person
    }
    room = Room(
        tuple(seats), host=0, sittings=tuple(Sitting(p, a.player) for p, a in actors.items())
    )
    version = Version(0, len(events) - 1, *[time.time()] * 2)
    stored = StoredTable(version, rules_to_data(rules), room, events)
    new = TableToCreate(
        tokens.new_id(), stored, summary_of(Table(rules, room, b"").after(events[:1]))
    )
    with closing(open_database(str(database))) as opened, opened.writing() as db:
        for person, actor in actors.items():
            actor.give("token", person, person)
            admit(db, actor)
        tables.create(db, new)
    return new.id


def rig(player, server, rules, *hands, moves="", players=4, declarer=0, name="Zoé", others=()):
    """Opens it in the player's browser. They have seat 0."""
    rules, device = barbu.load_rules(rules), tokens.new_secret()
    others = others or [Seat(bot, "casual") for bot in BOT_NAMES[: players - 1]]
    seats = Seat(name, None, new_person()), *others
    start = Started(declarer, deal(rules, None, *hands, players=players).dealt)
    table_id = store_table(
        server.database, rules, seats, [start, *map(Moved, moves.split())], device
    )
    cookie = {"name": "barbu_device", "value": device, "domain": "127.0.0.1", "path": "/api"}
    if player.page.url != "about:blank":
        # A late reply to the page that is open would put its own cookie back.
        player.page.goto(f"{server.url}/api/health")
    player.context.add_cookies([cookie])
    player.page.goto(f"{server.url}/table/{table_id}")
    return player.page
