import json

import barbu

HAND = "7S,8S,9S,AS,7H,8H,9H,KH"


def test_the_json_is_the_librarys(barbu_command):
    line = f"advise --rules dujardin-choice --hand {HAND} --seat 1 --moves contract:salad,TH --json"
    view = barbu.position("dujardin-choice", HAND, seat=1, moves=["contract:salad", "TH"])
    advice = json.loads(barbu_command(line).out)
    assert advice == json.loads(json.dumps(barbu.advise(view)))
    assert {each["move"] for each in advice["options"]} == {"7H", "8H", "9H", "KH"}


def test_it_prints_a_table_with_what_the_hands_and_totals_add(barbu_command):
    more = "--contract salad --other 2=AH,QH --totals=-10,0,20,30 --deal 6 --lang fr"
    out = barbu_command(f"advise --hand {HAND} {more}").out
    assert all(words in out for words in ("Meilleur", "Avec leurs cartes", "Pour gagner", "R♥"))


def test_bad_input_is_one_line_with_its_cause(complaint):
    assert "ace of spades was played already" in complaint(f"advise --hand {HAND} --moves AS,AS")
    assert "such as 2=KH QS" in complaint(f"advise --hand {HAND} --other AH")
    assert "own" in complaint(f"advise --hand {HAND} --other 0=AH")
    assert "turn of seat 1" in complaint(f"advise --hand {HAND} --moves AS")
