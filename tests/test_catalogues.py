import json
import re
from pathlib import Path

import pytest

import barbu
from barbu.locales import LANGUAGES, Translator, catalogue
from barbu.rules import options
from barbu.rules.cards import RANKS, SUITS
from barbu.rules.loading import PRESET_IDS

ROOT = Path(__file__).parents[1]
HOLE = re.compile(r"\{(\w+)(?::(\w+))?\}")


def messages(entries, prefix=""):
    """Each code with its wordings: two for a plural, else one."""
    found = {}
    for key, entry in entries.items():
        if isinstance(entry, str):
            found[prefix + key] = [entry]
        elif set(entry) == {"one", "other"}:
            found[prefix + key] = list(entry.values())
        elif prefix + key != "forms":
            found |= messages(entry, f"{prefix}{key}.")
    return found


def holes(wordings):
    return {name for text in wordings for name, _ in HOLE.findall(text)} - {"count"}


ENGLISH = messages(catalogue("en"))
SOURCE = "\n".join(
    path.read_text(encoding="utf-8")
    for pattern in ("src/**/*.py", "web/src/**/*.ts*")
    for path in ROOT.glob(pattern)
)
QUOTED = set(re.findall(r"""["'`]([a-z_]+(?:\.[a-z_]+)*\.?)(?=["'`{$])""", SOURCE))


# Codes that are put together, such as f"taken.{kind}" or `page.${name}.title`, as patterns.
TEMPLATES = {
    re.sub(r"\$?\{[^}]*\}", r"(\\w+)", text.replace(".", r"\."))
    for text in re.findall(r"""(?:f"|`)([a-z_]+(?:\.(?:[a-z_]+|\$?\{[^}]*\}))+)["`]""", SOURCE)
}
# What can fill their holes: a string, or the key of an object.
VALUES = QUOTED | set(re.findall(r"\b([a-z_]+): ", SOURCE))


# What is added to a whole code that was passed on, as in f"{code}.near".
ENDINGS = {"you", "they", "near", "far"}
PASSED_ON = {r"(?:price|price\.other|short|taken|thing)\.(\w+)"}  # to `key_in_words`


def is_used(code):
    stem, _, ending = code.rpartition(".")
    matches = (re.fullmatch(template, code) for template in TEMPLATES | PASSED_ON)
    return (
        code in QUOTED
        or (ending in ENDINGS and "." in stem and is_used(stem))
        or any(found and set(found.groups()) <= VALUES for found in matches)
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_every_message_with_the_same_parameters(language):
    own = messages(catalogue(language))
    assert {code: holes(texts) for code, texts in own.items()} == {
        code: holes(texts) for code, texts in ENGLISH.items()
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_form_that_is_used_is_whole(language):
    forms = catalogue(language)["forms"]
    used = {form for _, form in HOLE.findall(json.dumps(catalogue(language)))}
    shown_by_the_browser = {"letter", "symbol", "rank", "suit", "card_name"}
    assert set(forms) == (used | shown_by_the_browser) - {"", "signed", "or"}
    wholes = ["23456789TJQKA", "SHDC", *(list(map(str, range(1, last + 1))) for last in (10, 26))]
    for words in forms.values():
        assert isinstance(words, str) or list(words) in map(list, wholes)


def test_every_code_in_the_source_is_in_the_catalogue():
    groups = set(catalogue("en")) - {"forms"}
    codes = {text for text in QUOTED if "." in text and text.partition(".")[0] in groups}
    assert len(codes) > 100
    unknown = [code for code in codes if not any(known.startswith(code) for known in ENGLISH)]
    assert [code for code in unknown if not code.startswith("doubling.")] == []


def test_no_message_is_left_unused():
    assert [code for code in ENGLISH if not is_used(code)] == []


def test_an_invented_message_is_found_unused_in_every_group():
    groups = {code[: dot.end()] for code in ENGLISH for dot in re.finditer(r"\.", code)}
    invented = [group + key for group in groups for key in ("invented", "invented.you")]
    assert [code for code in invented if is_used(code)] == []


@pytest.mark.parametrize("name", PRESET_IDS)
def test_presets_speak_all_three_languages(name):
    rules = barbu.load_rules(name)
    texts = [rules.name, rules.summary, *(each.name for each in rules.contracts)]
    for text in texts + [each.advice for each in rules.contracts if each.advice]:
        assert set(dict(text.versions)) in (set(LANGUAGES), {""})


def test_the_editor_has_words_for_every_option_and_no_others():
    def words(values):
        if all(isinstance(value, bool) for value in values):
            return set()
        spelt = {("no", "yes")[value] if isinstance(value, bool) else value for value in values}
        named = {"rank" if value in RANKS else value for value in spelt if isinstance(value, str)}
        return named - set(SUITS)

    tables = [table for name, table in vars(options).items() if name.endswith("_OPTIONS")]
    assert {key: set(texts) for key, texts in catalogue("en")["house"]["options"].items()} == {
        option.key: {"label", *words(option.values)} for table in tables for option in table
    }


def test_hungarian_never_adds_a_suffix_to_a_name():
    assert not re.search(r"\{(name|names|contract)\}[-\w]", json.dumps(catalogue("hu")))


@pytest.mark.parametrize("case", json.loads((ROOT / "tests/fixtures/messages.json").read_bytes()))
def test_messages_read_as_they_do_in_the_browser(case):
    assert Translator(case["language"])(case["code"], **case["params"]) == case["text"]


def test_french_needs_no_elision_before_a_name():
    assert not re.search(r"\b(de|que) \{names?\}", json.dumps(catalogue("fr")))


def test_no_french_line_can_begin_with_its_punctuation():
    french = messages(catalogue("fr"))
    assert [
        code for code, texts in french.items() if re.search(" [:;?!»]|« ", "".join(texts))
    ] == []
