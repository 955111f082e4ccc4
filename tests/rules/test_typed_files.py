"""Rule files as French, Hungarian and English speakers type them."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import barbu
from barbu.cli import run
from barbu.locales import LANGUAGES, Translator
from barbu.rules import limits
from barbu.rules.loading import PRESET_IDS, read_source, read_uploaded, read_with_doubts
from barbu.rules.writer import rules_to_data, rules_to_toml

ROOT = Path(__file__).parents[2]
BOX = 'extends = "dujardin"\n'
HEARTS, QUEENS = "[contracts.no_hearts]\n", "[contracts.no_queens]\n"
KING, DOMINO = "[contracts.no_king_of_hearts]\n", "[contracts.domino]\n"
WITH_FIVE = "[with_players.5.contracts.no_hearts]\n"


def new(name, keys):
    return f'play = ["{name}"]\n[contracts.{name}]\n{keys}'


def refusal(text):
    with pytest.raises(barbu.RulesError) as caught:
        read_uploaded((BOX + text).encode())
    for language in LANGUAGES:
        assert "{value}" not in caught.value.describe(language)
    return caught.value


def doubts(text, start=BOX):
    notes = read_uploaded((start + text).encode()).notes
    return [Translator().say(note) for note in notes if note.code.startswith("doubt.")]


def offered(error):
    params = error.params
    several = params.get("readings") or params.get("keys")
    return [each["params"]["key"] for each in several] if several else [params["guess"]]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[("RC", "KH KD KC"), ("DC", "QH QD QC"), ("VP", "JS"), ("RT", "KC"), ("R♥", "KH")],
        *[("KK", "KH KD"), ("BT", "JC"), ("Á", "A"), ("R", "K"), ("P", "S trick")],
        *[("dame", "Q"), ("Dames", "Q"), ("cœur", "H"), ("coeurs", "H"), ("trèfle", "C")],
        *[("kőr", "H"), ("káró", "D"), ("dáma", "Q"), ("ász", "A"), ("hearts", "H")],
        *[("roi de cœur", "KH"), ("kőr király", "KH"), ("queen_of_spades", "QS")],
        *[("quens", "Q"), ("barbu", "KH"), ("10 de pique", "TS")],
        *[("pli", "trick"), ("levées", "trick"), ("ütés", "trick"), ("tricks", "trick")],
        *[("dernier_pli", "last_trick"), ("utolsó ütés", "last_trick")],
        *[("avant-dernier", "second_last_trick"), ("secnd_last_trick", "second_last_trick")],
        *[("deux derniers", "second_last_trick last_trick"), ("premier pli", "first_trick")],
        *[("7e pli", "trick_7"), ("hetedik ütés", "trick_7"), ("ravage_city", "most_of_a_suit")],
    ],
)
def test_a_key_of_points_is_offered_with_each_of_its_readings(typed, meant):
    assert offered(refusal(f'{HEARTS}points = {{ "{typed}" = -5 }}')) == meant.split()


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ('remove = ["7P", "7T"]', "7S"),
        ('remove = { 3 = ["sept de trèfle"] }', "7C"),
        ('first_declarer = "kőr hetes"', "7H"),
        ('first_declarer = "DP"', "QS"),
        (HEARTS + 'must_shed = ["RC"]', "KH KD KC"),
        (HEARTS + 'no_lead = "cœur"', "H"),
        (HEARTS + 'no_lead = "K"', "H D"),
        (HEARTS + 'trumps = "P"', "S"),
        (HEARTS + 'trumps = "T"', "C"),
        (HEARTS + 'trumps = "spades"', "S"),
        (DOMINO + 'start = "D"', "Q"),
        (DOMINO + 'start = "bubi"', "J"),
        ('[with_players.5]\nremove = ["7P", "7T"]', "7S"),
        (WITH_FIVE + "points = { pique = -5 }", "S"),
    ],
)
def test_every_key_that_takes_a_card_knows_the_other_spellings(text, meant):
    assert offered(refusal(text)) == meant.split()


def test_a_suggestion_says_what_each_reading_means():
    error = refusal(KING + "points = { RC = -80 }")
    assert "“KH” (the king of hearts), “KD” (the king of diamonds) or “KC”" in str(error)
    assert "(le roi de cœur)" in error.describe("fr")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (QUEENS + "points = { D = -20 }", "“D” means diamonds; did you mean “Q” (queens)?"),
        (HEARTS + "points = { C = -10 }", "“C” means clubs; did you mean “H” (hearts)?"),
        (HEARTS + "points = { K = -10 }", "“K” means kings; did you mean “H” (hearts)?"),
        (HEARTS + 'no_lead = "C"', "no_hearts.no_lead), “C” means clubs"),
        (KING + "points = { KC = -80 }", "did you mean “KH”"),
        (KING + 'must_shed = ["KC"]', "must_shed), “KC” means the king of clubs"),
        (new("les_as", "points = { As = -20 }"), "“As” means the ace of spades; did you mean “A”"),
        (new("x", 'name = "Les trèfles"\npoints = { T = -5 }'), "did you mean “C” (clubs)"),
        (new("x", 'name = "Dámák"\npoints = { D = -5 }'), "did you mean “Q”"),
        (new("atout_coeur", 'trumps = "C"\npoints = { trick = 5 }'), "trumps), “C” means clubs"),
        (WITH_FIVE + "points = { C = -10 }", "(with_players.5.contracts.no_hearts.points), “C”"),
        (HEARTS + "points = { H = 5 }", "each heart is worth +5 and the highest total wins"),
        (HEARTS + "points = { H = -5, AH = 10 }", "the ace of hearts is worth +10"),
        (WITH_FIVE + "points = { H = 5 }", "with_players.5.contracts.no_hearts.points"),
        (new("sans_valets", "points = { J = 15 }"), "did you mean -15"),
        (new("ravage", "points = { most_of_a_suit = 60 }"), "did you mean -60"),
        (HEARTS + "sweep = { own = 0, others = 30 }", "sweep.others), somebody else taking"),
        (
            '[contracts.x]\npoints = { J = 5 }\n[contracts.salad]\ncombines = ["x", "no_tricks",'
            ' "no_queens"]',
            "each jack is worth +5",
        ),
        (DOMINO + "places = [1,500, 500]", "place 2 (+500) is better than place 1 (+1)"),
        (HEARTS + "points = { H = -1.000 }", "line 3: -1.000 means -1"),
        (WITH_FIVE + "points = { H = -2.000 }", "did you mean -2000?"),
    ],
)
def test_what_is_probably_not_meant_gets_one_note(text, said):
    (note,) = doubts(text)
    assert said in note


def test_a_thousand_with_a_dot_is_noted_and_other_thousands_are_refused():
    assert "did you mean 1000?" in doubts(DOMINO + "places = [1.000, 500]")[0]
    assert "a whole number, not “1.5”" in str(refusal(DOMINO + "places = [1.500, 500]"))


def test_a_penalty_is_positive_where_the_lowest_total_wins():
    hungarian = 'extends = "hungarian"\n'
    assert "is worth −5" in doubts(HEARTS + "points = { H = -5 }", hungarian)[0]
    assert doubts(HEARTS + "points = { H = 5 }", hungarian) == []


def test_penalties_that_have_all_lost_their_signs_get_one_note_about_the_winner():
    text = f'play = ["no_hearts", "no_queens"]\n{HEARTS}points.H = 5\n{QUEENS}points.Q = 20'
    (note,) = doubts(text, start="")
    assert 'did you mean winner = "lowest"' in note
    assert doubts(text, start='winner = "lowest"\n') == []


@pytest.mark.parametrize(
    "text",
    [
        HEARTS + "points = { H = +5 }",
        HEARTS + 'points = { "♣" = -5 }',
        HEARTS + "points = { H = -5, C = -1 }",
        QUEENS + "points = { Q = -20, D = -1 }",
        new("no_diamonds", "points = { D = -5 }"),
        new("les_carreaux", "points = { D = -5 }"),
        new("no_clubs", 'points = { C = -5 }\nno_lead = "C"'),
        new("ace_of_spades", "points = { As = -50 }"),
        new("x", "points = { AS = -50 }"),
        new("no_trumps", "points = { trick = 5 }"),
        new("jacks", "points = { J = 10 }"),
        new("x", "points = { H = -1, QS = -13, JD = 10 }"),
        HEARTS + "sweep = { own = 0, others = -30 }",
        '[contracts.salad]\nfactor = 1.000\nname = "1.000" # 2.000',
    ],
)
def test_what_may_well_be_meant_gets_none(text):
    assert doubts(text) == []


@pytest.mark.parametrize(
    "source",
    [*PRESET_IDS, *sorted((ROOT / "examples/rules").glob("*.toml"))],
    ids=lambda source: Path(source).stem,
)
def test_presets_and_examples_have_no_notes_in_any_form(source):
    rules, notes = read_source(source)
    assert notes == ()
    assert read_with_doubts(rules_to_data(rules)).notes == ()
    assert read_uploaded(rules_to_toml(rules).encode()).notes == ()


def test_a_note_outlives_the_upload_and_then_names_no_key():
    rules = read_uploaded(f"{BOX}{QUEENS}points = {{ D = -20 }}".encode()).rules
    (note,) = read_with_doubts(rules_to_data(rules)).notes
    assert Translator().say(note) == "“No queens” is set to diamonds. Did you mean queens?"


def test_notes_follow_extends_but_not_into_what_is_replaced(tmp_path):
    old = f"{BOX}{DOMINO}places = [2.000, 1]\n{WITH_FIVE}points = {{ H = 5, AH = 6 }}"
    (tmp_path / "old.toml").write_text(old)
    (tmp_path / "four.toml").write_text('extends = "old.toml"\nplayers = 4')
    (tmp_path / "new.toml").write_text('extends = "four.toml"\nplayers = [4, 5]')
    (note,) = read_source(tmp_path / "new.toml").notes
    assert Translator().say(note).startswith("old.toml, line 3: 2.000 means 2")


def test_notes_are_limited_in_number():
    text = "".join(f"[contracts.dames{n}]\npoints = {{ D = -1.000 }}\n" for n in range(30))
    assert len(doubts(text)) == limits.DOUBTS


def test_the_terminal_gives_notes_in_its_language_and_still_succeeds(tmp_path, capsys):
    path = tmp_path / "dames.toml"
    path.write_text(BOX + QUEENS + "points = { D = -20 }")
    assert run(["rules", "check", str(path), "--lang", "fr"]) == 0
    assert "désigne les carreaux" in capsys.readouterr().err
    assert run(["rules", "check", str(path), "--json"]) == 0
    assert [note["code"] for note in json.loads(capsys.readouterr().out)["notes"]] == [
        "doubt.in_file.letter"
    ]
    with pytest.warns(barbu.RulesWarning):
        assert dict(barbu.load_rules(path).contract("no_queens").points) == {"D": -20}


def test_quotes_round_a_factor_or_a_flag_are_read():
    text = f'{BOX}[contracts.salad]\nfactor = "0.5"\nsweep_reverses = "true"'
    salad = read_uploaded(text.encode()).rules.contract("salad")
    assert (salad.factor, salad.sweep_reverses) == (Fraction(1, 2), True)
    assert "as in 0.5" in str(refusal('[contracts.salad]\nfactor = "0,5"'))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (HEARTS + "factor = 0,5", 3, "decimal_comma"),
        (HEARTS + "factor = -1,5 # demi", 3, "decimal_comma"),
        (HEARTS + "factor = 1/2", 3, "number"),
        (HEARTS + "points = { H = -2,5 }", 3, "number"),
        (HEARTS + "points = { H = - 5 }", 3, "number"),
        (HEARTS + "points = { H = -5 points }", 3, "number"),
        (DOMINO + "places = [1 000, 500]", 3, "number"),
        (DOMINO + "places = [1,000, 500]", 3, "number"),
        (DOMINO + "places = [200; 100]", 3, "list"),
        (DOMINO + "places = 200, 100", 3, "list"),
        (DOMINO + "places = [200, 100\n" + HEARTS, 4, "list"),
        (HEARTS + "sweep_reverses = True", 3, "flag"),
        ("dealer_declares = oui", 2, "flag"),
        ("[doubling]\nback = nem", 3, "flag"),
        ("[contracts.cœurs]\npoints = { H = -5 }", 2, "heading"),
        ("[with_players.5.contracts.kőr]", 2, "heading"),
        ("[contracts.les dames]", 2, "heading"),
        (HEARTS + "points = {\n  H = -5,\n  AH = -10\n}", 3, "braces_on_lines"),
        (HEARTS + "points = { H = -5,\n  AH = -10 }", 3, "braces_on_lines"),
        (HEARTS + "sweep = {\n own = 0, others = -3 }", 3, "braces_on_lines"),
        (HEARTS + "points = { H = -5, }", 3, "list"),
        (HEARTS + "points = { H = -5 AH = -10 }", 3, "list"),
        (HEARTS + "points = { H: -5 }", 3, "key"),
        (HEARTS + "points = { cœur = -5 }", 3, "key"),
        (HEARTS + "points = { roi de coeur = -5 }", 3, "key"),
        (HEARTS + "no_lead = H", 3, "unquoted"),
        (HEARTS + "no_lead = cœur", 3, "unquoted"),
        ("first_declarer = 7H", 2, "unquoted"),
        ("remove = [7S, 7C]", 2, "unquoted"),
        ("name = L'été", 2, "unquoted"),
        ('name = "Chez Mamie\nrounds = 2', 2, "quote"),
        ("name = 'Chez Mamie\nrounds = 2", 2, "quote"),
        ("name = “Chez Mamie\nrounds = 2", 2, "quote"),
        ("name = 'L'été'", 2, "quote"),
        ('name = "C:\\Users"', 2, "backslash"),
        ("rounds = 1\nrounds = 2", 3, "key_twice"),
        (HEARTS + HEARTS, 3, "table_twice"),
        ("```", 2, "fence"),
        ("// nos règles", 2, "comment"),
        ('{"rounds": 2}', 2, "other_format"),
        ("Nos règles", 2, "key"),
        ("rounds =", 2, "unknown"),
        ('name = "a"\r\n\r\nrounds = 1,5\r\n', 4, "number"),
        ("name = “Chez Mamie”\n" + HEARTS + "factor = −0,5", 4, "decimal_comma"),
    ],
)
def test_a_syntax_error_has_its_line_an_excerpt_and_its_likely_cause(text, line, cause):
    error = refusal(text)
    excerpt = (BOX + text).splitlines()[line - 1].replace("−", "-")
    assert str(error).startswith(f"line {line}: not valid TOML in “{excerpt}”")
    assert error.params["cause"]["code"] == f"syntax.{cause}"


def test_a_file_with_any_one_slip_is_read_or_explained():
    text = f'name = "Été"\n{HEARTS}points = {{ H = -5 }} # a\n{DOMINO}places = [20,\n10]'
    explained = 0
    for at in range(len(text)):
        for typed in ("", *"\"'{]=,\né\\"):
            try:
                read_uploaded((text[:at] + typed + text[at + 1 :]).encode())
            except barbu.RulesError as error:
                explained += error.code == "file.not_toml" and "cause" in error.params
    assert explained > 500
