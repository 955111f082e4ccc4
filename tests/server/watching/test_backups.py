"""The backups that Barbu makes unasked, and the way back from one."""

import os
import shutil
import stat
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from barbu.cli import run
from barbu.refusals import StorageError
from barbu.server.database.backup_folder import Schedule
from barbu.server.database.engines import default_location
from barbu.server.database.opening import REVISION, open_database
from support.api import ONE_DEAL, Seat, eventually, finish, listed_tables, play_until
from support.released import write_database
from support.store import contents, put_back_as_of, sql, write_empty_database

DAY = 24 * 3600
START = 1_800_000_000  # 15 January 2027, at 08:00


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "backups"


@pytest.fixture
def location(database):
    return write_empty_database(database)


def made(folder, kind="barbu-scheduled"):
    return sorted(folder.glob(f"{kind}-*.sqlite"))


def days(folder):
    return [file.name.removeprefix("barbu-scheduled-")[:10] for file in made(folder)]


def revision(location):
    return sql(location, "SELECT version_num FROM alembic_version")[0][0]


def fill_the_disk(monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=20 * 10**6)
    monkeypatch.setattr("shutil.disk_usage", lambda _: usage)


def test_a_game_goes_on_from_a_scheduled_backup(
    serve, either_database, folder, tmp_path, caplog, request
):
    caplog.set_level("INFO", "barbu")
    client = serve(either_database, round=60)
    client.get("/api/player")
    host = Seat(client, ONE_DEAL, ["me", "open", "casual", "casual"])
    cookies, client.cookies = dict(client.cookies), {}
    people = [host, lea := host.friend("Léa")]
    lea.call("POST", "/chat", text="kept")
    play_until(people, lambda person, state: state["seq"] > 10)
    before = host.state()
    for _ in range(2):
        serve(either_database, round=60, backups=Schedule(folder))
    eventually(lambda: "Backed up to" in caplog.text, 60)
    (file,) = made(folder)
    assert f"Backed up to {file}" in caplog.text
    if os.name == "posix":
        assert [stat.S_IMODE(each.stat().st_mode) for each in (folder, file)] == [0o700, 0o600]
    play_until(people, lambda person, state: state["seq"] > before["seq"])

    new = str(tmp_path / "new.sqlite")
    if "://" in either_database:
        new = request.getfixturevalue("cluster").new_database(from_template=True)
    assert run(["restore", str(file), "--db", new]) == 0
    restored = serve(new, round=60)
    host, lea = people = [person.through(restored) for person in people]
    assert (host.state(), lea.company()["chat"][0]["text"]) == (before, "kept")
    assert finish(people)["is_over"]
    restored.cookies = cookies
    assert [game["id"] for game in listed_tables(restored)] == [host.id]


def test_a_failure_is_logged_and_the_backup_is_made_later(serve, folder, clock, caplog):
    (folder / ".barbu-lock").mkdir(parents=True)
    client = serve(round=60, backups=Schedule(folder))
    eventually(lambda: f"will be tried again: {folder}: cannot be written to" in caplog.text, 60)
    assert client.get("/api/health").status_code == 200
    (folder / ".barbu-lock").rmdir()
    clock.skip(600)
    eventually(lambda: made(folder), 60)


def test_one_is_made_a_day_across_restarts_and_only_the_latest_are_kept(location, folder):
    folder.mkdir()
    others = [folder / "barbu-2020-01-01-000000.sqlite", folder / "barbu-scheduled-mine.db"]
    for file in others:
        file.touch()
    hours = (0, 1, 23, 24, 25, 100)
    results = [Schedule(folder, kept=2).back_up(location, START + 3600 * each) for each in hours]
    assert list(map(bool, results)) == [True, False, False, True, False, True]
    assert days(folder) == ["2027-01-16", "2027-01-19"]
    assert all(file.exists() for file in others)


def test_a_backup_dated_by_a_fast_clock_stops_no_other_and_goes_first(location, folder):
    for day in (3650, 0, 1):
        Schedule(folder, kept=2).back_up(location, START + day * DAY)
    assert days(folder) == ["2027-01-15", "2027-01-16"]


