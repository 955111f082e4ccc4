"""The server's log tells its owner what happens, and nothing of the games."""

import json
import logging
import re
import sys
from contextlib import closing
from unittest.mock import MagicMock

import httpx2
import pytest
from sqlalchemy import Boolean, bindparam, text
from websockets.sync.client import connect

from barbu.cli import run
from barbu.refusals import StorageError
from barbu.server.database.opening import REVISION, open_database
from barbu.server.watching.log import Log, keeping_log
from barbu.service.tokens import mark
from support.api import ONE_DEAL, Seat, eventually, finish, friends, in_turn
from support.pads import Pad
from support.released import write_database
from support.server import Server
from support.store import sql

CHAT = "I hold the bearded king"
# A server with one more route, which fails in every way that Python reports, quoting its request.
FAULTY = """
import asyncio, logging, threading, warnings
from barbu.cli import main
from barbu.service.app import Caller
from barbu.service.use_case import use_case

def fail(*quoted):
    raise ValueError(*quoted)

async def fail_later(quoted):
    fail(quoted)

@use_case("POST /faults/{table_id}")
async def fault(caller: Caller, table_id: str, content: bytes) -> None:
    quoted = f"{table_id} {caller.token} {caller.cookie} {content.decode()}"
    warnings.warn(quoted)
    asyncio.create_task(fail_later(quoted))
    asyncio.get_running_loop().call_soon(fail, quoted)
    threading.Thread(target=fail, args=[quoted]).start()
    logging.getLogger("some.library").error("Cannot handle %s", quoted)
    logging.getLogger("some.library").error(f"Lost track of {quoted}")
    logging.getLogger("barbu.admin").info("Approved a club")
    try:
        {}[quoted]
    except KeyError as error:
        raise ExceptionGroup(quoted, [RuntimeError(quoted)]) from error

main()
"""


def test_a_day_of_games_faults_and_limits_is_told_without_its_secrets(database, tmp_path):
    write_database(database)
    flags = ["--log-level", "debug", "--log-format", "json", "--limit", "messages_per_minute=2"]
    with (
        (tmp_path / "log").open("w") as errors,
        Server(database, [sys.executable, "-c", FAULTY], flags, stderr=errors) as server,
        httpx2.Client(base_url=server.url) as client,
    ):
        finished, pad = friends(client, rules=ONE_DEAL), Pad(client)
        finish(finished)
        pad.put(0)
        person, state = in_turn(people := friends(client))
        chats = [person.call("POST", "/chat", text=CHAT).status_code for _ in range(30)]
        assert chats.count(429) >= 20

        address = f"ws://127.0.0.1:{server.port}{person.path}/live"
        with connect(address, subprotocols=["barbu", f"bearer.{person.token}"]) as socket:
            socket.recv()
            socket.send(json.dumps({"seq": state["seq"] - 1, "move": state["hand"][0]}))
            socket.send(CHAT.encode() + b"\xff", text=True)
        client.get("/api/player")
        damaged = Seat(client, seats=["me", "open", "open"])
        sql(
            database,
            "UPDATE tables SET rev = rev + 1, company = :junk WHERE id = :id",
            junk=json.dumps(CHAT),
            id=damaged.id,
        )
        assert damaged.call("GET", "").status_code == 410
        sql(
            database,
            "CREATE TRIGGER full BEFORE INSERT ON events BEGIN SELECT RAISE(ABORT, 'full'); END",
        )
        assert person.move(state["seq"], state["legal_moves"][0]).status_code == 503
        quoted = " ".join([CHAT, *state["hand"]])
        failed = client.post(f"/api/faults/{person.id}", content=quoted, headers=person.headers)
        assert failed.status_code == 500
        eventually(lambda: (tmp_path / "log").read_text().count('"error": "ValueError"') == 3)
        cookie = client.cookies["barbu_device"]
        server.process.terminate()
        log = server.process.communicate()[0] + (tmp_path / "log").read_text()

    seats = [*finished, *people, damaged]
    secrets = [cookie, CHAT, pad.path.split("/")[-1], pad.headers["Authorization"].split()[1]]
    secrets += [each for seat in seats for each in (seat.id, seat.token)] + ["Zoé", "Zo\\u00e9"]
    assert [each for each in secrets if each in log] == []
    assert re.findall(r"\b[2-9TJQKA][SHDC]\b", log) == []

    entries = [json.loads(line) for line in log.splitlines()]
    told = "\n".join(f"{each['level']} {each['message']}" for each in entries)
    for expected in (
        f"warning Upgrading the database. A backup of it as it was is in {tmp_path}/barbu-before-",
        f"info Migrated the database to revision {REVISION}",
        f"has started at {server.url}/, on {database}, with no password",
        f"warning Damaged: table {mark(damaged.id)}",
        "error A request was refused: the database is not working (full)",
        "error Cannot handle …",
        "warning UserWarning at",
        "info Approved a club",
    ):
        assert expected in told
    assert told.endswith("info Barbu has stopped")
    limits = [each for each in entries if each.get("limit") == "messages"]
    assert {each["address"] for each in limits} == {"127.0.0.1"}
    assert sum(each.get("repeats", 1) for each in limits) == chats.count(429) > 5 * len(limits)
    (fault,) = (each for each in entries if each.get("error") == "ExceptionGroup")
    assert {"KeyError", "RuntimeError"} < set(fault["traceback"])
    assert any(re.fullmatch(r"__main__:\d+ in fault", line) for line in fault["traceback"])


