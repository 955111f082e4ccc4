"""Slow games whose players are told of their turns, over HTTP."""

from barbu.features.notices.sender import Sender
from support.api import Seat, eventually, in_turn, play_until

DAY = 86_400
SITE = "https://barbu.example.org:8443"


def subscribe(browser, inbox, language="en", **changes):
    body = {"endpoint": inbox.endpoint, **inbox.keys, "language": language, "site": SITE}
    return browser.request("PUT", "/api/push/subscription", json=body | changes)


def opt_in(browser, service, language="en", **changes):
    inbox = service.new_inbox()
    assert subscribe(browser, inbox, language, **changes).status_code == 204
    return inbox


def table_of(zoe, lea, turn_seconds=DAY):
    host = Seat(zoe, "dujardin", ["me", "open", "casual"], turn_seconds=turn_seconds)
    return [host, host.friend("Léa", lea)]


def to_next_turn_of(person, people):
    now = in_turn(people)[1]["seq"]
    return play_until(people, lambda who, state: who is person and state["seq"] > now)[1]


def zoes_turn(zoe, lea, **options):
    people = table_of(zoe, lea, **options)
    return people, to_next_turn_of(people[0], people)


def sender_of(client):
    return client.app.state.services.app[Sender]


def settle(*clients):
    """Every process looks for what is due, and all that it sends is answered."""
    for client in clients:
        client.portal.call(sender_of(client).send_due)
    eventually(lambda: not any(sender_of(client).sending for client in clients))


def seqs(inbox):
    return [each.notice["seq"] for each in inbox.pushes]
