"""`barbu admin`, on the database of a server that is running."""

import json
import logging
from unittest.mock import AsyncMock

import pytest

from barbu.cli import run
from support.api import ONE_DEAL, Seat, eventually
from support.browsers import Browser
from support.clubs import Club, done, refused
from support.pads import Pad
from support.released import write_database


@pytest.fixture
def client(serve, either_database):
    return serve(either_database)


@pytest.fixture
def admin(capsys, client, either_database):
    """Gives what a command prints as JSON, or its one line of refusal."""

    def command(*words, as_json=True):
        status = run(["admin", *words, "--db", either_database, *["--json"] * as_json])
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out) if as_json else printed.out

    return command


def on_home_page(client):
    return [club["name"] for club in Browser(client).get("/api/clubs").json()]


def test_a_club_is_on_the_home_page_only_under_a_name_that_the_owner_has_approved(admin, client):
    club = Club(client, 2)
    assert "has not asked" in admin("club", "approve", club.id)
    done(club.call("PATCH", "", is_listed=True))
    assert on_home_page(client) == []
    assert [(each["listing"], each["members"]) for each in admin("club", "list", "ROI")] == [
        ("waiting", 2)
    ]
    admin("club", "approve", f"https://barbu.example.org/club/{club.id}/standings")
    assert on_home_page(client) == ["Le Roi de Cœur"]
    assert done(club.call("GET", ""))["is_approved"]

    done(club.call("PATCH", "", name="Cheap pills"))
    assert (on_home_page(client), admin("figures")["clubs_waiting"]) == ([], 1)
    admin("club", "rename", club.id, "Les Dames")
    assert on_home_page(client) == [], "renaming approves nothing"
    admin("club", "approve", club.id)
    admin("club", "rename", club.id, "Les Valets")
    assert on_home_page(client) == ["Les Valets"]
    admin("club", "unlist", club.id)
    done(club.call("PATCH", "", is_listed=True))
    assert on_home_page(client) == []

    assert "--yes" in admin("club", "delete", club.id)
    admin("club", "delete", club.id, "--yes")
    assert refused(club.call("GET", "")) == (404, "club.unknown")


def test_a_club_that_is_renamed_behind_the_owners_back_is_not_approved(admin, client, monkeypatch):
    club, asked = Club(client, 2), []
    done(club.call("PATCH", "", is_listed=True, name="Cheap pills"))
    assert "Cheap pills" in admin("club", "approve", club.id, "--name", "Le Roi de Cœur")

    def agree(question, **_):
        asked.append(question)
        done(club.call("PATCH", "", name="Les Dames"))

    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("typer.confirm", agree)
    assert "not approved" in admin("club", "approve", club.id)
    assert on_home_page(client) == []
    admin("club", "approve", club.id)
    assert on_home_page(client) == ["Les Dames"]
    assert [each.split("“")[1].split("”")[0] for each in asked] == ["Cheap pills", "Les Dames"]


def test_a_club_that_was_listed_before_the_upgrade_waits_too(serve, tmp_path, capsys):
    old = write_database(tmp_path / "old.sqlite")
    assert run(["admin", "figures", "--db", str(old)]) == 1
    assert "start the server on it first" in capsys.readouterr().err
    assert on_home_page(serve(old, keep_days=0)) == []
    assert run(["admin", "club", "list", "--db", str(old)]) == 0
    assert "waiting" in capsys.readouterr().out
    assert run(["admin", "figures", "--db", str(tmp_path / "mistyped")]) == 1
    assert not (tmp_path / "mistyped").exists()


