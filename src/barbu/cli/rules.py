from __future__ import annotations

import sys
from dataclasses import asdict
from typing import Annotated

import typer

from barbu.cli.output import (
    RULES_HELP,
    AsJson,
    Language,
    NamedCodePage,
    print_json,
    print_notes,
    print_table,
    rules_from,
)
from barbu.locales import Translator, signed
from barbu.rules.loading import PRESET_IDS, preset, read_source
from barbu.rules.page import RulesPage, rules_page
from barbu.rules.page.text import page_as_text
from barbu.rules.text_files import CodePage
from barbu.rules.writer import rules_to_data

app = typer.Typer(help="List, explain and check rule sets.")


@app.command("list")
def list_rules(lang: Language = "en", as_json: AsJson = False) -> None:
    """The built-in rule sets."""
    pages = [rules_page(preset(name), lang) for name in PRESET_IDS]
    if as_json:
        keys = ("id", "name", "summary", "players", "default_players")
        print_json([{key: getattr(page, key) for key in keys} for page in pages])
        return
    say = Translator(lang)
    rows = [[page.id, page.name, ", ".join(map(str, page.players)), page.summary] for page in pages]
    print_table(["id", say("home.rules"), say("home.players"), ""], rows, text_columns=4)


@app.command()
def show(
    rules: Annotated[str, typer.Argument(help=RULES_HELP)],
    lang: Language = "en",
    code_page: NamedCodePage = None,
    as_json: AsJson = False,
) -> None:
    """How a rule set is played. With --json, its data as a game record has it."""
    loaded = rules_from(rules, lang, code_page)
    if as_json:
        print_json(rules_to_data(loaded))
    else:
        print(page_as_text(rules_page(loaded, lang), lang), end="")


@app.command()
def check(
    file: Annotated[str, typer.Argument(help="A rule file.")],
    lang: Language = "en",
    code_page: NamedCodePage = None,
    as_json: AsJson = False,
) -> None:
    """Check a rule file, and spell out in words what each key was taken to mean."""
    loaded, notes = read_source(file, CodePage(lang, code_page))
    page, say = rules_page(loaded, lang), Translator(lang)
    if as_json:
        said = [note.to_data() | {"text": say.say(note)} for note in notes]
        print_json(
            {"ok": True, "rules": rules_to_data(loaded), "page": asdict(page), "notes": said}
        )
    else:
        _spell_out(page, say)
    sys.stdout.flush()
    print_notes(notes, lang)  # last, where they are not scrolled away


def _spell_out(page: RulesPage, say: Translator) -> None:
    print(say("cli.rules_fine", name=page.name))
    for section in page.sections:
        if section.id in ("aim", "cards", "turns", "doubling"):
            print(*(f"  {line}" for line in section.paragraphs), sep="\n")
    for contract in page.contracts:
        total = say(
            "cli.deal_total",
            points=contract.totals[page.default_players],
            players=page.default_players,
        )
        print(f"\n{contract.name}{f' ×{contract.times}' * (contract.times > 1)} ({total})")
        width = max(len(price.key) for price in contract.prices)
        for price in contract.prices:
            print(f"  {price.key:{width}}  {signed(price.points):>5}  {price.label}")
        for detail in contract.details:
            print(f"  {detail}")
