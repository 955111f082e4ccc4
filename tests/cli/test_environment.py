"""The options of `barbu serve` can come from the environment."""

import socket
from unittest.mock import MagicMock

import pytest
from typer.main import get_command

from barbu.cli import app, run
from barbu.cli.addresses import trusted_proxies

SERVE = get_command(app).commands["serve"]


@pytest.mark.parametrize("option", SERVE.params, ids=lambda option: option.opts[0])
def test_each_option_is_read_from_the_variable_of_the_same_name(option, monkeypatch):
    monkeypatch.setenv("BARBU" + option.opts[0][1:].upper().replace("-", "_"), "given")
    context = SERVE.make_context("serve", [], resilient_parsing=True)
    assert option.resolve_envvar_value(context) == "given"


def test_flags_and_lists_are_read_and_the_command_line_wins(monkeypatch):
    variables = {"LAN": "0", "NO_BROWSER": "true", "LIMIT": "sockets=5 watchers=2", "PORT": "1"}
    for name, value in (variables | {"PUBLIC_URL": "", "DB": ""}).items():
        monkeypatch.setenv(f"BARBU_{name}", value)
    given = SERVE.make_context("serve", ["--port", "2"]).params
    assert (given["lan"], given["no_browser"], given["port"]) == (False, True, 2)
    assert list(given["limit"]) == ["sockets=5", "watchers=2"]
    assert (given["public_url"], given["db"]) == (None, None)


def test_the_plain_command_reads_the_environment_too(complaint, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setenv("BARBU_PORT", port := str(taken.getsockname()[1]))
        assert f"port {port} is busy" in complaint("")


def test_a_bad_value_names_its_variable(complaint, monkeypatch):
    monkeypatch.setenv("BARBU_KEEP_DAYS", "long")
    assert "BARBU_KEEP_DAYS" in complaint("serve")


def test_the_log_tells_of_a_misspelt_variable_and_of_no_other(barbu_command, monkeypatch):
    monkeypatch.setattr("uvicorn.Server.run", MagicMock())
    for name in ("PASWORD", "DOMAIN", "IMAGE", "UPSTREAMS", "SERVICE_HOST", "PORT_8732_TCP"):
        monkeypatch.setenv(f"BARBU_{name}", "given")
    log = barbu_command("serve --no-browser --port 0 --db barbu.sqlite").err
    [warning] = (line for line in log.splitlines() if " WARNING " in line)
    assert "BARBU_PASWORD is not an option" in warning
    assert "BARBU_PASSWORD?" in warning
    assert "with no password" in log


@pytest.mark.parametrize("password", ["", " ", "x" * 201], ids=["empty", "a space", "too long"])
def test_a_password_that_nobody_could_type_is_refused(password, database, capsys):
    assert run(["serve", "--password", password, "--db", str(database)]) == 1
    assert "from 1 to 200 characters" in capsys.readouterr().err


def test_proxies_are_addresses_or_are_refused(complaint):
    assert trusted_proxies("10.0.0.1 172.17.0.1/16, ::1") == [
        "10.0.0.1/32",
        "172.17.0.0/16",
        "::1/128",
    ]
    assert (trusted_proxies("*"), trusted_proxies("none")) == (["*"], [])
    assert "“caddy” will not do for --trust-proxy" in complaint("serve --trust-proxy ::1,caddy")
