import json
import re
import textwrap
import warnings
from pathlib import Path

import pytest
from hypothesis import given

import barbu
from barbu.bots.match import record_of, seat_bots
from support.deals import random_states
from support.strategies import examples, rule_sets


def test_a_bot_has_no_edge_over_its_own_copies(barbu_command):
    report = json.loads(barbu_command("arena --bot casual --deals 5 --jobs 1 --json").out)
    assert [(row["edge"], row["edge_error"]) for row in report["results"]] == [(0, 0)] * 7


@pytest.mark.parametrize(("rules", "share"), [("dujardin", -20), ("hungarian", 16.25)])
def test_the_edge_is_the_gain_on_an_even_share_whichever_total_wins(barbu_command, rules, share):
    line = f"arena --rules {rules} --bot casual --against random --contract no_tricks --deals 30"
    (row,) = json.loads(barbu_command(f"{line} --jobs 1 --json").out)["results"]
    assert (row["share"], row["edge_unit"]) == (share, "percent")
    assert row["edge"] == pytest.approx(100 * (1 - row["score"] / share))
    assert row["edge"] > 3 * row["edge_error"] > 0


def test_whole_games_give_a_win_rate_and_an_edge_in_points_where_the_share_is_zero(barbu_command):
    line = "arena --bot casual --against random --games 8"
    alone, together = (barbu_command(f"{line} --json --jobs {jobs}").out for jobs in (1, 2))
    (row,) = json.loads(alone)["results"]
    assert alone == together
    assert (row["edge_unit"], row["edge"]) == ("points", row["score"])
    assert row["win_rate"] > 25
    assert "of its games" in barbu_command(f"{line} --jobs 1").out


BOT = """
class Bot:
    def __init__(self, seed):
        self.seed = seed

    def choose(self, view):
        return view.legal_moves[0] if len(view.history) < 9 else self.think(view)

    def think(self, view):
        {}
"""


def load(path):
    return barbu.Game.from_record(json.loads(Path(path).read_text(encoding="utf-8")))


@pytest.mark.parametrize(
    "line",
    [
        "arena --bot mine.py:Bot --deals 2 --jobs 2",
        "arena --rules classic --bot casual --against mine.py:Bot --contract domino --jobs 1",
        "arena --rules classic --bot mine.py:Bot --games 1",
        "simulate --bots mine.py:Bot",
    ],
)
def test_a_crash_shows_the_bots_traceback_and_how_to_repeat_it(barbu_command, line):
    Path("mine.py").write_text(BOT.format("raise KeyError(self.seed, view.hand, view.history)"))
    status, out, err = barbu_command(line)
    assert (status, out) == (1, "")
    frames = re.findall(r'File ".*?([\w.]+)", line (\d+), in (\w+)', err)
    assert frames == [("mine.py", "7", "choose"), ("mine.py", "10", "think")]
    assert "mine.py:Bot broke down" in err
    with pytest.raises(KeyError) as again, warnings.catch_warnings(action="ignore"):
        exec(textwrap.dedent(err.partition("in Python:\n")[2]))
    assert f"KeyError: {again.value}\n" in err
    assert barbu_command("replay crash-0001.json").status == 0


@pytest.mark.parametrize(
    ("body", "says"), [("return 'rank:9'", "a card must be played"), ("exit(3)", "SystemExit: 3")]
)
def test_an_illegal_move_or_an_exit_is_saved_too(barbu_command, body, says):
    Path("mine.py").write_text("from sys import exit" + BOT.format(body))
    status, _, err = barbu_command("arena --bot mine.py:Bot --jobs 1 --out games")
    assert (status, says in err) == (1, True)
    assert len(load("games/crash-0001.json").deal.history) >= 9


def test_a_file_that_cannot_be_imported_shows_its_line(barbu_command):
    Path("mine.py").write_text("import random\nrandom.nothing()\n")
    err = barbu_command("arena --bot mine.py:Bot").err
    assert re.findall(r"line (\d+), in", err) == ["2"]
    assert not list(Path().glob("*.json"))


def test_a_class_that_takes_no_seed_is_told_so(barbu_command):
    Path("mine.py").write_text("class Bot:\n    def choose(self, view): ...\n")
    assert "must take a seed" in barbu_command("arena --bot mine.py:Bot").err


def test_a_bot_that_ends_its_process_is_reported_in_one_line(complaint):
    Path("mine.py").write_text("import os" + BOT.format("os._exit(1)"))
    assert "ended abruptly" in complaint("arena --bot mine.py:Bot --deals 2 --jobs 2")


def test_the_traceback_is_shown_even_if_the_position_cannot_be_saved(barbu_command):
    Path("mine.py").write_text(BOT.format("1 / 0"))
    err = barbu_command("arena --bot mine.py:Bot --jobs 1 --out mine.py/games").err
    assert "1 / 0" in err
    assert "could not be saved" in err


@pytest.mark.parametrize("what", ["--contract salad --deals 2", "--games 2"])
def test_the_saved_records_give_the_score_and_none_is_overwritten(barbu_command, what):
    line = f"arena --bot casual --against random {what} --jobs 1 --json --out games"
    (row,) = json.loads(barbu_command(line).out)["results"]
    saved = {path: path.read_bytes() for path in Path("games").iterdir()}
    games = [(load(path), int(path.stem[-1])) for path in saved]
    assert all(game.is_over and game.players[seat].startswith("casual") for game, seat in games)
    assert sum(game.totals[seat] for game, seat in games) / 8 == row["score"]
    barbu_command(f"{line} --seed 1")
    assert len(list(Path("games").iterdir())) == 16
    assert {path: path.read_bytes() for path in saved} == saved


@pytest.mark.parametrize("players", [2, 7, 10])
def test_a_match_is_played_at_a_table_of_any_size(barbu_command, players):
    Path("big.toml").write_text(
        'extends = "hungarian"\nplayers = [2, 7, 10]\norder = "fixed"\nplay = ["no_queens"]\n'
    )
    table = f"--rules big.toml --players {players} --json"
    report = barbu_command(f"arena {table} --bot casual --deals 1 --out games").out
    assert json.loads(report)["players"] == players
    assert [len(load(path).players) for path in Path("games").iterdir()] == [players] * players
    assert barbu_command(f"simulate {table} --bots casual --out one").status == 0
    assert load("one/game-0001.json").players[-1] == f"casual {players}"


@examples(20)
@given(rule_sets())
def test_under_random_rules_a_single_deal_is_saved_at_any_move(rules):
    dealt, entrants = (
        barbu.Game.new(rules, seed=0).deal.dealt,
        seat_bots(["random"] * rules.default_players, 0),
    )
    line = list(random_states(barbu.Deal.new(rules, dealt, 1, rules.play[-1]), 0))
    for deal in (line[0], line[len(line) // 2], line[-1]):
        game = barbu.Game.from_record(record_of(deal, entrants))
        assert (game.deal.hands, game.legal_moves) == (deal.hands, deal.legal_moves)
        assert (game.deal.scores, game.is_over) == (deal.scores, deal.is_over)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("--bot exprt", "did you mean “expert”"),
        ("--contract salat", "did you mean “salad”"),
        ("--games 2 --deals 2", "neither --deals nor --contract"),
        ("--rules hungarian --players 5", "for 4 players"),
    ],
)
def test_bad_input_is_refused_with_the_cause(complaint, line, says):
    assert says in complaint(f"arena {line}")
