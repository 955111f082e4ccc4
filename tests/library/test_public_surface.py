"""What outside programs rely on. Additions pass; add them here once they are documented."""

import inspect
import re
from operator import attrgetter

import pytest
import typer
from fastapi.testclient import TestClient

import barbu
import barbu.cli
from barbu.server.app import create_app
from support.api import Seat
from support.deals import finish

ERRORS = "BotError IllegalMove RecordError RulesError SetupError"
EXPORTS = {
    barbu: f"BarbuError {ERRORS} Deal Game Rules RulesWarning View "
    "advise bots load_rules position review rl",
    barbu.bots: "Bot make sample_deals",
    barbu.rl: "env gym_env",
}
MEMBERS = {
    "rules": "id players play sign",
    "game": "turn legal_moves is_over totals winners rules players finished_deals",
    "deal": "turn legal_moves is_over declarer contract history by_bot scores",
    "view": "rules player_count seat hand legal_moves contract declarer turn history trick totals "
    "deck trumps start_rank doubles contracts_left tricks taken rows hand_sizes card_points "
    "trick_points place_points most_of_a_suit_points sweep_points scores earlier_deals",
    "trick": "leader cards winner",
    "error": "code params",
    "env": "position state_space",
    "gym": "table",
}


def gym_env(
    rules="dujardin",
    players=None,
    *,
    against="casual",
    contract=None,
    on_illegal="random",
    render_mode=None,
): ...


def position(
    rules,
    hand,
    players=None,
    seat=0,
    declarer=0,
    moves=(),
    *,
    contract=None,
    contracts_left=None,
    owed=0,
    totals=None,
    deal=None,
    language="en",
): ...


