"""A right ends with whatever it rested on, and a duplicate night gives nobody a second seat."""

import pytest

from barbu.features.players.sql import players
from barbu.service.tokens import fingerprint
from rights.people import Circle, device_id, read, second_device
from support.api import ONE_DEAL, Seat, finish, next_of
from support.browsers import Browser
from support.clubs import bearing, done, refused, seat_at
from support.pads import Pad
from support.store import contents, sql

WRONG = 403, "club.wrong_invitation"


@pytest.mark.parametrize("fate", ["removed", "demoted", "left", "cut_off", "deleted", "renewed"])
def test_an_organisers_links_end_with_their_right_to_give_them(client, fate):
    club = Circle(client, 2)
    done(club.about(1, "PATCH", is_organiser=True))
    phone, laptop = club.browsers[1], second_device(club.browsers[1])
    links = club.personal_link(0, by=1), done(club.call("PUT", "/invitation", 1))["invitation"]
    ending = {
        "removed": lambda: club.about(1, "DELETE"),
        "demoted": lambda: club.about(1, "PATCH", is_organiser=False),
        "left": lambda: club.about(1, "DELETE", by=1),
        "cut_off": lambda: laptop.cut_off(device_id(phone)),
        "deleted": lambda: laptop.request("DELETE", "/api/player"),
        "renewed": lambda: club.call("POST", "/invitation"),
    }
    done(ending[fate]())
    assert [refused(club.join(Browser(client), each)) for each in links] == [WRONG] * 2
    assert done(club.call("GET", ""))["own"]["is_organiser"]


def test_a_removed_members_pens_and_invitation_end_until_the_removal_is_undone(client):
    club, accomplice = Circle(client, 3), Browser(client)
    seats = [{"member": each} for each in club.members]
    pad = done(club.call("POST", "/pads", 1, seats=seats))
    path = f"/api/pads/{pad['id']}"
    lent = done(accomplice.post(f"{path}/pens", headers=bearing(pad["token"])))["token"]
    other = done(club.call("POST", f"/pads/{pad['id']}/pens", 2))["token"]

    def writes():
        tokens, body = (pad["token"], lent, other), {"is_ended": False}
        return [client.patch(path, json=body, headers=bearing(t)).is_success for t in tokens]

    done(club.about(1, "DELETE"))
    assert writes() == [False, False, True]
    for method, code in (("POST", "pad.not_its_pen"), ("DELETE", "pad.keeper_only")):
        borrowing = club.browsers[1].request(method, f"{path}/pens", headers=bearing(other))
        assert refused(borrowing) == (403, code)
    for browser in (club.browsers[1], accomplice):
        assert refused(club.join(browser, club.invitation)) == WRONG
    done(club.about(1, "POST", "/return"))
    assert writes() == [True] * 3
    done(club.join(accomplice, club.invitation))


def test_a_cut_off_closes_that_devices_socket_and_no_other(client):
    phone = Browser(client)
    lost, laptop = Seat(phone, ONE_DEAL, ["me", "open", "open"]), second_device(phone)
    kept = seat_at(client, lost.id, 0, *laptop.tokens(lost.id))
    with lost.socket() as ending, kept.socket() as staying:
        for socket in (ending, staying):
            next_of(socket, "state")
        done(laptop.cut_off(device_id(phone)))
        assert next_of(ending, "error")["code"] == "table.seat_gone"
        staying.send_text("ping")
        assert next_of(staying, "pong")


def test_upkeep_removes_only_the_tokens_and_players_that_nothing_uses(client, database):
    club, program = Circle(client, 2), Seat(client, ONE_DEAL, ["me", "open", "open"])
    guest, gone, unlisted = program.guest(name="Max"), program.friend("Léa"), Pad(club.browsers[0])
    club.browsers[0].request("DELETE", unlisted.path.replace("/api", "/api/device"))
    recovery, before = club.browsers[0].recovery(), contents(database)
    done(club.about(1, "DELETE"))
    done(gone.call("DELETE", "/seats/mine"))
    # As when its table has been abandoned and deleted.
    its = "DELETE FROM sittings WHERE person = (SELECT subject FROM grants WHERE hash = :own)"
    sql(database, its, own=fingerprint(gone.token))

    with client.app.state.services.database.writing() as db:
        while any(unused := players.unused(db)):
            players.remove_unused(db, *unused)
    after = contents(database)
    assert [len(before[each]) - len(after[each]) for each in ("grants", "players")] == [1, 1]
    done(club.about(1, "POST", "/return"))
    assert done(client.get(club.path, headers=bearing(club.tokens[1])))["own"]
    for reply in (program.call("GET", ""), guest.call("GET", ""), unlisted.call("GET", "/pens")):
        assert reply.is_success
    done(club.join(Browser(client), club.invitation))
    done(Browser(client).link(recovery))


