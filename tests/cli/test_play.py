import io
import json
import os
import re
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import barbu
from barbu.cli.terminal.parsing import numbered, read_typed
from barbu.locales import Translator
from barbu.rules.writer import rules_to_toml
from support.api import eventually
from support.deals import BIG_TABLE, deal
from support.pads import NAMES

FIXTURES = Path(__file__).parents[1] / "fixtures"


class Keyboard(io.StringIO):
    pass


@pytest.fixture
def play(barbu_command, monkeypatch, tmp_path):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")

    def play(options, *lines):
        monkeypatch.setattr(sys, "stdin", Keyboard("".join(f"{line}\n" for line in lines)))
        return barbu_command(f"play {options}")

    return play


def saved(out):
    return barbu.Game.from_record(
        json.loads(
            Path(
                next(each for each in out.splitlines()[::-1] if re.fullmatch(r"\S+json", each))
            ).read_bytes()
        )
    )


@pytest.mark.parametrize(
    ("rules", "language"),
    [
        ("dujardin --players 5", "fr"),
        pytest.param("hungarian", "hu", marks=pytest.mark.slow),
        pytest.param("classic", "en", marks=pytest.mark.slow),
    ],
)
def test_a_whole_game_in_a_pipe_keeps_to_80_plain_columns(play, rules, language):
    options = f"--rules {rules} --lang {language} --bots casual --seed 1 --save game.json"
    status, out, _ = play(options, "?", "rules", *["1"] * 800)
    assert (status, saved(out).is_over, "\x1b" in out) == (0, True, False)
    assert [line for line in out.splitlines() if len(line) > 80] == []


@pytest.mark.parametrize(
    ("language", "typed", "card"),
    [
        ("en", " Kh ", "KH"),
        ("en", "10♠", "TS"),
        ("en", "queen of diamonds", "QD"),
        ("en", "2", "7H"),
        ("fr", "RCO", "KH"),
        ("fr", "roi de coeur", "KH"),
        ("fr", "d♦️", "QD"),
        ("fr", "dc", "QD"),
        ("fr", "vt", "JC"),
        ("fr", "KH", "KH"),
        ("hu", "kkő", "KH"),
        ("hu", "Kőr király", "KH"),
        ("hu", "ÁT", "AC"),
        ("hu", "at", "AC"),
        ("hu", "bt", "JC"),
        ("hu", "p10", "TS"),
    ],
)
def test_cards_are_typed_in_the_readers_letters(language, typed, card):
    view = deal("dujardin", "no_tricks", "TS KH 7H 7D QD JC AC 7C").view(0)
    assert read_typed(typed, view, NAMES, Translator(language)) == card


def test_a_french_seven_of_c_is_never_taken_for_a_club():
    view = deal("dujardin", "no_tricks", "TS KH 7H 7D QD JC AC 7C").view(0)
    with pytest.raises(barbu.IllegalMove, match="more than one"):
        read_typed("7c", view, NAMES, Translator("fr"))


def test_calls_are_typed_in_words():
    def meant(state, typed):
        view = state.view(state.turn)
        return read_typed(typed, view, NAMES, Translator("fr"))

    start = deal("classic", None)
    assert meant(start, "Réussite") == "contract:domino"
    assert meant(start.play("contract:domino"), "9") == "rank:9"
    assert meant(start.play("contract:trumps"), "trèfle") == "trumps:C"
    assert meant(start.play("contract:no_tricks"), "dani, anna") == "double:0,3"


def test_a_table_of_ten_lists_single_doubles_and_takes_several_numbers():
    view = deal(BIG_TABLE, "ravage", players=10).view(1)
    offered = numbered(view)
    assert (len(view.legal_moves), len(offered)) == (512, 10)
    assert read_typed("2, 10 3", view, NAMES, Translator("en")) == "double:0,2,9"


@pytest.mark.parametrize("players", [2, 10])
def test_the_smallest_and_the_biggest_table_play_in_80_columns(play, players):
    Path("big.toml").write_text(rules_to_toml(barbu.load_rules(BIG_TABLE)))
    options = f"--rules big.toml --players {players} --bots casual --seed 1 --save game.json"
    status, out, _ = play(options, "scores", *["1"] * 80)
    assert (status, saved(out).is_over) == (0, True)
    assert "the seven of hearts" in out
    assert "The most cards of one suit" in out
    assert [line for line in out.splitlines() if len(line) > 80] == []