CALLS = {
    "barbu.load_rules": lambda source, *, code_page=None: ...,
    "barbu.Game.new": lambda rules, players=None, seed=None: ...,
    "barbu.Game.from_record": lambda record, seed=None: ...,
    "barbu.Deal.new": lambda rules, hands, declarer=0, contract=None: ...,
    "barbu.position": position,
    "barbu.advise": lambda view, hands=None, *, seed=0, language="en": ...,
    "barbu.review": lambda game, seat=None, *, seed=0, language="en": ...,
    "barbu.bots.make": lambda name, seed=None: ...,
    "barbu.rl.env": lambda rules="dujardin", players=None, *, contract=None, render_mode=None: ...,
    "barbu.bots.sample_deals": lambda view, count=1, seed=None: ...,
    "barbu.rl.gym_env": gym_env,
    "gym.view": lambda: ...,
    "gym.action_masks": lambda: ...,
    "game.play": lambda move, by_bot=False: ...,
    "game.view": lambda seat: ...,
    "game.to_record": lambda: ...,
    "deal.play": lambda move, by_bot=False: ...,
    "deal.view": lambda seat: ...,
    "bot.choose": lambda view: ...,
    "error.describe": lambda language="en": ...,
    "env.view": lambda agent: ...,
    "env.encode": lambda view: ...,
    "env.split": lambda observation: ...,
    "env.state": lambda: ...,
    "env.split_state": lambda state: ...,
    "env.action_of": lambda move, seat=None: ...,
    "env.move_of": lambda action, seat=None: ...,
}
# Capitals stand for an argument, in brackets if it may be left out; = marks a flag with a value,
# and ! one that is required.
COMMANDS = {
    "": "--version",
    "serve": "--host= --port= --lan --db= --no-browser --public-url= --keep-days= --limit= "
    "--trust-proxy= --no-spare-reviews --log-level= --log-format= --metrics --metrics-host= "
    "--metrics-port= --backups= --backup-hours= --keep-backups= --no-upgrade-backup",
    "simulate": "--rules= --players= --bots= --games= --seed= --out= --json --code-page=",
    "arena": "--rules= --bot= --against= --players= --contract= --deals= --games= --seed= --jobs= "
    "--json --out= --code-page= --deals-csv= --decisions-csv=",
    "replay": "FILE --lang= --json --code-page= --deals-csv= --decisions-csv= --jobs=",
    "review": "FILE --seat= --seed= --lang= --json --code-page= --deals-csv= --decisions-csv= "
    "--jobs=",
    "join": "URL --name= --bot= --seed= --lang=",
    "advise": "--rules= --hand=! --players= --seat= --declarer= --moves= --contract= --left= "
    "--owed= --totals= --deal= --other= --seed= --lang= --json --code-page=",
    "play": "--rules= --players= --people= --bots= --seed= --save= --resume --lang= --code-page=",
    "backup": "[FILE] --db= --json",
    "restore": "FILE --db= --json",
    "rules list": "--lang= --json",
    "rules show": "RULES --lang= --json --code-page=",
    "rules check": "FILE --lang= --json --code-page=",
}
# The status of success, then the inputs: ?query, body key, and ! where one is required.
ROUTES = {
    "GET /api/health": "200",
    "GET /api/server": "200",
    "GET /api/bots": "200",
    "GET /api/codes/{}": "200",
    "GET /api/rules": "200 ?lang",
    "GET /api/rules/{}": "200 ?lang",
    "POST /api/rules/check": "200 ?lang rules!",
    "POST /api/rules/upload": "200 ?lang ?code_page",
    "POST /api/tables": "201 rules! seats! name wait_for_host turn_seconds guided",
    "GET /api/tables/{}": "200 ?at",
    "POST /api/tables/{}/moves": "200 seq! move!",
    "GET /api/tables/{}/record": "200",
    "GET /api/tables/{}/rules": "200 ?lang",
    "GET /api/tables/{}/shuffles": "200",
    "POST /api/tables/{}/rematch": "200",
    "POST /api/tables/{}/seats": "201 name! is_outside_bot",
    "GET /api/tables/{}/known": "200",
    "PUT /api/tables/{}/seats": "204 seating! seats!",
    "POST /api/tables/{}/start": "204 bots",
    "POST /api/tables/{}/seats/mine/move": "200",
    "DELETE /api/tables/{}/seats/mine": "204",
    "POST /api/tables/{}/seats/mine/return": "204",
    "PUT /api/tables/{}/seats/{}/stand-in": "204",
    "GET /api/tables/{}/company": "200",
    "PATCH /api/tables/{}/company": "204 turn_seconds allows_hints",
    "POST /api/tables/{}/chat": "204 text!",
    "POST /api/tables/{}/take-back": "204 seq!",
    "POST /api/tables/{}/take-back/answer": "204 seq! agree!",
    "GET /api/tables/{}/hint": "200",
    "POST /api/reviews": "201 ?lang ?code_page",
    "GET /api/reviews/{}": "200 ?seat ?first ?wait",
    "GET /api/reviews/{}/deals/{}": "200 ?seat",
    "POST /api/pads": "201 rules! players!",
    "GET /api/pads/{}": "200",
    "PATCH /api/pads/{}": "200 is_ended rev",
    "PUT /api/pads/{}/deals/{}": "200 rev",
    "DELETE /api/pads/{}/deals/{}": "200 ?rev",
    "GET /api/pads/{}/csv": "200 ?lang",
    "GET /api/pads/{}/rules": "200 ?lang",
}
STATE = """seq seat hand legal_moves refusals turn totals is_over winners deal bots deals id rules
    players deal_count direction winner order play cut first_seq last_choice commitment"""


@pytest.fixture(scope="module")
def samples():
    game, env = barbu.Game.new("dujardin", seed=1), barbu.rl.env()
    env.reset(seed=1)
    return {
        "barbu": barbu,
        "rules": game.rules,
        "game": game,
        "deal": game.deal,
        "view": game.view(0),
        "trick": finish(game.deal).view(0).tricks[0],
        "bot": barbu.bots.make("casual"),
        "error": barbu.IllegalMove("move.game_over"),
        "env": env,
        "gym": barbu.rl.gym_env(),
    }


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    app = create_app(str(tmp_path_factory.mktemp("surface") / "barbu.sqlite"))
    with TestClient(app, client=("127.0.0.1", 50_000)) as client:
        yield client


