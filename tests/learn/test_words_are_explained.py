"""A child meets no word of the card table before the sentence that explains it."""

import re

import pytest
from hypothesis import given

import barbu
from barbu.engine.deal import refusal
from barbu.learn.chapters import chapters_of, teach
from barbu.locales import LANGUAGES, Translator
from barbu.rules.loading import PRESET_IDS
from barbu.rules.setup import set_up
from support.strategies import examples, rule_sets

# The sentences that explain a word, and that word in English, French and Hungarian.
GLOSSARY = {
    "cards.suits": ("suit|spade|heart|club|diamond", "couleur|pique|cœur|trèfle", "szín|kőr"),
    "cards.letters": (r"jack|queen|king|ace\b", r"valet|dame|roi\b|as\b", "bubi|dáma|király|ász"),
    "cards.order": ("highest|lowest", "plus fort|plus petit", "legnagyobb|legkisebb"),
    "basics.rule": ("follow", "fourni", "hív"),
    "basics.highest": ("trick", r"plis?\b", "ütés"),
    "basics.lead": ("lead", None, None),
    "basics.void": ("throw", "jet[eé]", "(el)?dob"),
    "deals": (r"deals?\b", "manche", "leosztás"),
    "signs": ("[+−]", "[+−]|marqu", "[+−]"),
    "contracts": ("contract", "contrat", "figur"),
    "winner.highest winner.lowest": ("score", "score", None),
    "trumps.longest trumps.any trumps.fixed": ("trump", "atout", "adu"),
    "choice.intro flag": ("declarer|flag", "déclarant|drapeau", "bemondó|zászló"),
    "double.intro": ("doubl", r"contre[rz]", "kontr"),
    "double.stake": ("difference", "différence", "különbség"),
    "must_lay": ("pass", "passe", "passz"),
    "": ("discard|ruff|void", "coupe|entame|monter|défauss|la main", "renonsz"),  # never explained
}
ONLY_ROWS = {"play": ["rows"], "contracts": {"rows": {"places": [30, 10], "start": "9"}}}


def heard(setup, language):
    """Each sentence in order, with what is said of a card that may not be played."""
    say = Translator(language)
    for number in range(len(chapters_of(setup.rules))):
        for frame in teach(setup, number, language):
            if frame.say:
                yield frame.say.code, say(frame.say.code, name="", **frame.say.params)
            view = frame.deal.view(0)
            if frame.answers and view.phase.name in ("tricks", "layout"):
                for error in (refusal(view, c) for c in view.hand if c not in view.legal_moves):
                    yield error.code, say(error.code, **error.params)


def check_words(rules, language):
    column, explained = LANGUAGES.index(language), set()
    for code, text in heard(set_up(rules, rules.default_players), language):
        explained.add(code.removeprefix("learn."))
        for codes, words in GLOSSARY.items():
            if words[column] and explained.isdisjoint(codes.split()):
                assert not re.search(rf"(?<!\w)({words[column]})", text.lower()), (codes, text)
    assert {"cards.suits", "cards.letters", "cards.order", "signs"} <= explained


@pytest.mark.parametrize(
    ("rules", "language"), [*zip(PRESET_IDS, ("fr", "en", "hu", "fr"), strict=True)]
)
def test_a_preset_explains_its_words(rules, language):
    check_words(barbu.load_rules(rules), language)


@pytest.mark.parametrize("language", LANGUAGES)
def test_rules_without_tricks_still_teach_the_cards(language):
    check_words(barbu.load_rules(ONLY_ROWS), language)


@pytest.mark.parametrize("language", LANGUAGES)
@examples(3)
@given(rules=rule_sets())
def test_house_rules_explain_their_words(language, rules):
    check_words(rules, language)


def test_the_salad_names_all_that_it_mixes_and_adds_a_trick_up():
    frames = teach(set_up(barbu.load_rules("dujardin"), 4), 6, "fr")
    shown = [each.points for frame in frames[1:3] for each in frame.exhibits]
    assert (frames[0].say.params, shown) == ({"count": 5}, [-10, -10, -20, -80, -30, -50])
    assert (frames[3].say.params["card"], frames[3].say.params["points"]) == ("KH", -90)
    verdicts = [at for at, frame in enumerate(frames) if frame.kind in ("praise", "retry")]
    assert {frames[at - 1].say.code for at in verdicts} == {"learn.salad.sum"}