def test_while_one_process_makes_it_another_does_not(location, folder, monkeypatch):
    disk_usage, rivals = shutil.disk_usage, []

    def meanwhile(path):
        monkeypatch.undo()
        rivals.append(Schedule(folder).back_up(location, START + 1))
        return disk_usage(path)

    monkeypatch.setattr("shutil.disk_usage", meanwhile)
    file = Schedule(folder).back_up(location, START)
    assert (made(folder), rivals) == ([file], [None])


def test_a_full_disk_costs_no_older_backup_and_leaves_no_draft(location, folder, monkeypatch):
    schedule = Schedule(folder, kept=1)
    first = schedule.back_up(location, START)
    (folder / ".barbu-draft").mkdir()
    (folder / ".barbu-draft/backup").write_text("left by a process that was killed")

    def no_space(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as nearly_full:
        fill_the_disk(nearly_full)
        with pytest.raises(StorageError, match="needs 50 MB of free space here, and there are 20"):
            schedule.back_up(location, START + DAY)
    with monkeypatch.context() as filled_meanwhile:
        filled_meanwhile.setattr("os.fsync", no_space)
        with pytest.raises(StorageError, match="No space left"):
            schedule.back_up(location, START + DAY)
    assert sorted(folder.iterdir()) == [folder / ".barbu-lock", first]
    schedule.back_up(location, START + DAY)
    assert days(folder) == ["2027-01-16"]


def test_a_copy_that_runs_out_of_room_is_not_blamed_on_the_database(serve, either_database, folder):
    resource = pytest.importorskip("resource")
    Seat(serve(either_database, round=60), seats=["me", "open", "open"])
    folder.mkdir()
    script = (
        "import resource; from barbu.cli import main; "
        f"resource.setrlimit({resource.RLIMIT_FSIZE}, (100_000, 100_000)); main()"
    )
    command = [sys.executable, "-B", "-c", script, "backup", str(folder), "--db", either_database]
    said = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    assert (said.startswith(f"barbu: {folder}"), "cannot be written to" in said) == (True, True)
    assert list(folder.iterdir()) == []


def test_a_damaged_database_does_not_replace_a_sound_backup(location, folder):
    schedule = Schedule(folder, kept=1)
    first = schedule.back_up(location, START)
    sql(location, "DROP TABLE events")
    with pytest.raises(StorageError, match="damaged"):
        schedule.back_up(location, START + DAY)
    assert made(folder) == [first]


def test_an_older_database_is_backed_up_once_however_many_open_it(
    either_database, tmp_path, caplog
):
    rows = contents(write_database(tmp_path / "old.sqlite"))
    put_back_as_of("0012", either_database, rows)
    together = threading.Barrier(2)

    def start(_):
        together.wait()
        open_database(either_database).close()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(start, range(2)))
    (said,) = caplog.messages
    file = Path(said.partition(" is in ")[2])
    assert (
        file.parent
        == Path(default_location() if "://" in either_database else either_database).parent
    )
    assert made(file.parent, "*-before-upgrade-0012") == [file]
    assert (revision(either_database), contents(file)) == (REVISION, rows)


def test_no_upgrade_goes_ahead_without_its_backup_unless_told_to(database, folder, monkeypatch):
    location = str(write_database(database))
    fill_the_disk(monkeypatch)
    with pytest.raises(StorageError, match=f"left as it is.*{folder}.*--no-upgrade-backup"):
        open_database(location, folder)
    assert revision(location) == "0012"
    open_database(location, folder, backs_up=False).close()
    assert (revision(location), list(folder.iterdir())) == (REVISION, [])


def test_an_upgrade_that_keeps_failing_leaves_three_backups(database, folder):
    folder.mkdir()
    for day in "1234":
        (folder / f"barbu-before-upgrade-0012-2020-01-0{day}-000000Z.sqlite").touch()
    sql(write_database(database), "ALTER TABLE pads RENAME TO lost")
    with pytest.raises(StorageError):
        open_database(str(database), folder)
    *older, latest = made(folder, "barbu-before-upgrade")
    assert (len(older), revision(latest), revision(database)) == (2, "0012", "0012")
