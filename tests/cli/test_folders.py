"""`replay` and `review` on folders, and their CSV."""

import csv
import json
from pathlib import Path

import pytest

import barbu
from barbu.engine.record import record_to_text
from support.deals import finish

RULES = {"extends": "dujardin", "order": "fixed", "play": ["no_king_of_hearts", "no_queens"]}
NAMES = ["=1+1", 'Béla; "B"', "[red]Cili", "Dani"]


def rows(name, delimiter=","):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


@pytest.fixture
def games(barbu_command):
    """A whole game, a bad file, and one that has just begun."""
    begun = barbu.Game.new(RULES, NAMES, seed=1)
    games = {"games/a.json": finish(begun), "games/more/c.JSON": begun.play(begun.legal_moves[0])}
    Path("games/more").mkdir(parents=True)
    for name, game in games.items():
        Path(name).write_text(record_to_text(game.to_record()), encoding="utf-8")
    for name in ("b\x1b[2J.json", "._a.json", "notes.txt"):
        Path("games", name).write_text("{")
    return games


def test_a_bad_record_is_named_and_loses_no_other(barbu_command, games):
    status, out, err = barbu_command("replay games --json")
    assert (status, err.count("\n"), "games/b\\x1b[2J.json" in err) == (1, 1, True)
    assert [each["file"] for each in json.loads(out)["errors"]] == ["games/b\x1b[2J.json"]
    for each, name in zip(json.loads(out)["games"], games, strict=True):
        assert each == {"file": name} | json.loads(barbu_command(f"replay {name} --json").out)
    assert "Fichiers lus" in barbu_command("replay games --lang fr").out


def test_the_csv_has_every_score_and_every_choice(barbu_command, games):
    barbu_command("replay games --deals-csv deals.csv --decisions-csv out/moves.csv")
    game, deals = games["games/a.json"], rows("deals.csv")
    assert [row["player"] for row in deals[:4]] == ["'=1+1", *NAMES[1:]]
    scores = [str(each) for deal in game.finished_deals for each in deal.scores]
    assert [row["score"] for row in deals] == [*scores, "", "", "", ""]
    assert tuple(int(row["total"]) for row in deals[4:8]) == game.totals

    choices = []
    for number, deal in enumerate(game.finished_deals):
        now = barbu.Deal.new(RULES, deal.dealt, deal.declarer, deal.contract)
        for index, (seat, move) in enumerate(deal.history):
            if len(now.legal_moves) > 1:
                choices.append([number, index, seat, " ".join(now.view(seat).hand), move])
            now = now.play(move)
    keys = ("deal", "index", "seat", "hand", "move")
    written = [[row[key] for key in keys] for row in rows("out/moves.csv")[:-1]]
    assert written == [list(map(str, each)) for each in choices]


def test_a_folders_review_is_each_records_own(barbu_command, games):
    sheets = "--deals-csv deals.csv --decisions-csv moves.csv"
    status, out, _ = barbu_command(f"review games --seat 0 --json --lang hu --jobs 1 {sheets}")
    whole = json.loads(out)["games"][0]
    alone = json.loads(barbu_command("review games/a.json --seat 0 --json --lang hu --jobs 2").out)
    assert (status, whole) == (1, {"file": "games/a.json"} | alone)
    moves = [row for row in rows("moves.csv", ";") if row["game"] == "games/a.json"]
    assert [(row["best"], float(row["cost"].replace(",", "."))) for row in moves] == [
        (each["best"], each["cost"]) for each in alone["decisions"]
    ]
    assert sum(int(row["decisions"]) for row in rows("deals.csv", ";")[:2]) == len(moves)
    assert "[red]Cili" in barbu_command("review games/more").out


def test_a_record_is_never_overwritten_by_a_sheet(complaint, games):
    assert "not overwritten" in complaint("replay games --deals-csv games/a.json")
