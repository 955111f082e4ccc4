from typing import NamedTuple

import pytest

from barbu.cli import run


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def barbu_command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: Outcome(run(line.split()), *capsys.readouterr())


@pytest.fixture
def complaint(barbu_command):
    """The one line with which a command is refused."""

    def refuse(line):
        status, out, err = barbu_command(line)
        assert (status != 0, out, err.count("\n")) == (True, "", 1)
        return err

    return refuse