def test_a_slip_asks_again_and_says_why(play):
    _, out, _ = play("--bots casual --seed 1", "zz", "5", "as", "7s", "[red]\x1b")
    causes = ["neither a choice nor", "no choice 5", "must follow suit", "do not hold the seven"]
    assert all(cause in out for cause in causes)
    assert "\x1b" not in out
    assert len(saved(out).deal.history) == 3


def test_a_player_can_ask_for_a_hint_and_take_a_move_back(play):
    _, out, _ = play("--bots casual --seed 3", "hint", "3", "undo")
    assert "best" in out
    assert "You take your move back" in out
    assert len(saved(out).deal.history) == 4


def test_the_end_of_input_saves_and_resume_goes_on_as_if_unbroken(play):
    whole = saved(play("--bots casual --seed 5 --save whole.json", *["1"] * 200).out)
    assert play("--bots casual --seed 5", *["1"] * 12).status == 0
    assert saved(play("--resume", *["1"] * 200).out) == whole
    assert "no unfinished game" in play("--resume").err


def test_the_court_plays_under_its_own_names_and_resumes(play):
    out = play("--bots cesar,cesar,casual --lang hu --seed 5", *["1"] * 3).out
    assert saved(out).players[1:] == ("Cézár", "Cézár 2", "Lancelot")
    assert saved(play("--resume", *["1"] * 200).out).is_over


def test_a_game_saved_in_version_1_resumes(play, tmp_path):
    for name in ("terminal-v1.json", "terminal-v1.json.seats"):
        (tmp_path / name).write_bytes((FIXTURES / name).read_bytes())
    _, out, _ = play("--resume --save terminal-v1.json", "")
    assert "Votre main" in out
    assert saved(out).players[:2] == ("Anna", "Béla")


def test_people_see_a_hand_only_after_saying_that_it_is_theirs(play):
    _, out, _ = play("--people Anna,Béla --bots casual --seed 1", *["", "1"] * 6)
    turns = out.split("Press Enter")[1:-1]
    assert len(turns) >= 3
    assert "Your hand" not in out.split("Press Enter")[0]
    assert all(("Anna>" in turn) != ("Béla>" in turn) for turn in turns)


def test_among_people_undo_is_of_ones_own_move_and_asks_if_others_have_moved(play):
    def moves_after(*lines):
        options = "--people A,B,C --players 3 --rules dujardin --seed 1"
        return len(saved(play(options, *lines).out).deal.history)

    assert moves_after("", "1", "undo") == 0
    round_the_table = ["", "1"] * 3 + ["", "1", "", "1", "", "undo"]
    assert moves_after(*round_the_table, "no") == 5 > moves_after(*round_the_table, "yes")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--players 9", "not 9"),
        ("--bots casual,casual --players 4", "2 bots are named for 3"),
        ("--bots clever", "no bot “clever”"),
        ("--people A,B,C,D --players 3", "4 people"),
        ("--resume --rules classic", "keeps its rules"),
        ("--people Anna,anna", "two players are called"),
        ("--people Anna,Anna\u200e", "two players are called"),
        ("--save .", "exists"),
    ],
)
def test_bad_options_are_refused_with_the_cause(play, options, cause):
    status, out, err = play(options)
    assert (status, out, cause in err) == (1, "", True)


def test_a_lone_player_is_never_asked_for_an_only_card(play):
    out = play("--bots casual --seed 1", *["1"] * 800).out
    assert saved(out).is_over
    assert "only legal card" in out
    assert not re.search(r"^  1\) \S+[♠♥♦♣]$", out, re.MULTILINE)


