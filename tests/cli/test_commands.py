import json
import re
import socket
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

import barbu
from barbu.rules.loading import PRESET_IDS
from barbu.server import listening
from barbu.server.database.opening import open_database


def test_simulate_writes_records_that_replay_to_the_same_result(barbu_command):
    line = "simulate --rules hungarian --bots casual,random,casual,random --games 2 --seed 3"
    games = json.loads(barbu_command(f"{line} --out games --json").out)["games"]
    assert len(list(Path("games").iterdir())) == 2
    assert games[0]["totals"] != games[1]["totals"]
    for game in games:
        replayed = json.loads(barbu_command(f"replay {game['record']} --json").out)
        assert (replayed["totals"], replayed["winners"]) == (game["totals"], game["winners"])


def test_simulate_repeats_with_its_seed_and_overwrites_no_other_game(barbu_command):
    first, again, other = (
        barbu_command(f"simulate --bots random --players 3 --seed {seed} --out games")
        for seed in (1, 1, 2)
    )
    assert first == again != other
    assert len(list(Path("games").iterdir())) == 2


def test_simulate_takes_an_outside_bot(barbu_command):
    Path("mine.py").write_text(
        "class First:\n"
        "    def __init__(self, seed): pass\n"
        "    def choose(self, view): return view.legal_moves[0].lower()\n"
    )
    assert "mine.py:First" in barbu_command("simulate --bots mine.py:First,casual,casual").out


@pytest.mark.parametrize(
    ("body", "says"),
    [("return 'pass'", "mine.py:Bot played pass: a card"), ("1 / 0", "ZeroDivisionError")],
)
def test_a_bot_that_misbehaves_is_named(barbu_command, body, says):
    Path("mine.py").write_text(
        f"class Bot:\n    def __init__(self, seed): pass\n    def choose(self, view): {body}\n"
    )
    status, out, err = barbu_command("simulate --bots mine.py:Bot")
    assert (status != 0, out) == (True, "")
    assert says in err


def test_replay_prints_names_as_they_are(barbu_command):
    game = barbu.Game.new("dujardin", ["[red]Zoé", "[/b]", ":smile:"])
    Path("game.json").write_text(json.dumps(game.to_record()))
    out = barbu_command("replay game.json").out
    assert all(name in out for name in game.players)
    assert "Unfinished: 0 of 8 deals played." in out


def test_replay_prints_the_score_board_and_the_winner(barbu_command):
    out = barbu_command(f"replay {Path(__file__).parents[1]}/fixtures/record-v1.json --lang fr").out
    assert "La réussite" in out
    assert "gagne" in out


def test_rules_are_listed_and_shown(barbu_command):
    listed = json.loads(barbu_command("rules list --json").out)
    assert tuple(entry["id"] for entry in listed) == PRESET_IDS
    assert "dujardin-choice" in barbu_command("rules list").out
    assert "Kőr király nélküli" in barbu_command("rules show hungarian --lang hu").out
    shown = json.loads(barbu_command("rules show dujardin --json").out)
    assert barbu.load_rules(shown) == barbu.load_rules("dujardin")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("replay nothing.json", "nothing.json: there is no such file"),
        ("replay nothing.json --lang fr", "ce fichier n’existe pas"),
        ("replay .", "has no .json files"),
        ("replay /dev/null/x", "cannot be read"),
        ("replay", "Missing argument"),
        ("rules show hungary", "did you mean “hungarian”"),
        ("rules", "Missing command"),
        ("simulate --bots causal", "did you mean “casual”"),
        ("simulate --bots casual,random --players 4", "2 bots are named for 4 free seats"),
        ("simulate --bots absent.py:Bot", "absent.py: there is no such file"),
        ("simulate --players 6", "for 3, 4 or 5 players, not 6"),
        ("simulate --games 0", "--games"),
        ("simulate --out /dev/null/x", "cannot be written to"),
        ("serve --port 70000", "--port"),
        ("serve --port 0 --db .", "the database cannot be opened"),
        ("serve --port 0 --db mysql://user:secret@localhost/x", "mysql databases are not"),
        ("deal", "No such command"),
    ],
)
def test_bad_input_gets_one_clear_line(complaint, line, says):
    assert says in complaint(line)


