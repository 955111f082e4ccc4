"""Random rule sets, using every option."""

from hypothesis import assume, settings
from hypothesis import strategies as st

import barbu
from barbu.rules.cards import SUITS, full_deck
from barbu.rules.points import TRICK_KEYS

POINTS = st.integers(-30, 30).filter(bool).map(lambda half: 2 * half)


def scaled(count):
    """The count itself, or a fifth of it in the quick run, as with the profile in conftest.py."""
    return max(count * settings().max_examples // 150, 2)


def examples(count):
    return settings(max_examples=scaled(count))


def patterns(deck):
    ranks = sorted({card.rank for card in deck})
    return st.sampled_from(SUITS) | st.sampled_from(ranks) | st.sampled_from(deck).map(str)


@st.composite
def trick_contracts(draw, deck, earlier):
    keys = patterns(deck) | st.sampled_from([*TRICK_KEYS, "trick_2", "trick_4"])
    contract = {}
    if earlier and draw(st.booleans()):
        contract["combines"] = draw(st.lists(st.sampled_from(earlier), min_size=1, unique=True))
        contract["factor"] = draw(st.sampled_from([1, -1, 0.5, 2]))
    else:
        contract["points"] = draw(st.dictionaries(keys, POINTS, min_size=1, max_size=4))
        is_plural = not set(contract["points"]).isdisjoint(["trick", *SUITS])
        contract["sweep_reverses"] = is_plural and draw(st.booleans())
    if draw(st.booleans()):
        contract["no_lead"] = draw(st.sampled_from(SUITS))
        contract["no_lead_until"] = draw(st.sampled_from(["nothing_else", "discarded"]))
    if draw(st.booleans()):
        contract["trumps"] = draw(st.just("named") | st.sampled_from(SUITS))
        contract["must_trump"], contract["must_overtrump"] = (
            draw(st.booleans()),
            draw(st.booleans()),
        )
    contract["must_shed"] = draw(st.lists(patterns(deck), max_size=2, unique=True))
    return contract | {"double_declarer_only": draw(st.booleans())}


def layout_contracts(players):
    return st.fixed_dictionaries(
        {
            "places": st.lists(POINTS, min_size=1, max_size=players, unique=True),
            "start": st.sampled_from(["named", "held", "9", "J", "A"]),
            "ace": st.sampled_from(["high", "low"]),
            "after_ace": st.sampled_from(["nothing", "one_more", "run"]),
        }
    )


@st.composite
def rule_sets(draw):
    size, players = draw(st.sampled_from([32, 36, 52])), draw(st.integers(3, 6))
    deck = full_deck(size)
    count = size % players + players * draw(st.integers(0, 1))
    removed = st.lists(st.sampled_from(deck), min_size=count, max_size=count, unique=True)
    remove = draw(st.just([]) | removed)
    deck = [card for card in deck if card not in remove]
    contracts = {}
    for number in range(draw(st.integers(1, 3))):
        contracts[f"tricks_{number}"] = draw(trick_contracts(deck, list(contracts)))
    contracts["layout"] = draw(layout_contracts(players))
    data = {
        "deck": size,
        "players": players,
        "remove": list(map(str, remove)),
        "direction": draw(st.sampled_from(["clockwise", "anticlockwise"])),
        "winner": draw(st.sampled_from(["highest", "lowest"])),
        "order": draw(st.sampled_from(["fixed", "choice"])),
        "declarer": draw(st.sampled_from(["each_deal", "blocks"])),
        "rounds": draw(st.integers(1, 2)),
        "play": draw(st.lists(st.sampled_from(list(contracts)), min_size=1, max_size=3)),
        "doubling": {
            "who": draw(st.sampled_from(["off", "declarer", "anyone"])),
            "back": draw(st.booleans()),
            "owed": draw(st.integers(0, 2)),
        },
        "contracts": contracts,
    }
    try:
        return barbu.load_rules(data)
    except barbu.RulesError:
        assume(False)  # such as more doubles owed than deals