def keeps_calls_working(pinned, present):
    def parameters(function):
        return [
            (p.name, p.kind, p.default) for p in inspect.signature(function).parameters.values()
        ]

    def by_position(listed):
        return [each for each in listed if each[1] < inspect.Parameter.VAR_POSITIONAL]

    old, new = parameters(pinned), parameters(present)
    added = [each for each in new if each not in old]
    return (
        all(each in new for each in old)
        and by_position(new)[: len(by_position(old))] == by_position(old)
        and all(default is not inspect.Parameter.empty for _, _, default in added)
    )


@pytest.mark.parametrize(
    ("present", "is_kept"),
    [
        (lambda a, b=1, c=2, *, d=3: ..., True),
        (lambda a, c=2, b=1: ..., False),
        (lambda a, b=2: ..., False),
        (lambda x, b=1: ..., False),
        (lambda a, *, b=1: ..., False),
        (lambda a, b=1, *, c: ..., False),
        (lambda a: ..., False),
    ],
)
def test_a_break_is_told_from_an_addition(present, is_kept):
    assert keeps_calls_working(lambda a, b=1: ..., present) == is_kept


@pytest.mark.parametrize("module", EXPORTS, ids=attrgetter("__name__"))
def test_names(module):
    assert set(EXPORTS[module].split()) <= set(module.__all__) <= set(dir(module))


def test_errors_share_a_base():
    assert all(issubclass(getattr(barbu, name), barbu.BarbuError) for name in ERRORS.split())


@pytest.mark.parametrize("owner", MEMBERS)
def test_members(samples, owner):
    assert [
        name for name in MEMBERS[owner].split() if callable(getattr(samples[owner], name))
    ] == []


@pytest.mark.parametrize("path", CALLS)
def test_signatures(samples, path):
    owner, _, name = path.partition(".")
    assert keeps_calls_working(CALLS[path], attrgetter(name)(samples[owner]))


@pytest.mark.parametrize("words", COMMANDS)
def test_commands(words):
    command = typer.main.get_command(barbu.cli.app)
    for word in words.split():
        command = command.commands[word]
    options = [each for each in command.params if each.param_type_name == "option"]
    flags = {flag + ("" if each.is_flag else "=") for each in options for flag in each.opts}
    pinned = COMMANDS[words].split()
    assert {word.rstrip("!") for word in pinned if word.startswith("-")} <= flags
    assert {f"{each.opts[0]}=!" for each in options if each.required} <= {*pinned}
    arguments = [each for each in command.params if each not in options]
    assert len(arguments) >= sum(word.isupper() for word in pinned)
    assert sum(each.required for each in arguments) <= sum(word[0].isupper() for word in pinned)


@pytest.mark.parametrize("route", ROUTES)
def test_routes(client, route):
    described = client.app.openapi()
    paths = {re.sub(r"\{\w+\}", "{}", path): each for path, each in described["paths"].items()}
    method, path = route.split()
    operation = paths[path][method.lower()]
    queries = [each for each in operation.get("parameters", []) if each["in"] == "query"]
    inputs = {f"?{each['name']}": each["required"] for each in queries}
    if content := operation.get("requestBody", {}).get("content", {}).get("application/json"):
        body = described["components"]["schemas"][content["schema"]["$ref"].rpartition("/")[2]]
        inputs |= {key: key in body.get("required", []) for key in body["properties"]}
    status, *pinned = ROUTES[route].split()
    assert status in operation["responses"]
    assert {word.rstrip("!") for word in pinned} <= set(inputs)
    assert {f"{name}!" for name, is_required in inputs.items() if is_required} <= set(pinned)


def test_the_socket_and_the_fields_of_the_state(client):
    seat = Seat(client)
    with client.websocket_connect(f"{seat.path}/live") as socket:
        event = socket.receive_json()
    assert {"type", "seq", "state"} <= set(event)
    assert set(STATE.split()) <= set(event["state"]) & set(seat.state())