class TestDuplicate:
    """The organiser is `anna`, and `rival` is a member at the other table."""

    @pytest.fixture(autouse=True)
    def _night(self, client):
        self.club = club = Circle(client, 6)
        self.earlier_links = [club.personal_link(n) for n in range(6)]
        self.night = done(club.draw(duplicate=True))
        self.anna, (self.own_table, _) = club.browsers[0], club.seat(self.night, 0)
        self.rival = next(n for n in range(6) if club.seat(self.night, n)[0] != self.own_table)
        self.table, self.seat = club.seat(self.night, self.rival)

    def leave_the_club(self):
        done(self.club.about(self.rival, "PATCH", is_organiser=True))
        done(self.club.about(0, "DELETE"))

    def ask_for_the_rivals_seat(self, browser):
        guest = done(browser.post(f"/api/tables/{self.table}/guests", json={}))
        path, headers = f"/api/tables/{self.table}/guests/mine/request", bearing(guest["token"])
        return guest, browser.request("PUT", path, json={"seat": self.seat}, headers=headers)

    def test_two_players_are_linked_only_once_the_night_is_over(self, client):
        rival, club = self.club.browsers[self.rival], self.club
        seats = {n: club.seat(self.night, n) for n in range(6)}
        own = [n for n in seats if seats[n][0] == self.own_table]
        finish([seat_at(client, *seats[n], club.tokens[n]) for n in own])
        done(self.anna.request("DELETE", f"/api/device/tables/{self.own_table}"))
        for one, other in ((self.anna, rival), (rival, self.anna)):
            assert refused(one.link(other.code())) == (409, "player.same_night")
        done(club.call("POST", f"/nights/{self.night['id']}/close"))
        done(self.anna.link(rival.code()))

    def test_a_token_moves_no_seat_not_even_by_way_of_another_table(self, client):
        other = done(self.club.call("POST", "/tables", self.rival, players=3))
        for table in (self.table, other["id"]):
            path = f"/api/tables/{table}/seats/mine/move"
            moved = Browser(client).post(path, headers=bearing(other["token"]))
            assert refused(moved) == (409, "night.seats_fixed")

    def test_a_personal_link_must_be_new_and_the_table_sees_it_used(self, client):
        phone = Browser(client)
        old = self.club.join(phone, self.earlier_links[self.rival])
        assert refused(old) == (409, "night.link_too_old")
        token = done(self.club.join(phone, self.club.personal_link(self.rival)))["token"]
        line = seat_at(client, self.table, self.seat, token).company()["chat"][-1]
        assert (line["kind"], line["seat"]) == ("let_in", self.seat)
        assert read(client, self.table, self.club.tokens[self.rival]).status_code == 403

    def test_leaving_the_club_opens_no_other_seat(self):
        self.leave_the_club()
        link = self.club.personal_link(self.rival, by=self.rival)
        assert refused(self.club.join(self.anna, link)) == (403, "night.other_table")
        assert refused(self.ask_for_the_rivals_seat(self.anna)[1]) == (403, "night.other_table")

    def test_passing_ones_own_seat_on_opens_no_other(self, client):
        done(self.club.join(Browser(client), self.club.personal_link(0)))
        assert refused(self.ask_for_the_rivals_seat(self.anna)[1]) == (403, "night.other_table")

    def test_a_guest_who_has_since_linked_with_a_player_is_not_let_in(self, client):
        guest, asked = self.ask_for_the_rivals_seat(phone := Browser(client))
        done(asked)
        done(phone.link(self.anna.code()))
        path, answers = f"/api/tables/{self.table}/guests/{guest['guest']}/seat", []
        for n in range(6):
            if n != self.rival and self.club.seat(self.night, n)[0] == self.table:
                headers = bearing(self.club.tokens[n])
                answers.append(client.put(path, json={"seat": self.seat}, headers=headers))
        assert "night.other_table" in [each.json()["code"] for each in answers if each.content]
        assert self.anna.tokens(self.table) == []

    def test_a_cookie_opens_no_socket_since_that_would_outlast_a_cut_off(self, client):
        path, cookie = f"/api/tables/{self.own_table}", f"barbu_device={self.anna.cookie}"
        assert self.anna.get(path).is_success
        with client.websocket_connect(f"{path}/live", headers={"Cookie": cookie}) as socket:
            assert socket.receive_json()["code"] == "night.sealed"