def test_a_failed_statement_is_told_without_its_values(either_database, capsys):
    attempts = [text("SELECT :value").bindparams(bindparam("value", CHAT, Boolean))]
    attempts += [text("INSERT INTO players (id) VALUES (:id), (:id)").bindparams(id=CHAT)]
    if "://" in either_database:
        attempts += [text("SELECT CAST(:value AS integer)").bindparams(value=CHAT)]
    with keeping_log("info", as_json=False), closing(open_database(either_database)) as database:
        for attempt in attempts:
            with pytest.raises(StorageError) as refusal, database.writing() as db:
                db.execute(attempt)
            logging.getLogger("barbu.server").error("Fault", exc_info=refusal.value)
    log = capsys.readouterr().err
    assert log.count("ERROR Fault: the database is not working") == len(attempts)
    assert CHAT not in log


def test_a_flood_from_many_addresses_takes_a_few_lines_and_hides_nothing_else(capsys):
    limits = logging.getLogger("barbu.limits")
    with keeping_log("info", as_json=False):
        for number, name in enumerate(["requests"] * 200 + ["sockets"]):
            limits.warning("Reached %s, by %d", name, number, extra={"limit": name})
        for name in [*range(20), *["A\nERROR \x1b[2J"] * 20]:
            logging.getLogger("barbu.admin").info("Renamed a club to %s", name)
    lines = [line.split(" ", 1)[1] for line in capsys.readouterr().err.splitlines()]
    assert lines == [
        *(f"WARNING Reached requests, by {number}" for number in range(10)),
        "WARNING Reached sockets, by 200",
        *(f"INFO Renamed a club to {number}" for number in range(20)),
        r"INFO Renamed a club to A\nERROR \x1b[2J",
        "WARNING Reached requests, by 199 (190 more like this in the last minute)",
        r"INFO Renamed a club to A\nERROR \x1b[2J (19 more like this in the last minute)",
    ]


def test_repeats_are_told_unasked_once_their_time_is_up(capsys):
    log, entries = Log(as_json=True, quiet_seconds=0.01), []
    record = logging.makeLogRecord({"name": "barbu", "levelno": logging.ERROR, "msg": "Again"})
    with log.lock:  # so that the time is not up before the last of them
        for _ in range(3):
            log.handle(record)

    def told():
        with log.lock:
            entries.extend(map(json.loads, capsys.readouterr().err.splitlines()))
        return [each.get("repeats") for each in entries]

    eventually(lambda: told() == [None, 2])
    log.handle(record)
    assert told() == [None, 2, None]


@pytest.mark.parametrize(("flags", "lines"), [([], 0), (["--no-browser"], 2)])
def test_a_family_at_a_terminal_sees_one_line(flags, lines, database, capsys, monkeypatch):
    monkeypatch.setattr("uvicorn.Server.run", MagicMock())
    monkeypatch.setattr("webbrowser.open", MagicMock())
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert run(["--port", "0", "--db", str(database), *flags]) == 0
    out, err = capsys.readouterr()
    assert re.fullmatch(r"Barbu is ready at \S+ \(Ctrl-C stops it\)\n", out)
    assert err.count(" INFO ") == err.count("\n") == lines


def test_a_refusal_to_start_is_json_too(tmp_path, capsys):
    assert run(["--port", "0", "--db", str(tmp_path), "--log-format", "json"]) == 1
    entry = json.loads(capsys.readouterr().err)
    assert (entry["level"], "cannot be opened" in entry["message"]) == ("error", True)
