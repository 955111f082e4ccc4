"""Nothing is left of a deleted player's name, in the database or on an open screen."""

from functools import partial

from support.api import ONE_DEAL, Seat, eventually, finish, next_of
from support.browsers import Browser
from support.clubs import Club, done, seat_at
from support.store import as_text, contents, put_back_as_of

NAME = "Quentin"
# Under these rules there are doubles, which a review explains with the rivals' names.
WITH_DOUBLES = {
    "extends": "dujardin",
    "players": 2,
    "play": ["no_king_of_hearts"],
    "doubling": {"who": "anyone"},
}


def practise(browser, table_id):
    return done(browser.post(f"/api/reviews/{table_id}/practice", json={"deal": 0, "index": 0}))


def test_the_name_is_nowhere_in_the_database_after_a_deletion(ready_browser, database):
    new = partial(Browser, ready_browser(database))
    phone, lea, bela = new(), new(), new()
    done(phone.request("PATCH", "/api/player", json={"settings": {"name": NAME}}))

    def joined(seats=("me", "open", "open")):
        host = Seat(lea, ONE_DEAL, seats, name="Léa")
        own = host.friend(NAME, phone)
        done(own.call("POST", "/chat", text=f"{NAME} here"))
        return host, own

    host = Seat(phone, WITH_DOUBLES, ["me", "open"], name=NAME)
    finish([host, host.friend("Léa", lea)])
    done(host.call("POST", "/rematch"))
    eventually(lambda: done(lea.get(f"/api/reviews/{host.id}"))["is_done"], 60)
    before = lea.get(f"/api/reviews/{host.id}/deals/0?seat=1").text
    practice = practise(lea, host.id)["id"]
    done(joined()[1].call("DELETE", "/seats/mine"))
    done(joined()[0].call("PUT", "/seats", seating=1, seats=[0, "open", "open"]))
    other, _ = joined(["me", "open", "casual"])
    done(lea.post("/api/reports", json={"kind": "table", "id": other.id, "name": NAME, "line": 1}))
    done(other.call("DELETE", f"/people/{other.company()['players'][1]['who']}"))
    watcher = Seat(lea, ONE_DEAL, ["me", "open", "open"]).through(phone).guest(name=NAME)
    done(watcher.call("POST", "/chat", text=f"{NAME} watches"))
    solo = Seat(phone, ONE_DEAL, ["me", "casual", "casual"], name=NAME)
    solo.finish()
    challenge = done(solo.call("POST", "/challenge", name=NAME))["id"]
    done(bela.post(f"/api/contests/{challenge}/entries", json={"name": "Béla"}))
    of_solo = practise(bela, solo.id)["id"]
    club = Club(phone, 1, organiser=NAME)
    opened = done(club.call("POST", "/tables", rules=ONE_DEAL, players=3))
    at_club = seat_at(phone, opened["id"], 0, opened["token"])
    club.client = lea
    done(club.join("Léa"))
    rival = at_club.friend("Léa", lea)
    done(at_club.call("POST", "/start", bots="casual"))
    finish([at_club, rival])
    club.standings()
    assert NAME in before
    assert NAME not in as_text(contents(database)["reviews"])
    assert NAME in lea.get(f"/api/tables/{practice}").text

    done(phone.request("DELETE", "/api/player"))
    found = contents(database)
    assert [table for table, rows in found.items() if NAME in as_text(rows)] == []
    assert lea.get(f"/api/reviews/{host.id}/deals/0?seat=1").text == before.replace(NAME, "?")
    assert done(lea.get(f"/api/tables/{practice}"))["players"][0]["name"] == "?"
    assert done(bela.get(f"/api/tables/{of_solo}"))["players"][0]["name"] == "?"


def test_the_upgrade_finds_the_names_in_reviews_and_practice_tables(serve, either_database):
    client = serve(either_database, round=600)
    lea = Seat(Browser(client), ONE_DEAL, ["me", "open", "casual"], name="Léa")
    own = lea.friend(NAME, Browser(client))
    finish([lea, own])
    practice = practise(lea.client, lea.id)["id"]
    rows = contents(either_database)
    rows["sittings"] = [each for each in rows["sittings"] if each["left_seat"] is None]
    ideas = {
        "one": {"name": NAME},
        "several": {"names": [NAME]},
        "contract": {"name": {"en": "No tricks"}},
    }
    rows["reviews"] = [{"id": key, "data": {"params": ideas[key]}, "at": 2e9} for key in ideas]
    put_back_as_of("0018", either_database, rows)

    phone = Browser(serve(either_database), own.client.cookie)
    assert phone.get(f"/api/tables/{practice}").json()["players"][1]["name"] == NAME
    done(phone.request("DELETE", "/api/player"))
    found = contents(either_database)
    assert NAME not in as_text(found)
    assert [each["id"] for each in found["reviews"]] == ["contract"]


def test_an_open_socket_is_sent_the_chat_afresh_without_the_deleted_players_lines(client):
    lea = Seat(Browser(client), ONE_DEAL, ["me", "open", "casual"], name="Léa")
    own = lea.friend(NAME, Browser(client))
    for person, text in ((lea, "Hello"), (own, "A secret")):
        done(person.call("POST", "/chat", text=text))
    with lea.socket("?company=true") as socket:
        assert len(next_of(socket, "chat")["lines"]) == 2
        done(own.client.request("DELETE", "/api/player"))
        chat = next_of(socket, "chat")
    assert chat["is_past"]
    assert [(line["name"], line["text"]) for line in chat["lines"]] == [("Léa", "Hello"), ("?", "")]
