"""The Prometheus metrics."""

import socket
import subprocess
import sys

import httpx2
import pytest
from prometheus_client.parser import text_string_to_metric_families

from barbu.errors import BarbuError
from barbu.server.database.backup_folder import Schedule
from support.api import eventually, friends, in_turn, next_of

ANY_PORT = ("127.0.0.1", 0)


def scrape(client):
    """Each sample's value, by its name and then its labels' values."""
    page = httpx2.get(f"http://127.0.0.1:{client.app.state.metrics.port}/metrics").text
    return {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(page)
        for sample in family.samples
    }


def test_they_count_requests_moves_sockets_and_limits(serve):
    client = serve(metrics=ANY_PORT, limits={"messages_per_minute": 1})
    people = friends(client, 3, players=3)
    before = scrape(client)
    person, state = in_turn(people)
    statuses = [person.move(state["seq"], state["legal_moves"][0]).status_code for _ in range(2)]
    assert statuses == [200, 409]
    person, state = in_turn(people)
    assert [person.call("POST", "/chat", text="Hi").status_code for _ in range(2)][1] == 429
    with person.socket() as live:
        for _ in range(2):
            live.send_json({"seq": state["seq"], "move": state["legal_moves"][0]})
        next_of(live, "refused")
        after = scrape(client)

    for status in ("200", "409"):
        assert after["barbu_requests_total", "POST", "/api/tables/{table_id}/moves", status] == 1
    assert after["barbu_request_seconds_count", "/api/tables/{table_id}/moves"] == 2
    assert after[("barbu_move_seconds_count",)] == 2
    assert [after[(f"barbu_{name}",)] for name in ("tables", "sockets", "database_up")] == [1] * 3
    assert after["barbu_queue", "bots"] == after["barbu_queue", "reviews"] == 0
    writes = "barbu_database_seconds_count", "write"
    assert after[writes] >= before[writes] + 2
    limit = "barbu_limits_reached_total", "messages"
    assert after[limit] == before.get(limit, 0) + 1
    assert person.id not in str(after)
    eventually(lambda: scrape(client)[("barbu_sockets",)] == 0)
    assert client.get("/metrics").status_code == 404


def test_no_request_can_make_up_a_label(serve):
    client = serve(metrics=ANY_PORT)
    for word in ("ONE", "TWO"):
        for path in ("/", "/api/", "/api/tables/", "/table/", "/assets/", "/device/x/"):
            client.get(path + word)
        client.request(word, "/api/health")
    labels = str(list(scrape(client)))
    assert "'other', '/api/health', '405'" in labels
    assert ("ONE" in labels, "TWO" in labels) == (False, False)


def test_the_last_backup_is_known_whichever_process_made_it(serve, tmp_path, clock):
    clock.error = 1_800_000_000 - clock.now()
    (tmp_path / "barbu-scheduled-2027-01-15-070000Z.sqlite").touch()
    client = serve(metrics=ANY_PORT, backups=Schedule(tmp_path))
    assert scrape(client)[("barbu_last_backup_timestamp_seconds",)] == 1_800_000_000 - 3600


def test_a_busy_port_is_named(serve):
    with (
        socket.create_server(ANY_PORT) as taken,
        pytest.raises(BarbuError, match=rf"metrics on 127.0.0.1, port {taken.getsockname()[1]}"),
    ):
        serve(metrics=taken.getsockname())


def test_a_server_without_them_does_not_load_their_library():
    script = "import sys, barbu.server.app; sys.exit('prometheus_client' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
