"""A club's nights, and what duplicate keeps from whom."""

import pytest

from support.api import finish, play_until
from support.browsers import Browser
from support.clubs import ONE_CONTRACT, Club, ClubPad, bearing, done, refused
from support.deals import BIG_TABLE

TWO_DEALS = {"extends": "dujardin", "play": ["no_king_of_hearts", "no_queens"]}


def finish_first_deal(people):
    return play_until(people, lambda _, state: len(state["deals"]) == 1)[1]


def test_a_second_night_mixes_those_who_have_not_met(serve, either_database):
    club = Club(serve(either_database), 9, rules=ONE_CONTRACT)
    mistake = club.night(players=3)
    done(club.call("POST", f"{mistake.path}/close"))
    tables = [table for _ in range(4) for table in club.night(players=3).drawn["tables"]]
    pairs = [
        (a, b) for table in tables for a in table["members"] for b in table["members"] if a < b
    ]
    assert len(pairs) == len(set(pairs)) == 36


@pytest.mark.parametrize(
    ("body", "people", "seats", "sitting_out"),
    [
        ({"bots": "casual"}, [4, 3, 3], [4, 4, 4], 0),
        ({"bots": None}, [4, 3, 3], [4, 3, 3], 0),
        ({"remainder": "sit_out"}, [4, 4], [4, 4], 2),
        ({"duplicate": True}, [4, 4], [4, 4], 2),
        ({"rules": "classic", "pads": True}, [4, 4], [4, 4], 2),
    ],
)
def test_those_left_over_get_bots_or_another_size_of_table_or_sit_out(
    client, body, people, seats, sitting_out
):
    night = Club(client, 10, rules="dujardin").night(players=4, **body)
    assert [len(table) for table in night.tables] == people
    assert [len(table["seats"]) for table in night.state()["tables"]] == seats
    assert len(night.state()["sitting_out"]) == sitting_out


