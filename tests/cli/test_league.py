"""The arena with several bots."""

import csv
import json
import statistics
from collections import defaultdict
from pathlib import Path

import pytest

BOT = """
class {}:
    def __init__(self, seed):
        pass

    def choose(self, view):
        return {}
"""
SMALL = "--contract no_hearts --deals 6 --jobs 1"


def rows(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_round_robin_is_each_pairs_own_match_both_ways(barbu_command):
    report = json.loads(barbu_command(f"arena --bot random,casual --bot gentle {SMALL} --json").out)
    assert len(report["matches"]) == 6
    for match in report["matches"]:
        alone = f"arena --bot {match['bot']} --against {match['against']} {SMALL} --json"
        assert match == json.loads(barbu_command(alone).out)
    assert report["ranking"][0]["name"] == "casual"
    assert "Lead over the next" in barbu_command(f"arena random casual gentle {SMALL}").out


def test_the_ranking_and_its_errors_follow_from_the_csv(barbu_command):
    line = f"arena random casual gentle {SMALL} --json --deals-csv deals.csv"
    report = json.loads(barbu_command(line).out)
    share = report["matches"][0]["results"][0]["share"]
    gains = defaultdict(lambda: defaultdict(list))
    for row in rows("deals.csv"):
        if row["seat"] == row["bot_seat"]:
            gains[row["player"]][row["board"]].append(100 * (1 - int(row["score"]) / share))
    edges = [list(map(statistics.fmean, gains[e["name"]].values())) for e in report["ranking"]]
    lead = [first - second for first, second in zip(*edges[:2], strict=True)]
    best = report["ranking"][0]
    for key, values in (("edge", edges[0]), ("lead", lead)):
        assert best[key] == pytest.approx(statistics.fmean(values))
        assert best[f"{key}_error"] == pytest.approx(statistics.stdev(values) / 6**0.5)


def test_with_a_rival_named_each_bot_meets_only_that_one(barbu_command):
    report = json.loads(barbu_command(f"arena random gentle --against casual {SMALL} --json").out)
    assert [each["against"] for each in report["matches"]] == ["casual"] * 2


def test_a_folders_bad_bots_are_named_and_the_rest_play_on_any_number_of_cores(barbu_command):
    Path("bots").mkdir()
    for name, source in {
        "=first.py": BOT.format("Duck", "view.legal_moves[0]"),
        "last.py": BOT.format("Duck", "view.legal_moves[-1]") + BOT.format("_Base", "0"),
        "late.py": BOT.format("Late", "view.legal_moves[9 * (len(view.history) > 20)]"),
        "typo.py": "class (",
        "train.py": "open('trained', 'w')",
    }.items():
        Path("bots", name).write_text(source)
    line = "arena bots --contract no_tricks --deals 2 --json --out games"
    status, out, err = barbu_command(f"{line} --jobs 1 --decisions-csv one.csv")
    assert barbu_command(f"{line} --jobs 2 --decisions-csv two.csv").out == out
    assert rows("one.csv") == rows("two.csv") != []
    names = {each["name"] for each in json.loads(out)["ranking"]}
    assert (status, names) == (1, {"bots/=first.py:Duck", "bots/last.py:Duck"})
    assert (err.count("broke down"), len(json.loads(out)["errors"])) == (2, 2)
    assert not Path("trained").exists()
    games = json.loads(barbu_command("replay games --json").out)["games"]
    assert len(games) == 2 * 2 * 4 + 1  # with the position in which the bot failed


def test_bad_entries_are_refused_before_any_play(complaint):
    Path("empty").mkdir()
    assert "empty: this folder has no .py file" in complaint("arena empty")
    assert "did you mean “casual”" in complaint("arena random causal")
    assert "cannot be written to" in complaint("arena casual --deals-csv /dev/null/x.csv")
    assert "two different files" in complaint("arena casual --deals-csv a --decisions-csv ./a")
