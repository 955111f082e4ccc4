"""Notices of a slow game's turns, as a stand-in for a push service gets them."""

from email.utils import formatdate

import pytest

from barbu.errors import SetupError
from barbu.features.notices.model import hosts
from barbu.features.notices.sql import subscriptions
from barbu.features.tables.sql import presence
from barbu.server.database.backup import back_up, restore
from support.api import Seat, eventually, next_of
from support.browsers import Browser
from support.notices import (
    DAY,
    SITE,
    opt_in,
    sender_of,
    seqs,
    settle,
    subscribe,
    table_of,
    to_next_turn_of,
    zoes_turn,
)
from support.push_service import Mozilla, PushService
from support.store import sql


@pytest.fixture
def service(clock):
    with PushService(clock.now) as service:
        yield service


@pytest.fixture
def start(service, serve):
    def start(*location, round=0.05, also=()):
        return serve(*location, round=round, push_services=(service.url, *also))

    return start


def test_each_device_is_told_once_a_turn_by_two_processes(either_database, start, service, clock):
    clients = start(either_database), start(either_database)
    phone, laptop, lea = Browser(clients[0]), Browser(clients[1]), Browser(clients[1])
    people, state = zoes_turn(phone, lea)
    zoes_turn(phone, lea, turn_seconds=None)
    french, leas = opt_in(phone, service, "fr"), opt_in(lea, service)
    hungarian = opt_in(laptop, service, "hu")
    laptop.link(phone.code())
    eventually(lambda: french.pushes and hungarian.pushes)
    settle(*clients)
    people[1].call("POST", "/chat", text="Zoé?")
    clock.skip(3600)
    settle(*clients)
    assert (seqs(french), seqs(hungarian), leas.pushes) == ([state["seq"]], [state["seq"]], [])

    headers, _, notice = french.pushes[0]
    words = {
        "title": "Barbu\xa0: à vous de jouer",
        "body": "Manche 1 sur 8, avec Léa",
        "lang": "fr",
    }
    turn = {"table": people[0].id, "seq": state["seq"]}
    declared = {
        "navigate": f"{SITE}/table/{turn['table']}",
        "icon": f"{SITE}/assets/icon-192.png",
        "tag": f"{turn['table']}:{turn['seq']}",
        "data": turn,
    }
    assert french.shown == [notice]
    assert notice == words | turn | {"web_push": 8030, "notification": words | declared}
    assert hungarian.pushes[0].notice["title"] == "Barbu: te jössz"
    assert DAY - 60 < int(headers["TTL"]) <= DAY
    signed = headers["Authorization"]
    assert {signed.partition(",k=")[2]} == {c.get("/api/push/key").json()["key"] for c in clients}

    later = to_next_turn_of(people[0], people)["seq"]
    eventually(lambda: later in seqs(french))
    settle(*clients)
    assert seqs(french).count(later) == 1
    assert french.pushes[-1].headers["Topic"] == headers["Topic"]


def test_of_two_who_read_a_notice_one_gets_the_claim(either_database, start, service, clock):
    client = start(either_database, round=3600)
    zoe, database = Browser(client), client.app.state.services.database
    opt_in(zoe, service)
    zoes_turn(zoe, Browser(client))
    for now in (clock.now(), clock.now() + 2):  # a new notice, and one whose claim has run out
        with database.writing() as db:
            due = subscriptions.due(db, [service.url], now, 10)
            assert [len(subscriptions.claim(db, due, now + 1)) for _ in range(2)] == [1, 0]


def test_nobody_at_the_table_is_told_until_they_leave_or_forget_it(start, service, clock):
    clients = start(), start()
    zoe, lea = Browser(clients[0]), Browser(clients[0])
    (leaves, _), _ = zoes_turn(zoe, lea)
    (stays, _), _ = zoes_turn(zoe, lea)
    with stays.socket() as forgotten:
        with leaves.socket() as socket:
            next_of(forgotten, "state"), next_of(socket, "state")
            read = clients[1].app.state.services.database.read
            ids = [leaves.id, stays.id]
            eventually(lambda: all(clients[1].portal.call(read, presence.elsewhere, ids).values()))
            inbox = opt_in(zoe, service)
            settle(*clients)
            assert inbox.pushes == []
        eventually(lambda: clock.skip(31) or settle(*clients) or inbox.pushes)
        assert [each.notice["table"] for each in inbox.pushes] == [leaves.id]
        clock.skip(15 * 60)
        settle(*clients)
        assert [each.notice["table"] for each in inbox.pushes] == ids


