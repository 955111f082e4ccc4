import io
import json
import sys

import barbu
from barbu.engine.record import record_to_text
from support.deals import deal, play


def write_blunder(folder):
    """Seat 3 takes the king with a duck in hand, and the next deal is left unfinished."""
    rules = {"extends": "dujardin", "play": ["no_king_of_hearts", "no_tricks"]}
    first = deal(rules, "no_king_of_hearts", "9S", "KH 7H 8H 9H TH JH QH AH", "8S", "7S AS")
    record = barbu.Game.new(rules, ["Anna", "[red]Béla", "Cili", "Dani"]).to_record()
    record["deals"] = [{"declarer": 0, "hands": first.dealt, "moves": ["9S", "KH", "8S", "AS"]}]
    game = barbu.Game.from_record(record, seed=1)
    game = play(game, game.legal_moves[0])
    (folder / "game.json").write_text(record_to_text(game.to_record()), encoding="utf-8")


def test_every_decision_has_its_cost_in_json(barbu_command, tmp_path):
    write_blunder(tmp_path)
    decisions = json.loads(barbu_command("review game.json --json").out)["decisions"]
    keys = ("deal", "index", "seat", "move", "best", "cost")
    assert (0, 3, 3, "AS", "7S", 80) in [tuple(each[key] for key in keys) for each in decisions]
    assert (decisions[-1]["deal"], decisions[-1]["index"], decisions[-1]["seat"]) == (1, 0, 1)
    assert min(each["cost"] for each in decisions) == 0


def test_one_seats_review_is_put_into_words(barbu_command, tmp_path):
    write_blunder(tmp_path)
    out = barbu_command("review game.json --seat 3 --lang fr").out
    assert "1 erreur sur 1" in out
    assert "7♠ ne bat pas 9♠" in out
    assert "avec A♠, −80 à coup sûr" in out
    assert "Anna" not in out


def test_a_bad_record_or_seat_is_refused_as_replay_would(complaint, tmp_path):
    write_blunder(tmp_path)
    assert "no seat 4" in complaint("review game.json --seat 4")
    text = (tmp_path / "game.json").read_text(encoding="utf-8")
    (tmp_path / "bad.json").write_text(text.replace('"9S", "KH"', '"9S", "AS"'), encoding="utf-8")
    assert complaint("review bad.json") == complaint("replay bad.json")


def test_a_move_that_a_bot_made_is_not_held_against_the_player(barbu_command, tmp_path):
    write_blunder(tmp_path)
    record = json.loads((tmp_path / "game.json").read_bytes())
    record["deals"][0]["by_bot"] = [3]
    (tmp_path / "game.json").write_text(json.dumps(record))
    out = barbu_command("review game.json --seat 3").out
    assert "0 mistakes out of 0 decisions.\nDani: 1 move was made by a bot" in out


def test_a_terminal_asks_whose_play_to_review(barbu_command, tmp_path, monkeypatch):
    write_blunder(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.StringIO("9\nzoe\ndani\n"))
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    question, review = barbu_command("review game.json").out.rsplit("> \n", 1)
    assert all(said in question for said in ("Whose play", "4) Dani", "no choice 9", "“zoe”"))
    assert review.startswith("Dani\n1 mistake")
    assert "Anna" not in review