def test_a_saved_game_cannot_name_code_to_run(play, tmp_path):
    play("--bots casual --save game.json")
    seats = tmp_path / "game.json.seats"
    seats.write_text(seats.read_text().replace("casual", "bot.py:Bot"))
    assert "is not an option" in play("--resume --save game.json").err
    assert play("--resume --save game.json --bots random").status == 0


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_color", ["", "1"])
def test_in_a_terminal_hands_are_cleared_and_ctrl_c_saves(tmp_path, no_color):
    import pty

    keyboard, terminal = pty.openpty()
    command = [sys.executable, "-m", "barbu", "play", "--people", "A,B,C", "--players", "3"]
    environment = os.environ | {"TERM": "xterm-256color", "NO_COLOR": no_color}
    game = subprocess.Popen(
        [*command, "--save", tmp_path / "game.json"],
        stdin=terminal,
        stdout=terminal,
        env=environment,
    )

    def read_to(end):
        shown = b""
        for _ in range(4096):
            assert select.select([keyboard], [], [], 30)[0], shown
            if end in (shown := shown + os.read(keyboard, 4096)):
                return shown
        raise AssertionError(shown)

    read_to(b"looking.")
    os.write(keyboard, b"\n")
    assert (b";31m" in (shown := read_to(b"> ")) or b";32m" in shown) == (not no_color)
    os.write(keyboard, b"1\n")
    assert b"\x1b[2J\x1b[3J" in read_to(b"looking. ")
    # Python misses a signal that comes between writing a prompt and waiting for a key.
    eventually(lambda: game.send_signal(signal.SIGINT) or select.select([keyboard], [], [], 1)[0])
    read_to(b"Saved")
    assert game.wait() == 130
    assert len(json.loads((tmp_path / "game.json").read_bytes())["deals"][0]["moves"]) == 1
    os.close(keyboard)
    os.close(terminal)


def test_a_number_that_is_also_a_rank_on_offer_plays_nothing(play, tmp_path):
    record = barbu.Game.new("dujardin").to_record()
    hands = deal("dujardin", "no_tricks", "7S 8S 9S TS JS QS AH 7D").dealt
    record["deals"] = [{"declarer": 0, "hands": hands, "moves": []}]
    (tmp_path / "game.json").write_text(json.dumps(record))
    _, out, _ = play("--resume --save game.json", "7")
    assert "7) A♥  8) 7♦" in out
    assert "“ah” for A♥, “7s” for 7♠ or “7d” for 7♦" in " ".join(out.split())
    assert saved(out).deal.history == ()
    assert saved(play("--resume --save game.json", "7)").out).deal.history[0] == (0, "AH")


def test_bots_that_play_on_from_somebody_elses_record_are_noted_in_it(play, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(barbu.Game.new("dujardin", seed=1).to_record()))
    play("--resume --save game.json", "1")
    played = saved(play("--resume --save game.json", "1").out).deal
    assert played.by_bot == tuple(n for n, (seat, _) in enumerate(played.history) if seat)
    assert len(played.by_bot) >= 6
    assert saved(play("--bots casual --seed 1", "1").out).deal.by_bot == ()


def test_a_save_in_which_bots_stand_in_resumes(play, tmp_path):
    for name in ("terminal-v1-stand-ins.json", "terminal-v1-stand-ins.json.seats"):
        (tmp_path / name).write_bytes((FIXTURES / name).read_bytes())
    before, after = (
        saved(play("--resume --save terminal-v1-stand-ins.json", *keys).out).deal.by_bot
        for keys in ([], ["1"])
    )
    assert after[: len(before)] == before != after


def test_a_member_of_the_court_may_be_named_with_a_capital(play):
    assert saved(play("--bots David,cesar,CASUAL").out).players[1:] == (
        "David",
        "Caesar",
        "Lancelot",
    )


def test_a_numbered_name_does_not_run_into_its_score(play):
    assert "David 0 · David 2: 0 · David 3: 0" in " ".join(
        play("--bots david --seed 1").out.split()
    )


def test_somebodys_own_bot_keeps_its_name(play):
    source = "class Lancelot:\n    def __init__(self, seed): ...\n    def choose(self, view):\n"
    Path("mine.py").write_text(f"{source}        return view.legal_moves[0]\n")
    out = play("--bots casual,mine.py:Lancelot,mine.py:Lancelot --seed 1").out
    assert saved(out).players == ("Me", "Ogier", "Lancelot", "Lancelot 2")
