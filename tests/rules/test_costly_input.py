"""Nothing here is timed: work is counted, or the input is one that would otherwise never finish."""

import gc
import sys
import tracemalloc
import weakref
from contextlib import suppress

import pytest

import barbu
from barbu.bots.search import SearchBot
from barbu.bots.search.effort import EFFORTS
from barbu.engine.deal import tally_of
from barbu.engine.record import parse_record
from barbu.errors import nearest
from barbu.features.pads.model.possible import check_counts
from barbu.rules import caching, limits
from barbu.rules.loading import read_untrusted, read_uploaded
from barbu.rules.page import rules_page
from barbu.rules.setup import set_up
from barbu.rules.typography import straightened
from support.pads import NAMES, entry_of
from worst_cases import SHAPES, nested_salads, played

HUGE = limits.RECORD_BYTES // 4


def steps(work):
    """The lines of Python that it runs, with nothing cached."""
    count = 0

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    caching.SETUPS.clear()
    before = sys.gettrace()
    sys.settrace(trace)
    try:
        with suppress(barbu.BarbuError):
            work()
    finally:
        sys.settrace(before)
    return count


@pytest.mark.parametrize(
    "text",
    ["“" + " " * HUGE, "ab12" * HUGE, "«" * HUGE, "‘" * HUGE, '"' + '\\"' * HUGE, "‘a'b" * 300_000],
    ids=["spaces", "hex", "guillemets", "single quotes", "escapes", "apostrophes"],
)
def test_a_quote_that_never_closes_is_gone_through_once(text):
    with pytest.raises(barbu.RecordError, match="not valid JSON"):
        parse_record(f"[{text[:-1]}".encode())


def test_a_record_of_countless_lists_is_not_parsed():
    with pytest.raises(barbu.RecordError, match="the limit is 100000"):
        parse_record(b"[" + b"[]," * HUGE + b"0]")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("a = «\n b \n» # “c”", 'a = "b" # “c”'),
        ("« a «\nb»", "« a «\nb»"),
        ('a = """\n“b” − c"""', 'a = """\n“b” − c"""'),
        ('[‘l’été’, \'“\', "\\"“"]', '["l’été", \'“\', "\\"“"]'),
        ("{ 10♥\ufe0f = −1,\u00a0♠K = 2 }", '{ "10♥\ufe0f" = -1, "♠K" = 2 }'),
    ],
)
def test_typography_is_put_right_outside_strings_and_comments(typed, meant):
    assert straightened(typed) == meant


def test_a_name_is_measured_before_its_accents_are_sorted():
    with pytest.raises(barbu.SetupError, match="the limit is 40"):
        barbu.Game.new("dujardin", ["a" + "\u0301" * HUGE + "\u0316" * HUGE, "b", "c"])
    decomposed = "\u03b1\u0313\u0300\u0345" * 40
    assert barbu.Game.new("dujardin", [decomposed + " " * 500, "b", "c"]).players[0] == "ᾂ" * 40


@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "x = {{ {} = 1 }}", 'x = """\n"""\n{} = −1'])
@pytest.mark.parametrize("part", ["a", '"#"', " '\"' "])
def test_a_long_dotted_key_never_reaches_the_toml_parser(form, part):
    with pytest.raises(barbu.RulesError, match="nested too deeply"):
        read_uploaded(form.format(".".join([part] * 500)).encode())


@pytest.mark.parametrize("quote", ['"', "'", '"""\n', "'''\n"])
def test_dots_in_words_are_no_key(quote):
    dots = ".".join("a" * 30)
    text = f'extends = "classic" # {dots}\nname = {quote}{dots}{quote.strip()}'
    assert read_uploaded(text.encode()).rules.title() == dots


