import json
from pathlib import Path

import pytest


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


def test_a_bot_that_breaks_in_a_worker_is_named(complaint):
    Path("mine.py").write_text(
        "class Bot:\n def __init__(s, seed): pass\n def choose(s, v): 1 / 0\n"
    )
    assert "mine.py:Bot broke down" in complaint("arena --bot mine.py:Bot --deals 2 --jobs 2")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("--bot exprt", "did you mean “expert”"),
        ("--contract salat", "did you mean “salad”"),
        ("--games 2 --deals 2", "neither --deals nor --contract"),
        ("--rules hungarian --players 5", "for 4 players"),
    ],
)
def test_bad_input(complaint, line, says):
    assert says in complaint(f"arena {line}")
