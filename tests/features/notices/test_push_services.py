"""Notices get past what Apple, Google, Microsoft and Mozilla each refuse or delay."""

from contextlib import ExitStack

import pytest

from barbu.features.notices import sealing
from barbu.features.notices.courier import NO_CONTACT, Token
from barbu.features.notices.model import sites
from barbu.features.notices.sql import keys, subscriptions
from support.browsers import Browser
from support.notices import DAY, opt_in, settle, zoes_turn
from support.push_service import Apple, Google, Microsoft, Mozilla
from support.store import sql

HOUR = 3600


@pytest.fixture
def stand_in(clock):
    with ExitStack() as stack:
        yield lambda kind: stack.enter_context(kind(clock.now))


@pytest.fixture
def start(serve):
    def start(services, *location, **options):
        urls = tuple(each.url for each in services)
        return serve(*location, round=10**9, push_services=urls, **options)

    return start


def waiting_player(client, service, site="https://barbu.example.org", turn_seconds=14 * DAY):
    """Returns the inbox of a new player whose turn it is."""
    zoe = Browser(client)
    inbox = opt_in(zoe, service, site=site)
    zoes_turn(zoe, Browser(client), turn_seconds=turn_seconds)
    return inbox


def test_every_service_shows_a_notice_from_localhost_with_no_option_set(stand_in, start):
    services = [stand_in(kind) for kind in (Apple, Google, Microsoft, Mozilla)]
    client = start(services)
    inboxes = [waiting_player(client, each, "http://localhost:8732") for each in services]
    settle(client)
    assert [len(inbox.shown) for inbox in inboxes] == [1, 1, 1, 1]
    assert (
        inboxes[0].shown[0]["notification"]["navigate"].startswith("http://localhost:8732/table/")
    )


def test_one_token_serves_all_processes_and_sites_and_outlasts_a_restart(
    either_database, stand_in, start, clock
):
    apple = stand_in(Apple)
    clients = [start([apple], either_database) for _ in range(2)]
    named = ["https://barbu.example.org", "https://barbu.example.org", "https://a.example.net"]
    inboxes = [waiting_player(clients[0], apple, site) for site in named]
    settle(*clients)
    for seconds, tokens in [(HOUR, 1), (6 * HOUR, 2)]:
        clock.skip(seconds)
        restarted = start([apple], either_database)
        inboxes.append(waiting_player(restarted, apple))
        settle(restarted)
        assert len(apple.tokens) == tokens
    assert [(len(each.pushes), len(each.shown)) for each in inboxes] == [(1, 1)] * 5
    assert {each.pushes[0].claims["sub"] for each in inboxes} == {named[0]}

    with clients[0].app.state.services.database.writing() as db:
        subscriptions.remove_old(db, clock.now() + 31 * DAY, 400 * DAY)
    assert sql(either_database, "SELECT id FROM server_keys") == [("vapid",)]


def test_a_contact_that_apple_refuses_is_replaced_after_an_hour(stand_in, start, clock, caplog):
    apple = stand_in(Apple)
    apple.unknown_endings.append(".box")
    client = start([apple])
    inbox = waiting_player(client, apple, "https://barbu.fritz.box")
    for seconds in (0, HOUR / 2, HOUR / 2 + 1):
        clock.skip(seconds)
        settle(client)
    contacts = [each.claims["sub"] for each in inbox.pushes]
    assert contacts == ["https://barbu.fritz.box", "https://barbu.fritz.box", NO_CONTACT]
    assert len(inbox.shown) == 1
    assert "(status 403, BadJwtToken)" in caplog.text


def test_the_public_url_is_the_contact_and_completes_a_stored_host_name(stand_in, start, database):
    apple = stand_in(Apple)
    client = start([apple], public_url="https://cards.example.net:8443/")
    hosts = ("cards.example.net", "localhost")
    same, other = (waiting_player(client, apple, f"https://{host}") for host in hosts)
    sql(database, "UPDATE subscriptions SET site = replace(site, 'https://', '')")  # as 0.1.0 did
    settle(client)
    assert other.pushes[0].claims["sub"] == "https://cards.example.net"
    opened = same.shown[0]["notification"]["navigate"]
    assert opened == f"https://cards.example.net:8443/table/{same.shown[0]['table']}"
    assert "web_push" not in other.shown[0]  # its port is unknown, so the worker opens the table


@pytest.mark.parametrize(
    ("site", "origin", "contact"),
    [
        ("https://a.example.org:8443", "https://a.example.org:8443", "https://a.example.org"),
        ("a.example.org", "https://a.example.org", "https://a.example.org"),
        ("https://pi.local", "https://pi.local", None),
        ("https://pi", "https://pi", None),
        ("https://192.168.1.20", "https://192.168.1.20", None),
        ("http://[::1]:8732", "http://[::1]:8732", None),
        ("127.0.0.1", None, None),
        ("barbu.localhost", None, None),
        ("https://a:b:c", None, None),
    ],
)
def test_a_site_gives_an_origin_if_it_is_known_and_a_contact_if_it_is_public(site, origin, contact):
    assert (sites.origin_of(site, None), sites.contact_of(site)) == (origin, contact)


def test_microsofts_406_is_waited_out(stand_in, start, clock):
    microsoft = stand_in(Microsoft)
    client = start([microsoft])
    inbox = waiting_player(client, microsoft)
    microsoft.busy_until = clock.now() + 900
    for seconds, counts in [(0, (1, 0)), (600, (1, 0)), (302, (2, 1))]:
        clock.skip(seconds)
        settle(client)
        assert (len(inbox.pushes), len(inbox.shown)) == counts


def test_a_clock_that_ran_fast_leaves_no_pause_or_token_behind(stand_in, start, database, clock):
    microsoft = stand_in(Microsoft)
    client = start([microsoft])
    inbox = waiting_player(client, microsoft)
    inbox.answers = [(406,)]
    settle(client)
    late = clock.now() + 400 * DAY
    sql(database, "UPDATE subscriptions SET paused_until = :at", at=late)
    sql(database, "UPDATE turn_notices SET send_at = :at", at=late)
    with client.app.state.services.database.writing() as db:
        row_id = keys.PREFIX + microsoft.url
        header = sealing.authorization(keys.find(db, keys.KEY), microsoft.url, NO_CONTACT, late)
        keys.replace(db, row_id, keys.find(db, row_id), Token(header, NO_CONTACT, late, None).text)
    settle(client)
    assert len(inbox.shown) == 1


@pytest.mark.parametrize("kind", [Apple, Google, Mozilla])
def test_a_subscription_for_another_key_is_dropped_and_its_successor_told(
    kind, stand_in, start, clock
):
    service = stand_in(kind)
    client = start([service])
    zoe = Browser(client)
    opt_in(zoe, service).server_key = "another"
    zoes_turn(zoe, Browser(client))
    assert zoe.get("/api/push/key").json()["is_subscribed"]
    settle(client)
    assert not zoe.get("/api/push/key").json()["is_subscribed"]
    successor = opt_in(zoe, service)
    clock.skip(61)
    settle(client)
    assert len(successor.shown) == 1


def test_a_notice_that_is_never_authorised_is_given_up(stand_in, start, clock):
    mozilla = stand_in(Mozilla)
    client = start([mozilla])
    inbox = waiting_player(client, mozilla)
    inbox.answers = [Mozilla.BAD_TOKEN] * 12
    for _ in range(12):
        settle(client)
        clock.skip(HOUR + 1)
    assert len(inbox.pushes) == 9