LISTS = {
    "players": lambda n: {"players": ["a"] * n},
    "deals": lambda n: {"deals": [0] * n},
    "keys": lambda n: dict.fromkeys(map(str, range(n))),
    "hands": lambda n: {"deals": [{"declarer": 0, "hands": [[]] * n, "moves": []}]},
    "hand": lambda n: {"deals": [{"declarer": 0, "hands": [["AS"] * n] * 4, "moves": []}]},
    "remove": lambda n: {"rules": {"extends": "classic", "remove": ["2S"] * n}},
    "contracts": lambda n: {"rules": {"contracts": {f"c{i}": {} for i in range(n)}}},
    "points": lambda n: {
        "rules": {"contracts": {"c": {"points": {f"trick_{i}": 1 for i in range(n)}}}}
    },
}


@pytest.mark.parametrize("part", LISTS.values(), ids=LISTS)
def test_a_huge_list_is_refused_at_its_first_fault(part):
    record = barbu.Game.new("classic", 4).to_record()
    small, large = record | part(200), record | part(9000)
    assert steps(lambda: barbu.Game.from_record(large)) < 1.1 * steps(
        lambda: barbu.Game.from_record(small)
    )


def test_a_suggestion_among_thousands_of_names_compares_few_closely():
    names = [f"{'long_name' * 3}_{n}.KH" for n in range(2000)]
    assert nearest(f"{'long_name' * 3}_1234.KJ", names) == names[1234]
    assert steps(lambda: nearest(names[7] + "x", names)) < 300 * len(names)


def test_tiny_factors_of_contracts_that_score_nothing_are_never_multiplied_out():
    data = nested_salads(39, "complete")
    for contract in data["contracts"].values():
        contract |= {"points": {}, "factor": 1.2345678901234567e-300}
    data["contracts"]["top"] = {"points": {"H": 1}, "combines": ["c38"]}
    values = set_up(barbu.load_rules(data | {"play": ["top"]}), 4).values["top"]
    assert (values.total, len(values.parts), max(values.parts.values())) == (13, 40, 1)


@pytest.mark.parametrize("shape", SHAPES)
def test_nested_salads_are_added_up_once(shape):
    items = 64 * 40 * 41 // 2
    assert steps(lambda: read_untrusted(nested_salads(40, shape))) < 10 * items


def test_the_page_of_nested_salads_takes_a_few_steps_for_each_price():
    rules = barbu.load_rules(nested_salads(20))
    prices = sum(len(contract.prices) for contract in rules_page(rules).contracts)
    assert prices == 64 * 20 * 21 // 2
    assert steps(lambda: rules_page(rules)) < 60 * prices


def test_a_replay_costs_no_more_for_a_deep_salad():
    def replay(contract):
        record = played(nested_salads(play=[contract], rounds=10), 4).to_record()
        return steps(lambda: barbu.Game.from_record(record))

    assert replay("c39") < 1.1 * replay("c0")


def test_a_tally_and_a_pads_check_take_a_few_steps_for_each_item():
    deal = played(nested_salads(play=["c39"]), 4).deal
    setup, counts = deal.terms.setup, entry_of(deal)["counts"]
    assert tally_of(deal).scores == deal.scores
    assert steps(lambda: tally_of(deal)) < 20 * len(counts)
    assert steps(lambda: check_counts(setup, setup.values["c39"], NAMES[:4], counts)) < 200 * len(
        counts
    )


def test_the_caches_hold_no_more_bytes_than_they_say(monkeypatch):
    for cache in (caching.SETUPS, caching.DERIVED):
        cache.clear()
        monkeypatch.setattr(cache, "most_bytes", caching.MEGABYTE)
    tracemalloc.start()
    for number in range(12):
        setup = set_up(barbu.load_rules(nested_salads(10, name=str(number))), 4)
        assert all(values.items for values in setup.values.values())
    gc.collect()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert caching.MEGABYTE / 2 < held < 2 * caching.MEGABYTE


def test_what_a_bot_worked_out_does_not_keep_its_rules_alive():
    game = barbu.Game.new({"extends": "classic", "name": "Forgotten"}, seed=1)
    SearchBot(EFFORTS["strong"], 1).choose(game.view(game.turn))
    values = game.deal.terms.setup.values
    card_points = next(iter(values.values())).cards
    card_points["witness"] = witness = set()
    alive = weakref.ref(witness)
    del game, values, card_points, witness
    caching.SETUPS.clear()
    gc.collect()
    assert alive() is None
