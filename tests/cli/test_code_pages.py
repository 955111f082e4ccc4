"""Files that Windows saved in a code page, in each command that reads one."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

import barbu
from barbu.cli import run
from barbu.engine.record import record_to_text

COMMANDS = {
    "check": "rules check rules.toml",
    "show": "rules show rules.toml",
    "simulate": "simulate --rules rules.toml",
    "arena": "arena --rules rules.toml --bot casual --deals 1 --jobs 1",
    "play": "play --rules rules.toml --bots casual --save new.json",
    "replay": "replay game.json",
    "review": "review game.json",
    "resume": "play --resume --save game.json",
}


@pytest.fixture
def printed(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    Path("rules.toml").write_text('extends = "dujardin"\nname = "Győző"', "cp1250")
    game = barbu.Game.new("dujardin", ["Győző", "Anna", "Béla", "Cili"], seed=1)
    record = game.to_record() | {"rules": "dujardin"}
    Path("game.json").write_text(record_to_text(record), "cp1250")

    def printed(command):
        assert run(command.split()) == 0
        return capsys.readouterr()

    return printed


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_a_named_code_page_is_used_without_a_note(printed, command):
    out, notes = printed(f"{command} --code-page 1250")
    assert ("Győző" in out, notes) == (True, "")


@pytest.mark.parametrize("name", ["check", "show", "play", "replay", "review", "resume"])
def test_the_language_gives_the_code_page_and_the_note_names_the_other(printed, name):
    out, notes = printed(f"{COMMANDS[name]} --lang hu")
    assert "Győző" in out
    assert "Windows-1250" in notes
    assert "(--code-page 1252)" in notes


def test_a_pipe_whose_code_page_has_no_suits_gets_their_escapes():
    command = [sys.executable, "-m", "barbu", "rules", "show", "dujardin"]
    ran = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True
    )
    assert rb"7\u2660" in ran.stdout