def test_a_busy_port_that_was_asked_for_is_refused(complaint):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is busy" in complaint(f"--port {port} --db x.sqlite")


def test_a_busy_usual_port_gives_way_to_another(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(listening, "DEFAULT_PORT", taken.getsockname()[1])
        with listening.listen("127.0.0.1", None) as listener:
            assert listener.getsockname()[1] != taken.getsockname()[1]


@pytest.mark.parametrize(
    ("script", "says"),
    [
        ("CREATE TABLE recipes (name)", "belongs to another program"),
        (
            "CREATE TABLE alembic_version (version_num);"
            "INSERT INTO alembic_version VALUES ('9999')",
            "comes from a newer Barbu",
        ),
    ],
)
def test_a_database_that_is_not_for_this_barbu_is_refused(complaint, script, says):
    with closing(sqlite3.connect("other.sqlite")) as database:
        database.executescript(script)
    assert says in complaint("serve --port 0 --db other.sqlite")


def test_rules_check_spells_each_key_out(barbu_command):
    Path("own.toml").write_text('extends = "dujardin"\ncontracts.no_queens.points = { D = -20 }')
    status, out, _ = barbu_command("rules check own.toml")
    assert status == 0
    assert "no_queens.D    −20  each diamond" in out
    assert json.loads(barbu_command("rules check own.toml --json").out)["ok"]


def test_rules_check_names_the_file_the_key_and_the_cause(complaint):
    Path("own.toml").write_text('extends = "dujardin"\nwiner = "lowest"')
    assert complaint("rules check own.toml") == (
        "barbu: own.toml: winer: unknown key “winer”; did you mean “winner”?\n"
    )


def test_a_game_keeps_the_rules_that_it_began_with(barbu_command):
    Path("own.toml").write_text('extends = "dujardin"\nplay = ["no_tricks"]')
    barbu_command("simulate --rules own.toml --out .")
    Path("own.toml").unlink()
    assert sum(json.loads(barbu_command("replay game-0001.json --json").out)["totals"]) == -80


def test_a_backup_gets_a_dated_name_and_restores(barbu_command):
    open_database("games.sqlite").close()
    made = json.loads(barbu_command("backup --db games.sqlite --json").out)
    assert re.fullmatch(r"barbu-\d{4}-\d\d-\d\d-\d{6}\.sqlite", made["file"])
    assert "0 games are restored" in barbu_command(f"restore {made['file']} --db new.sqlite").out


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("backup --db nope.sqlite", "nope.sqlite: there is no such file"),
        (
            "backup --db notes.txt",
            "notes.txt: the database cannot be opened (file is not a database)",
        ),
        ("backup no/folder/x --db notes.txt", "no/folder/x: cannot be written to"),
        ("restore notes.txt --db new.sqlite", "notes.txt: the database cannot be opened"),
        ("serve --port 0 --db x.sqlite --backups notes.txt", "to (Not a directory)"),
        ("serve --backup-hours nan", "Invalid value for '--backup-hours'"),
        ("serve --log-level loud", "'loud' is not one of"),
        ("serve --limit sokets=5", "did you mean “sockets”"),
        ("serve --public-url barbu.example.org", "give one like https://"),
    ],
)
def test_bad_hosting_options_leave_nothing_behind(complaint, line, says):
    Path("notes.txt").write_text("not a database, though it is long enough to be one " * 20)
    assert says in complaint(line)
    assert [path.name for path in Path().iterdir()] == ["notes.txt"]


def test_lan_prints_the_home_networks_address_and_a_qr_code(barbu_command, monkeypatch):
    adapters = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20"}
    found = [
        SimpleNamespace(name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()
    ]
    listener = MagicMock()
    listener.__enter__().getsockname.return_value = ("0.0.0.0", 8732)
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    monkeypatch.setattr(listening, "listen", listen := MagicMock(return_value=listener))
    monkeypatch.setattr("uvicorn.Server.run", MagicMock())
    out = barbu_command("serve --lan --no-browser --db x.sqlite").out
    listen.assert_called_once_with("0.0.0.0", None)
    assert "open http://192.168.1.20:8732/ or scan" in out
    assert out.count("█") > 100
    assert "try http://172.17.0.1:8732/\nThose phones need this computer to play" in out
