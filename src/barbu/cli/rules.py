"""`barbu rules list`, `show` and `check`."""

from __future__ import annotations

from typing import Annotated

import typer

from barbu.cli.output import RULES_HELP, AsJson, Language, print_json, print_table, rules_from
from barbu.locales import Translator
from barbu.rules.loading import PRESET_IDS, preset
from barbu.rules.page import rules_page
from barbu.rules.page.text import page_as_text
from barbu.rules.writer import rules_to_data

app = typer.Typer(help="List and explain rule sets.")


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
    as_json: AsJson = False,
) -> None:
    """How a rule set is played. With --json, its data as a game record holds it."""
    loaded = rules_from(rules)
    if as_json:
        print_json(rules_to_data(loaded))
    else:
        print(page_as_text(rules_page(loaded, lang), lang), end="")
