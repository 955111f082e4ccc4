"""`barbu join` against a real server on loopback."""

import json
import os
import pickle
import random
import shutil
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2
import pytest

import barbu
from barbu.cli import run
from barbu.cli.online import identity
from barbu.cli.online.client import decoded, refusal_from
from barbu.cli.online.link import Link, read_link
from barbu.locales import Translator
from support.api import Seat, eventually
from support.server import Server

SHORT = {"extends": "dujardin", "order": "fixed", "play": ["no_tricks", "no_queens"]}
DOUBLING = {"extends": "classic", "play": ["trumps", "domino"], "deck": 32, "doubling": {"owed": 1}}
HOUSE = {
    "extends": "hungarian",
    "name": "Chez Zoé\u00a0!",
    "order": "fixed",
    "play": ["domino", "salad"],
    "contracts": {"no_queens": {"points": {"Q": 7}}},
}
DUCK = """
import pickle, random
from pathlib import Path

class Duck:
    def __init__(self, seed=None):
        self.lots = random.Random(seed)

    def choose(self, view):
        if Path(__file__).with_name("break").exists():
            raise KeyError("quack")
        with Path(__file__).with_name("views").open("ab") as file:
            pickle.dump(view, file)
        return self.lots.choice(view.legal_moves)
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("join") / "barbu.sqlite") as server:
        yield server


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(DUCK)


@pytest.fixture
def table(server):
    """Opens a table, and gives its host with the invitation as `link`."""
    with httpx2.Client(base_url=server.url, headers={"Connection": "close"}) as client:

        def opened(rules=SHORT, seats=("me", "open", "casual", "casual"), **more):
            host = Seat(client, rules, seats, **more)
            host.link = f"{server.url}/table/{host.id}"
            return host

        yield opened


def joining(link, *options):
    """Runs the command beside the test, and gives its exit status to come."""
    status, line = Future(), ["join", link, "--bot", "mine.py:Duck", "--seed", "1", *options]
    threading.Thread(target=lambda: status.set_result(run(line)), daemon=True).start()
    return status


@contextmanager
def terminal(link, *options, **streams):
    line = [sys.executable, "-m", "barbu", "join", link, *options]
    with Path("shown").open("w") as shown:
        process = subprocess.Popen(line, stdout=shown, stderr=shown, **streams)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def shows(text, times=1):
    return eventually(lambda: " ".join(Path("shown").read_text().split()).count(text) >= times)


def players(host):
    return host.company()["players"]


def views_seen():
    with Path("views").open("rb") as file, suppress(EOFError):
        while True:
            yield pickle.load(file)


def views_of_the_engine(host, seat):
    """What the engine shows the seat before each move that was not part of a claim."""
    record, views = host.call("GET", "/record").json(), []
    for number, deal in enumerate(record["deals"]):
        opening = {key: deal[key] for key in ("declarer", "hands")} | {"moves": []}
        game = barbu.Game.from_record(record | {"deals": [*record["deals"][:number], opening]})
        for index, move in enumerate(deal["moves"]):
            if game.turn == seat and index not in deal.get("by_bot", ()):
                views.append(game.view(seat))
            game = game.play(move)
    return views


def whole(views):
    return [(view, view.earlier_deals) for view in views]


@pytest.mark.parametrize(
    ("rules", "count"), [(SHORT, 3), (DOUBLING, 4), (HOUSE, 4)], ids=["three", "doubling", "house"]
)
def test_a_bot_gets_the_engines_own_views(table, capsys, rules, count):
    host = table(rules, ("me", "open", *["casual"] * (count - 2)))
    status = joining(host.link)
    host.finish()
    assert status.result(20) == 0
    assert whole(views_seen()) == whole(views_of_the_engine(host, 1))
    assert any(view.earlier_deals for view in views_seen())
    record = json.loads(Path(capsys.readouterr().out.splitlines()[-1]).read_bytes())
    assert record["players"][:2] == ["Zoé", "Duck (bot)"]
    assert [each.get("is_outside_bot") for each in players(host)[:2]] == [None, True]
    assert players(host)[1]["name"] == "Duck"


def test_a_member_of_the_court_sits_under_its_name(table):
    host = table()
    status = joining(host.link, "--bot", "Cesar", "--lang", "hu")
    host.finish()
    assert (status.result(20), players(host)[1]["name"]) == (0, "Cézár")


@contextmanager
def cuttable(server):
    """A loopback proxy. Gives its address, and a function that cuts every connection."""
    listener, ends = socket.create_server(("127.0.0.1", 0)), []

    def forward(source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)

    def accept():
        with suppress(OSError):
            while True:
                near = listener.accept()[0]
                with suppress(OSError), near.dup() as copy:
                    far = socket.create_connection(("127.0.0.1", server.port))
                    ends.extend(pair := (copy.dup(), far))
                    for way in (pair, pair[::-1]):
                        threading.Thread(target=forward, args=way, daemon=True).start()
                near.close()

    def cut():
        while ends:
            with ends.pop() as end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    threading.Thread(target=accept, daemon=True).start()
    with listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}", cut
        listener.shutdown(socket.SHUT_RDWR)
        cut()


def test_a_bot_outlasts_an_undo_a_lost_network_and_a_restart(table, server, capsys):
    host = table()
    with cuttable(server) as (address, cut):
        status = joining(f"{address}/table/{host.id}")
        choice = host.play_until(lambda state: state["last_choice"])["last_choice"]
        assert host.call("POST", "/take-back", seq=choice).is_success
        assert host.company()["take_back"] is None  # no bot is asked
        host.play_until(lambda state: len(state["hand"]) < 6)
        cut()
        host.play_until(lambda state: state["deals"])
        server.kill()
        server.start()
        host.finish()
        assert status.result(20) == 0
    seen = whole(views_seen())
    assert all(each in seen for each in whole(views_of_the_engine(host, 1)))
    shown = capsys.readouterr().out
    assert Translator()("said.take_back.they", name="Zoé") in shown
    assert shown.count("Connected again.") == 2
    assert Translator()("join.rematch") in shown


def test_a_stopped_bot_gets_its_seat_back_and_a_second_copy_another(table):
    host = table(seats=("me", "open", "open", "casual"), wait_for_host=True)
    with terminal(host.link, "--bot", "mine.py:Duck") as first:
        shows("Waiting for players: Zoé · Duck (bot) · (Free seat)")
        second = joining(host.link)
        eventually(lambda: players(host)[2]["name"] == "Duck 2")
        first.send_signal(signal.SIGINT)
        assert first.wait() == 130
    shows("Run the same command")
    again = joining(host.link)
    host.call("POST", "/start", bots="casual")
    host.finish()
    assert (again.result(20), second.result(20)) == (0, 0)

    # The old link leads on to the rematch, where the host frees the seat.
    host.path = f"/api/tables/{host.call('POST', '/rematch').json()['id']}"
    last = joining(host.link)
    eventually(lambda: host.company()["unready"] == [2])
    seats = [0, "casual", 2, "casual"]
    host.call("PUT", "/seats", seating=host.company()["seating"], seats=seats)
    assert last.result(20) == 1


def test_a_bot_that_raises_keeps_nobody_waiting_and_can_come_back(table, capsys):
    host = table(DOUBLING)
    Path("break").touch()
    status = joining(host.link)
    eventually(lambda: host.state()["deal"])
    while not status.done():
        if (state := host.state())["legal_moves"]:
            host.move(state["seq"], state["legal_moves"][0])
    err = capsys.readouterr().err
    assert (status.result(), players(host)[1]["is_held"]) == (1, True)
    assert all(each in err for each in ('mine.py", line', "KeyError: 'quack'", "Legal moves"))
    Path("break").unlink()
    status = joining(host.link, "--lang", "fr")
    eventually(lambda: not players(host)[1]["is_held"])
    host.call("DELETE", f"/people/{players(host)[1]['who']}")
    assert status.result(20) == 1
    sent_away = barbu.BarbuError("parting.sent_away").describe("fr")
    assert sent_away in capsys.readouterr().err
    assert joining(host.link, "--lang", "fr").result(20) == 1
    assert sent_away in capsys.readouterr().err


def test_what_cannot_be_joined_is_refused_with_the_cause(table, server, complaint):
    host = table(seats=("me", "casual", "casual"))
    with socket.create_server(("127.0.0.1", 0)) as unused:
        nobody = f"http://127.0.0.1:{unused.getsockname()[1]}"
    for line, says in [
        (host.link, "every seat is taken"),
        (f"{host.link} --lang hu", "minden hely foglalt"),
        (f"{host.link} --bot absent.py:Duck", "no such file"),
        (f"{host.link} --name \x1b[2J", "--name"),
        (f"{server.url}/table/nothing", "no such table"),
        (f"{nobody}/table/{host.id}", "cannot be reached"),
        (server.url, "not a table’s link"),
        ("file:///table/abc", "not a table’s link"),
        ("http://[::1/table/abc", "not a table’s link"),
    ]:
        assert says in complaint(f"join {line}")
    host.finish()
    assert "is over" in complaint(f"join {host.link}")


def test_a_person_plays_talks_and_takes_back_at_a_keyboard(table):
    pty = pytest.importorskip("pty")
    host, (keys, tty) = table(), pty.openpty()

    def typed(text):
        os.write(keys, f"{text}\n".encode())

    def at_own_turn():
        while (state := host.state())["turn"] != 1:
            if state["legal_moves"]:
                host.move(state["seq"], state["legal_moves"][0])
        return state

    with terminal(host.link, "--name", "Béla", stdin=tty) as process:
        shows("Seated as Béla.")
        assert "is_outside_bot" not in players(host)[1]
        typed("/say szia [red]")
        eventually(lambda: host.company()["chat"][-1:])
        shows("Béla: “szia [red]”")
        at_own_turn()
        shows("Your hand")
        typed("hint")
        shows("Hints are off")
        typed("1)")
        lots = random.Random(1)
        while not (state := host.state())["last_choice"]:
            if state["legal_moves"]:
                host.move(state["seq"], lots.choice(state["legal_moves"]))
            elif state["turn"] == 1:
                typed("1)")
                eventually(lambda: host.state()["seq"] > state["seq"])
        host.call("POST", "/take-back", seq=state["last_choice"])
        shows("Type yes or no.")
        typed("no")
        shows("You said no: the move stands.")
        typed("quit")
        assert process.wait(20) == 0
    assert players(host)[1]["is_held"]
    os.close(keys)
    os.close(tty)


def test_a_person_plays_a_whole_game_from_a_pipe(table):
    host = table()
    Path("keys").write_text("scores\nzz\n" + "1)\n" * 40)
    with Path("keys").open() as keys, terminal(host.link, "--lang", "fr", stdin=keys) as process:
        host.finish()
        assert process.wait(20) == 0
    shown = Path("shown").read_text()
    assert all(each in shown for each in ("Joueur> 1)", "ni un choix", "barbu review"))


def test_a_closed_server_is_opened_by_its_invitation(tmp_path, complaint):
    with (
        Server(tmp_path / "closed.sqlite", flags=["--password", "sesame"]) as server,
        httpx2.Client(base_url=server.url) as client,
    ):
        key = client.post("/api/entry", json={"password": "sesame"}).cookies["barbu_entry"]
        host = Seat(client, SHORT, ("me", "open", "casual"))
        link = f"{server.url}/table/{host.id}"
        assert "this server is closed" in complaint(f"join {link}")
        assert "ask for a new link" in complaint(f"join {link}?entry=old")
        status = joining(f"{link}?entry={key}")
        host.finish()
        assert status.result(20) == 0


@pytest.mark.parametrize(
    "text",
    ["https://a.example/table/abc?entry=k", " <HTTPS://A.example/table/abc/?entry=k#x>."],
)
def test_a_link_is_read_as_it_is_pasted(text):
    assert read_link(text) == Link("https://a.example", "abc", "k")


def test_a_servers_text_cannot_steer_the_terminal_and_unknown_messages_are_shown():
    sent = {"code": "from.tomorrow", "params": {}, "where": [], "detail": "no\x1b[2J\x9b\u00a0!"}
    error = refusal_from(decoded(json.dumps(sent)), 403)
    assert str(error) == "the server refuses: no\\x1b[2J\\x9b\u00a0!"


def test_a_cookie_that_was_kept_is_still_found():
    shutil.copytree(Path(__file__).parents[1] / "fixtures/joined-v1", identity.folder())
    with identity.cookie_file(Link("http://127.0.0.1:38471", "abc"), "Duck", is_bot=True) as file:
        assert len(identity.read_cookie(file)) == 43