def test_a_report_leads_to_its_player_who_is_exported_and_deleted(admin, client, tmp_path, caplog):
    caplog.set_level(logging.INFO, "barbu.admin")
    rude, host = Browser(client), Seat(client, ONE_DEAL, ["me", "open", "casual"])
    host.friend("[red]Ödön", rude).call("POST", "/chat", text="you fool")
    for more in ({"line": 1}, {}):
        body = {"kind": "table", "id": host.id, "name": "[red]Ödön"} | more
        done(client.post("/api/reports", json=body))
    name, line = sorted(admin("reports"), key=lambda each: each["line"])
    assert "[red]Ödön   you fool" in admin("reports", as_json=False)
    assert "no report" in admin("dismiss", name["id"], "none")
    assert admin("dismiss", name["id"]) == {"dismissed": [name["id"]]}

    [found] = admin("player", "find", "ödö")
    assert (found["id"], found["tables"], found["devices"]) == (line["player"], 1, 1)
    admin("player", "export", found["id"], str(file := tmp_path / "player.json"))
    assert [game["chat"] for game in json.loads(file.read_bytes())["games"]] == [["you fool"]]
    assert "exists" in admin("player", "export", found["id"], str(file))

    admin("player", "delete", found["id"], "--yes")
    assert "fool" not in host.call("GET", "/company").text
    assert rude.get("/api/player").json()["ended"] == "deleted"
    assert admin("reports") == admin("player", "find", "ödö") == []
    assert "no player" in admin("player", "delete", found["id"], "--yes")
    eventually(lambda: "The owner has deleted a player" in caplog.text)
    assert not any(word in caplog.text for word in (host.id, "fool", "Ödön", found["id"]))


def test_all_among_reports_means_all_and_a_failed_export_leaves_no_file(
    admin, client, tmp_path, monkeypatch
):
    host = Seat(client, ONE_DEAL, ["me", "open", "open"])
    for name in ("Léa", "Ödön"):
        host.friend(name, Browser(client))
        done(client.post("/api/reports", json={"kind": "table", "id": host.id, "name": name}))
    first, _ = admin("reports")
    assert len(admin("dismiss", "all", first["id"])["dismissed"]) == 2

    monkeypatch.setattr("barbu.cli.admin.players._export", AsyncMock(side_effect=OSError("full")))
    file = tmp_path / "player.json"
    assert "full" in admin("player", "export", first["player"], str(file))
    assert not file.exists()


def test_a_table_is_closed_under_its_players_and_a_pad_deleted(admin, client):
    seat, pad = Seat(client, ONE_DEAL, ["me", "open", "casual"]), Pad(client)
    figures = admin("figures")
    assert (figures["tables_last_day"], figures["pads_unfinished"]) == (1, 1)
    assert f"{figures['database_bytes'] / 10**6:.1f} MB" in admin("figures", as_json=False)
    with client.websocket_connect(f"{seat.path}/live") as socket:
        socket.receive_json()
        admin("table", "close", seat.call("GET", "/company").json()["code"], "--yes")
        assert socket.receive_json()["code"] == "table.unknown"
    admin("pad", "delete", pad.path.split("/")[-1], "--yes")
    assert pad.call("GET").status_code == 404
    assert "table" in admin("table", "close", seat.id, "--yes")


def test_an_address_is_barred_for_a_time(admin, client, clock):
    def status(address):
        return Browser(client, "any", address).get("/api/clubs").status_code

    assert "not an IP address" in admin("address", "bar", "somebody")
    for address in ("203.0.113.7", "2001:db8::1"):
        admin("address", "bar", address, "--hours", "2")
    eventually(lambda: status("2001:db8::99") == 429)
    assert (status("203.0.113.7"), status("203.0.113.8")) == (429, 200)
    browsing = {"Accept": "text/html", "Accept-Language": "de, fr-CH;q=0.9, en;q=0.8"}
    page = client.get("/", headers=browsing | {"X-Forwarded-For": "203.0.113.7"})
    assert (page.status_code, page.text[:15]) == (429, "Le propriétaire")
    admin("address", "free", "2001:db8::/64")
    eventually(lambda: status("2001:db8::99") == 200)
    assert [each["address"] for each in admin("address", "list")] == ["203.0.113.7"]
    clock.skip(2 * 3600 + 1)
    assert status("203.0.113.7") == 200


def test_whoever_bars_loopback_is_told_whom_that_shuts_out(serve, database, barbu_command):
    serve()
    assert barbu_command(f"admin address bar 203.0.113.7 --db {database}").err == ""
    assert "a tunnel or a proxy" in barbu_command(f"admin address bar ::1 --db {database}").err


def test_a_backup_makes_the_folder_that_a_slash_asks_for(serve, database, tmp_path):
    serve()
    assert run(["backup", f"{tmp_path}/nightly/", "--db", str(database)]) == 0
    assert [file.suffix for file in (tmp_path / "nightly").iterdir()] == [".sqlite"]
