"""Rules and names that are refused when new, and that still open where release 0.1.0 stored them.

The database was written by that release. It has a deck of four aces, and the names in `TWINS`.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import barbu
from barbu.rules.cards import full_deck
from barbu.rules.writer import rules_to_toml
from support.api import finish
from support.browsers import Browser
from support.clubs import ONE_CONTRACT, Club, ClubPad, done, refused, seat_at

FIXTURE = Path(__file__).parents[1] / "fixtures/databases/database-0012-now-refused.sql"
STORED = json.loads(FIXTURE.with_suffix(".json").read_bytes())
TWINS = ["North", "North\u200e", "\u3164"]
ACES = {
    "deck": 32,
    "players": 2,
    "remove": [str(card) for card in full_deck(32) if card.rank != "A"],
    "play": ["t"],
    "contracts": {"t": {"points": {"trick": -1}}},
}


@pytest.fixture
def old(serve, database):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(FIXTURE.read_text(encoding="utf-8"))
    return serve(keep_days=0)


def test_a_deck_of_one_rank_is_refused_for_anything_new(client):
    stored = done(client.post("/api/rules/check", json={"rules": ACES, "is_stored": True}))
    replies = [
        client.post("/api/rules/check", json={"rules": ACES}),
        client.post("/api/rules/upload", content=stored["file"]),
        client.post("/api/tables", json={"rules": ACES, "seats": ["me", "casual"]}),
        client.post("/api/pads", json={"rules": ACES, "players": ["Anna", "Béla"]}),
        client.post("/api/clubs", json={"name": "Aces", "organiser": "Anna", "rules": ACES}),
    ]
    assert set(map(refused, replies)) == {(422, "rules.cut_always_ties")}
    with pytest.raises(barbu.RulesError, match=r"remove: .* the same rank"):
        barbu.load_rules(ACES)


def test_a_deck_of_one_rank_is_played_if_a_card_picks_the_declarer(client):
    file = rules_to_toml(barbu.load_rules(ACES | {"first_declarer": "AS"}))
    rules = done(client.post("/api/rules/upload", content=file))["rules"]
    done(client.post("/api/tables", json={"rules": rules, "seats": ["me", "casual"]}))


def test_a_stored_deck_of_one_rank_is_played_with_lots_for_a_cut(old):
    table = STORED["aces_table"]
    friend = done(old.post(f"/api/tables/{table['id']}/seats", json={"name": "Béla"}))
    finish([seat_at(old, table["id"], n, each["token"]) for n, each in enumerate([table, friend])])
    record = done(old.get(f"/api/tables/{table['id']}/record")) | {"deals": []}
    assert {barbu.Game.from_record(record, seed).deal.declarer for seed in range(20)} == {0, 1}

    review = f"/api/reviews/{STORED['aces_record']['id']}"
    assert done(old.get(f"{review}?wait=false"))["players"][1]["name"] == TWINS[2]
    done(old.post(f"{review}/practice", json={"deal": 0, "index": 1}))


@pytest.mark.parametrize("name", ["aces_pad", "twins_pad"])
def test_a_stored_pad_opens_and_can_be_sent_on(old, name):
    copy = ClubPad(old, **STORED[name]).call("GET", "/copy")
    sent = done(Browser(old).post("/api/pad-copies", json=copy))
    assert ClubPad(old, **sent).call("GET")["players"] == copy["players"]


def test_stored_twins_stay_usable_in_their_club(old):
    club = object.__new__(Club)
    vars(club).update(STORED["club"], client=old)
    for member in club.members[1:]:
        done(club.call("PATCH", f"/members/{member}", is_organiser=True))
    done(club.call("DELETE", f"/members/{club.members[2]}"))
    done(club.call("POST", f"/members/{club.members[2]}/return"))
    club.pad([1, 2, 3]).enter([5, 3, 2])
    assert [club.standings()[name]["games"] for name in TWINS] == [1, 1, 1]
    done(club.call("POST", "/tables", players=2))
    done(club.call("PATCH", f"/members/{club.members[2]}", name="South"))


def test_a_new_name_with_an_invisible_mark_is_the_one_that_is_taken(client):
    club = Club(client, 2)
    twins = [
        club.join("Anna\u200e"),
        club.call("POST", "/members", name="An\u200bna"),
        club.call("PATCH", f"/members/{club.members[1]}", name="Anna\ufe0f"),
    ]
    assert set(map(refused, twins)) == {(409, "club.name_taken")}
    assert refused(club.join("\u3164")) == (422, "field.empty")
    done(club.join("علی\u200cرضا"))
    done(club.call("POST", "/seasons", name="2027"))
    assert refused(club.call("POST", "/seasons", name="2027\u200e"))[1] == "club.season_exists"
    pad = {"rules": ONE_CONTRACT, "players": [*TWINS[:2], "West"]}
    assert refused(client.post("/api/pads", json=pad)) == (422, "entry.same_name")