@pytest.mark.parametrize(("people", "players"), [(2, 2), (14, 7), (10, 10)])
@pytest.mark.parametrize("pads", [False, True])
def test_a_night_has_tables_of_two_to_ten(client, people, players, pads):
    night = Club(client, people, rules=BIG_TABLE).night(players=players, pads=pads)
    assert [len(table) for table in night.tables] == [players] * (people // players)


@pytest.mark.parametrize("pads", [False, True])
def test_a_draw_that_is_sent_again_gives_the_same_night(client, pads):
    club = Club(client, 7, rules=ONE_CONTRACT)
    wish = {"players": 3, "remainder": "sit_out", "pads": pads}
    first = club.night(attempt="a", **wish).drawn
    assert club.night(attempt="a", **wish).drawn == first
    assert club.night(attempt="b", **wish).drawn["id"] != first["id"]
    assert done(club.call("GET", ""))["night_count"] == 2


def test_a_night_that_cannot_be_drawn_says_why(client):
    club = Club(client, 5, rules="classic")
    for by, body, code in [
        (1, {}, "club.organisers_only"),
        (0, {"members": club.members[:1]}, "night.how_many"),
        (0, {"members": [*club.members, "nobody"]}, "club.unknown_member"),
        (0, {"members": club.members * 2}, "field.twice"),
        (0, {"members": club.members[:3]}, "night.too_few"),
        (0, {"remainder": "sizes"}, "night.no_sizes"),
        (0, {"remainder": "sizes", "duplicate": True}, "night.one_size"),
        (0, {"pads": True, "duplicate": True}, "night.online_only"),
    ]:
        reply = club.call("POST", "/nights", by, **{"members": club.members} | body)
        assert refused(reply)[1] == code
    assert done(club.call("GET", ""))["nights"] == []


def test_a_night_on_pads_is_followed_and_counted(client):
    club = Club(client, 6, rules=ONE_CONTRACT)
    night = club.night(players=3, pads=True)
    for table in night.drawn["tables"]:
        assert not night.state()["is_over"]
        by = club.members.index(table["members"][1])
        token = done(club.call("POST", f"/pads/{table['id']}/pens", by))["token"]
        ClubPad(client, table["id"], token).enter([0, 4, 6])
    state = night.state()
    assert (state["is_over"], state["tables"][1]["totals"]) == (True, [0, -40, -60])
    assert sorted(line["mean_place"] for line in club.standings().values()) == [1, 1, 2, 2, 3, 3]


def test_a_duplicate_deal_is_kept_from_outsiders_until_every_table_has_played_it(
    serve, either_database
):
    client = serve(either_database)
    club = Club(client, 6, rules=TWO_DEALS)
    night = club.night(players=3, duplicate=True)
    quick, slow = night.tables
    assert [person.state()["hand"] for person in quick] == [each.state()["hand"] for each in slow]
    path, review = quick[0].path, f"/api/reviews/{quick[0].id}"

    def seen_from_outside():
        """How many deals each way in shows, of the quick table."""
        at = [client.get(f"{path}?at={seq}") for seq in (0, first_end - 1, first_end, last + 9)]
        practice = [
            client.post(f"{review}/practice", json={"deal": n, "index": 0}) for n in range(2)
        ]
        return {
            "at": sum(reply.is_success for reply in at[1:3]),
            "record": len(client.get(f"{path}/record").json()["deals"]),
            "shuffles": len(client.get(f"{path}/shuffles").json()),
            "review": len(client.get(f"{review}?wait=false").json()["deals"]),
            "viewer": sum(client.get(f"{review}/deals/{n}").is_success for n in range(2)),
            "practice": sum(reply.is_success for reply in practice),
            "page": sum(club.call("GET", f"{night.path}/deals/{n}").is_success for n in range(2)),
            "night": night.state()["open_deals"],
        }

    def assert_no_watching():
        for end in ("", "/company"):
            assert refused(client.get(path + end)) == (403, "night.sealed")
            assert refused(client.get(path + end, headers=slow[0].headers))[0] == 403
        with client.websocket_connect(f"{path}/live?seq=0") as socket:
            assert socket.receive_json()["code"] == "night.sealed"
        assert refused(quick[0].call("POST", "/challenge", name="Me")) == (403, "night.sealed")
        assert {line["games"] for line in club.standings().values()} == {0}
        assert done(club.call("GET", "/games")) == []

    first = finish_first_deal(quick)
    first_end, last = first["seq"], finish(quick)["seq"]
    assert set(seen_from_outside().values()) == {0}
    assert {total for table in night.state()["tables"] for total in table["totals"]} == {0}
    assert_no_watching()
    assert len(quick[0].call("GET", "/record").json()["deals"]) == 2
    body, own = {"deal": 1, "index": 0}, quick[0].headers
    practice = done(client.post(f"{review}/practice", json=body, headers=own))
    assert refused(client.get(f"/api/tables/{practice['id']}")) == (403, "night.sealed")
    assert client.get(
        f"/api/tables/{practice['id']}", headers=bearing(practice["token"])
    ).is_success

    finish_first_deal(slow)
    assert set(seen_from_outside().values()) == {1}
    assert night.state()["tables"][0]["totals"] == first["totals"]
    assert_no_watching()

    finish(slow)
    assert set(seen_from_outside().values()) == {2}
    assert client.get(path).is_success
    assert [line["games"] for line in club.standings().values()] == [1] * 6


def test_duplicate_ranks_each_player_against_the_same_seat(client):
    club = Club(client, 7, rules=ONE_CONTRACT)
    night = club.night(players=4, duplicate=True, bots="casual")
    person, state = play_until(night.tables[0], lambda *_: True)
    done(person.move(state["seq"], state["legal_moves"][-1]))
    assert person.state()["last_choice"] is None
    ends = night.play()
    ranking = night.state()["ranking"]
    assert sorted(each["member"] for each in ranking) == sorted(club.members)
    assert [each["margin"] for each in ranking] == sorted(each["margin"] for each in ranking)[::-1]
    for each in ranking:
        own, other = (ends[n]["totals"][each["seat"]] for n in (each["table"], 1 - each["table"]))
        assert (each["margin"], each["place"], each["of"]) == (own - other, 1 + (other > own), 2)
    deal = done(club.call("GET", f"{night.path}/deals/0"))
    assert [table["scores"] for table in deal["tables"]] == [end["totals"] for end in ends]
    assert deal["hands"] == night.tables[1][0].call("GET", "/record").json()["deals"][0]["hands"]


def test_closing_a_night_opens_it_and_what_is_played_later_does_not_count(client):
    club = Club(client, 9, rules=ONE_CONTRACT)
    night = club.night(players=3, duplicate=True)
    *finished, abandoned = night.tables
    for people in finished:
        finish(people)
    assert refused(club.call("POST", f"{night.path}/close", 1)) == (403, "club.organisers_only")
    done(club.call("POST", f"{night.path}/close"))
    assert client.get(finished[0][0].path).is_success
    finish(abandoned)
    assert sorted(line["games"] for line in club.standings().values()) == [0] * 3 + [1] * 6
    assert {(each["table"], each["of"]) for each in night.state()["ranking"]} == {(0, 2), (1, 2)}
    assert len(done(club.call("GET", f"{night.path}/deals/0"))["tables"]) == 2


def test_in_duplicate_nobody_may_ask_for_a_seat_at_another_table(client):
    anna = Browser(client)
    club = Club(anna, 6, rules=ONE_CONTRACT)
    other = next(
        table["id"]
        for table in club.night(players=3, duplicate=True).drawn["tables"]
        if club.members[0] not in table["members"]
    )

    def ask(browser):
        token = done(browser.post(f"/api/tables/{other}/guests", json={}))["token"]
        path = f"/api/tables/{other}/guests/mine/request"
        return browser.request("PUT", path, json={"seat": 0}, headers=bearing(token))

    assert refused(ask(anna)) == (403, "night.other_table")
    assert ask(Browser(client)).is_success


def test_a_nights_pads_are_listed_only_for_those_who_open_them(client):
    anna = Browser(client)
    club = Club(anna, 6, rules=ONE_CONTRACT)
    first, _ = club.night(players=3, pads=True).drawn["tables"]
    done(club.call("POST", f"/pads/{first['id']}/pens"))
    assert anna.ids() == [first["id"]]
