"""Deleting a club."""

from support.api import finish
from support.clubs import ONE_CONTRACT, Club, bearing, done, refused
from support.store import as_text, contents


def test_a_deleted_club_leaves_nothing_but_its_players_own_games(serve, either_database):
    client = serve(either_database)
    club, other = Club(client, 6, rules=ONE_CONTRACT), Club(client, 3, name="Another")
    other.pad([0, 1, 2]).enter([0, 4, 6])
    pad = club.pad([0, 1, 2]).enter([0, 4, 6])
    belas_pen = done(club.call("POST", f"/pads/{pad.id}/pens", 1))["token"]
    unopened = club.night(players=3, pads=True).drawn["tables"][0]["id"]
    people, _ = club.night(players=3, duplicate=True).tables
    done(club.call("DELETE", f"/members/{club.members[1]}"))
    before = other.standings()

    assert refused(club.call("DELETE", "", 2)) == (403, "club.organisers_only")
    done(club.call("DELETE", ""))
    for reply in (club.call("GET", ""), club.call("DELETE", ""), club.join("Late")):
        assert refused(reply) == (404, "club.unknown")
    stored = as_text(contents(either_database))
    assert [each for each in (club.id, *club.members) if each in stored] == []
    assert other.standings() == before

    assert client.get(f"/api/pads/{unopened}").status_code == 404
    assert pad.enter([4, 0, 6]).call("GET")["winners"] == [1]
    ending = client.patch(
        f"/api/pads/{pad.id}", json={"is_ended": True}, headers=bearing(belas_pen)
    )
    assert refused(ending) == (403, "pad.not_its_pen")
    assert people[0].company()["club"] is None
    finish(people)
    assert people[0].call("POST", "/rematch").is_success
