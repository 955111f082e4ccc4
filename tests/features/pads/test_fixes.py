"""Putting right a pad that is under way."""

import pytest

from support.api import listed_pads, next_of
from support.pads import DUJARDIN, NAMES, Pad


@pytest.fixture
def pad(client):
    """With seven deals and a free row."""
    client.get("/api/player")
    pad = Pad(client)
    for n in range(7):
        pad.put(n)
    pad.call("PUT", "/deals/7", {"name": "Misdeal", "points": [0, -20, 0, 0]})
    return pad


def seated(*ids, names=NAMES):
    return {"players": [{"id": each, "name": names[each]} for each in ids]}


def by_name(state):
    return dict(zip(state["players"], state["totals"], strict=True))


def declarers(state):
    turns = [row for row in state["deals"] if row["kind"] == "deal"] + state["to_come"]
    return "".join(state["players"][turn["declarer"]][0] for turn in turns)


def test_a_player_is_renamed_everywhere(pad, client):
    state = pad.fix(**seated(0, 1, 2, 3, names=["Zoé", *NAMES[1:]])).json()
    assert by_name(state) == {"Zoé": -300, "Béla": -220, "Cili": 200, "Dani": -100}
    assert listed_pads(client)[0]["players"][0] == "Zoé"
    assert "Zoé" in pad.call("GET", "/csv").text


def test_players_who_change_places_keep_what_they_took_however_often_it_is_sent(pad):
    before = pad.state()
    for _ in range(2):
        state = pad.fix(**seated(2, 0, 3, 1)).json()
        assert (by_name(state), state["player_ids"]) == (by_name(before), [2, 0, 3, 1])
        assert declarers(state) == "ADBCADBC"
    back = pad.fix(**seated(0, 1, 2, 3)).json()
    assert back["deals"] == before["deals"]


def test_doubles_go_with_their_players(client):
    pad = Pad(client, "classic")
    queens = {"contract": "no_queens", "declarer": 0, "counts": {"no_queens.Q": [1, 0, 1, 2]}}
    pad.call("PUT", "/deals/0", queens | {"doubles": [[1, 0], [1, 2], [1, 3], [2, 0], [0, 2]]})
    state = pad.fix(**seated(3, 2, 0, 1)).json()
    assert by_name(state) == {"Anna": -12, "Béla": 24, "Cili": -12, "Dani": -24}
    (row,) = pad.fix(first_declarer=3).json()["deals"]
    recounted = queens | {"declarer": 3, "doubles": row["doubles"], "rev": pad.rev}
    assert pad.call("PUT", "/deals/0", recounted).status_code == 200, "its doubles still stand"


def test_another_first_declarer_moves_every_turn_and_no_score(pad):
    before = pad.state()
    state = pad.fix(first_declarer=2).json()
    assert (declarers(state), state["totals"]) == ("CDABCDAB", before["totals"])
    assert pad.call("PUT", "/deals/8", DUJARDIN[7] | {"declarer": 1}).json()["is_over"]


def test_corrected_points_score_the_entries_again_and_touch_no_other_pad(pad, client):
    state = pad.fix(points={"no_hearts.H": -5, "domino.1": 200}).json()
    scores = [row["scores"] for row in state["deals"]]
    assert (scores[1], scores[5][0], scores[6]) == ([-20, 0, -15, -5], -180, [100, 0, 200, 0])
    assert pad.call("GET", "/rules").json()["contracts"][1]["prices"][0]["points"] == -5
    assert {"item": "no_hearts.H", "kind": "suit", "points": -10} in Pad(client).state()["points"]


def test_what_was_taken_outlasts_being_worth_nothing(pad):
    before = pad.state()["totals"]
    assert pad.fix(points={"no_last_two.last_trick": 0}).json()["totals"] == [
        before[0] + 100,
        *before[1:],
    ]
    assert pad.put(4, rev=pad.rev).is_success
    restored = pad.fix(points={"no_last_two.last_trick": -50})
    assert restored.json()["totals"] == before


def test_points_for_what_nobody_noted_are_refused(pad):
    pad.fix(points={"no_last_two.last_trick": 0})
    pad.undo(4)
    pad.put(4)
    refused = pad.fix(points={"no_last_two.last_trick": -50})
    assert "deal 5 does not say who took the last trick" in refused.json()["detail"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (seated(0, 1, 2), "each player once"),
        (seated(0, 1, 2, 2), "each player once"),
        (seated(0, 1, 2, 3, names=["a", "A", "b", "c"]), "two players are called"),
        (seated(0, 1, 2, 3, names=["a", " ", "b", "c"]), "must not be empty"),
        (seated(3, 2, 1, 0) | {"first_declarer": 4}, "not between 0 and 3"),
        (seated(3, 2, 1, 0) | {"moved_at": 9}, "not between 0 and 8"),
        ({"points": {"no_heart.H": 1}}, "did you mean “no_hearts.H”"),
        ({"points": {"no_hearts.H": 10**6}}, "not between"),
        ({"points": {"no_hearts.H": 0}}, "no_hearts"),
        ({"points": {"domino.3": 50}}, "deal 7 does not say who went out 3rd"),
    ],
)
def test_a_refused_fix_says_why_and_changes_nothing(pad, changes, cause):
    before = pad.state()
    reply = pad.fix(**changes)
    assert (reply.status_code, pad.state()) == (422, before)
    assert cause in reply.json()["detail"]


def test_an_empty_fix_is_taken_and_changes_nothing_but_the_revision(pad):
    before = pad.state()
    assert pad.fix().json() | {"rev": before["rev"]} == before


@pytest.mark.parametrize(
    "changes", [seated(1, 0, 2, 3), {"first_declarer": 1}, {"points": {"no_hearts.H": -5}}], ids=str
)
def test_a_fix_without_a_rev_changes_nothing(pad, changes):
    before = pad.state()
    reply = pad.call("PATCH", body=changes)
    assert (reply.status_code, reply.json()["code"]) == (409, "pad.fix_needs_rev")
    assert pad.state() == before
    assert pad.fix(**changes).is_success


def test_the_first_entry_says_who_declares_first(client):
    assert Pad(client).call("PATCH", body={"first_declarer": 1}).status_code == 422


def test_the_keeper_takes_the_pen_back_from_every_device_and_link(serve, either_database):
    own, other = serve(either_database), serve(either_database)
    for client in (own, other):
        client.get("/api/player")
    pad = Pad(own)
    link = pad.headers
    lent = {"Authorization": f"Bearer {pad.call('POST', '/pens', client=other).json()['token']}"}
    assert pad.call("GET", "/pens").json() == {"others": 1, "is_keeper": True}
    for headers in (link, lent):
        assert other.delete(f"{pad.path}/pens", headers=headers).status_code == 403

    with other.websocket_connect(f"{pad.path}/live") as socket:
        token = pad.call("DELETE", "/pens").json()["token"]
        next_of(socket, "pad", lambda said: said["pad"]["fixes"] == 1)
    for pad.headers in (link, lent):
        assert pad.put(0, other).status_code == 403
        assert pad.call("POST", "/pens", client=other).status_code == 403
    assert listed_pads(other) == []
    assert [each["token"] for each in listed_pads(own)] == [token]
    pad.headers = {"Authorization": f"Bearer {token}"}
    assert pad.put(0).status_code == 200