def test_a_services_answer_decides_whether_and_when_a_notice_is_tried_again(
    start, service, database, clock
):
    client = start(round=3600)
    zoe, lea = Browser(client), Browser(client)
    elsewhere, inboxes = service.new_inbox(), {}
    for name, status, headers in [
        ("expired", 404, {}),
        ("gone", 410, {}),
        ("refused", 400, {}),
        ("moved", 307, {"Location": elsewhere.endpoint}),
        ("failing", 503, {}),
        ("seconds", 429, {"Retry-After": "600"}),
        ("date", 429, {"Retry-After": formatdate(clock.now() + 600, usegmt=True)}),
        ("unavailable", 503, {"Retry-After": "600"}),
        ("impatient", 408, {"Retry-After": "1"}),
        ("unreadable", 429, {"Retry-After": "soon"}),
        ("throttled", 201, {"X-WNS-Status": "channelthrottled"}),
    ]:
        device = Browser(client)
        device.link(zoe.recovery())
        inboxes[name] = opt_in(device, service)
        inboxes[name].answers = [(status, headers)]

    def counts_after(seconds):
        clock.skip(seconds)
        settle(client)
        return [len(inbox.pushes) for inbox in inboxes.values()]

    zoes_turn(zoe, lea)
    assert counts_after(0) == [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    assert sql(database, "SELECT count(*) FROM subscriptions") == [(9,)]
    assert counts_after(5) == [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    assert counts_after(90) == [1, 1, 1, 1, 2, 1, 1, 1, 2, 2, 2]
    zoes_turn(zoe, lea)
    assert counts_after(0) == [1, 1, 2, 2, 3, 1, 1, 1, 3, 3, 3]
    assert counts_after(600) == [1, 1, 2, 2, 3, 3, 3, 3, 3, 3, 3]
    assert elsewhere.pushes == []


def test_a_notice_that_gets_no_answer_is_tried_again(start, service, clock, monkeypatch, caplog):
    monkeypatch.setattr("barbu.features.notices.courier.ANSWER_SECONDS", 0.2)
    client = start(round=3600)
    zoe = Browser(client)
    inbox = opt_in(zoe, service)
    inbox.hangs = True
    zoes_turn(zoe, Browser(client))
    for seconds, tries in [(0, 1), (61, 2), (61, 2), (61, 3)]:
        clock.skip(seconds)
        settle(client)
        assert caplog.text.count("did not take a notice (TimeoutError)") == tries
    assert inbox.path not in caplog.text


def test_a_service_that_hangs_delays_no_other_and_a_restore_loses_nothing(
    start, service, database, tmp_path, clock, monkeypatch
):
    monkeypatch.setattr("barbu.features.notices.sender.AT_ONCE", 1)
    monkeypatch.setattr("barbu.features.notices.courier.ANSWER_SECONDS", 600)
    with PushService(clock.now) as slow:
        client = start(round=3600, also=[slow.url])
        zoe, lea = Browser(client), Browser(client)
        stuck, leas = opt_in(zoe, slow), opt_in(lea, service)
        stuck.hangs = True
        (first, _), _ = zoes_turn(zoe, lea)
        zoes_turn(zoe, lea)
        client.portal.call(sender_of(client).send_due)
        eventually(lambda: stuck.pushes)
        people = table_of(zoe, lea)
        state = to_next_turn_of(people[1], people)
        client.portal.call(sender_of(client).send_due)
        assert eventually(lambda: seqs(leas)) == [state["seq"]]
        assert len(stuck.pushes) == 1

        # As after a crash: a notice is claimed, and its sender will never say how it went.
        eventually(lambda: len(sender_of(client).sending) == 1)
        back_up(str(database), tmp_path / "backup")
        restore(tmp_path / "backup", str(tmp_path / "restored"))
        stuck.hangs = False
        restored = start(tmp_path / "restored", also=[slow.url])
        eventually(lambda: len(stuck.pushes) == 2)
        settle(restored)
        clock.skip(61)
        eventually(lambda: len(stuck.pushes) == 3)
        assert (stuck.pushes[2].notice["table"], len(leas.pushes)) == (first.id, 1)
        assert (
            len({each.headers["Authorization"].partition(",k=")[2] for each in stuck.pushes}) == 1
        )


def test_the_longest_names_fit_in_a_notice(start, service):
    client = start(round=3600)
    zoe, name = Browser(client), "🂡" * 39
    inbox = opt_in(zoe, service, site="https://" + "a" * 253)
    host = Seat(zoe, "dujardin", ["me", *["open"] * 4], turn_seconds=DAY)
    people = [host, *(host.friend(f"{name}{n}", Browser(client)) for n in range(4))]
    to_next_turn_of(host, people)
    settle(client)
    assert f"{name}3" in inbox.pushes[0].notice["body"]
    assert inbox.pushes[0].size <= Mozilla.MOST_BYTES


def test_a_device_has_one_subscription_which_goes_with_it(either_database, start, service):
    client = start(either_database, round=3600)
    phone, laptop, tablet, cleared, lea = (Browser(client) for _ in range(5))
    for device in (laptop, tablet):
        device.link(phone.code())
    replaced, phones, laptops, tablets = (
        opt_in(device, service) for device in (phone, phone, laptop, tablet)
    )
    taken_over = opt_in(cleared, service)
    subscribe(lea, taken_over)
    phone.cut_off(next(each["id"] for each in laptop.devices() if each["is_this"]))
    assert subscribe(laptop, laptops).json()["code"] == "player.gone"
    tablet.request("DELETE", "/api/push/subscription")
    zoes_turn(phone, lea)
    settle(client)
    assert [len(each.pushes) for each in (replaced, phones, laptops, tablets)] == [0, 1, 0, 0]
    assert sql(either_database, "SELECT count(*) FROM subscriptions") == [(2,)]
    phone.request("DELETE", "/api/player")
    assert sql(either_database, "SELECT endpoint FROM subscriptions") == [(taken_over.endpoint,)]
    assert sql(either_database, "SELECT * FROM turn_notices") == []


def test_what_cannot_be_sent_to_is_refused_by_name(start, serve, service):
    zoe, inbox = Browser(start()), service.new_inbox()
    with PushService() as unlisted:
        refusal = subscribe(zoe, unlisted.new_inbox()).json()
    assert (refusal["code"], refusal["params"]) == ("push.unknown_service", {"value": unlisted.url})
    assert subscribe(zoe, inbox, p256dh="B" + "A" * 86).json()["code"] == "push.bad_key"
    assert subscribe(zoe, inbox, auth="short").json()["code"] == "request.malformed"
    silent = Browser(serve(push_services=()))
    assert silent.get("/api/server").json()["sends_notices"] is False
    assert subscribe(silent, inbox).json()["code"] == "push.off"


def test_only_the_very_hosts_of_the_list_are_allowed():
    allowed = [
        "https://fcm.googleapis.com/fcm/send/a:b",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://web.push.apple.com/a",
        "https://web-2.push.apple.com/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2b",
    ]
    refused = [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example/a",
        "https://fcm.googleapis.com@example.test/a",
        "https://example.test\\@fcm.googleapis.com/a",
        "https://example.test#.notify.windows.com/a",
        "https://example.test/https://fcm.googleapis.com/a",
        "https://a.fcm.googleapis.com/a",
        "https://push.apple.com/a",
        "https://webpush.apple.com/a",
        "https://web.push-apple.com/a",
        "https://web.push.apple.com.example/a",
        "https://example.test/.push.apple.com/a",
        "https://web.push.apple.com:8443/a",
        "https://web.push.аpple.com/a",
        "https://notify.windows.com/a",
        "https://a.b.notify.windows.com/a",
        "https://*.notify.windows.com/a",
        "https://fcm.googleapis.com/a\r\nHost: example.test",
    ]
    usual = hosts.services_from([])
    assert [each for each in allowed + refused if hosts.service_of(each, usual)] == allowed
    assert "https://web.push.apple.com" in usual  # stored subscriptions name it
    assert hosts.services_from(["none"]) == ()
    assert hosts.services_from(["known", "Push.Example"]) == (*usual, "https://push.example")
    with pytest.raises(SetupError, match="--push-service"):
        hosts.services_from(["https://push.example/send"])
