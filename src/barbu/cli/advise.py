from __future__ import annotations

import re
import textwrap
from typing import Annotated, Any

import typer

from barbu.cli.output import (
    RULES_HELP,
    AsJson,
    Language,
    NamedCodePage,
    print_json,
    print_table,
    rules_from,
)
from barbu.coach import library
from barbu.coach.words import move_in_words, tidy
from barbu.engine.partial.reading import position
from barbu.engine.view import View
from barbu.errors import SetupError, quoted
from barbu.locales import Translator, capitalised

_COLUMNS = {"points": "hint.score", "open_points": "analysis.open", "win_chance": "analysis.win"}


def advise(
    hand: Annotated[str, typer.Option(help="Your cards, such as 'KH 10S' or '♠A Q 7 ♥K'.")],
    rules: Annotated[str, typer.Option(help=RULES_HELP)] = "dujardin",
    players: Annotated[int | None, typer.Option(help="By default, the rules' own number.")] = None,
    seat: Annotated[int, typer.Option(help="Yours, from 0 in the order of play.")] = 0,
    declarer: int = 0,
    moves: Annotated[str, typer.Option(help="Every seat's, of the deal so far.")] = "",
    contract: Annotated[str | None, typer.Option(help="If no move names it.")] = None,
    left: Annotated[str | None, typer.Option(help="The declarer's contracts left.")] = None,
    owed: Annotated[int, typer.Option(help="The doubles that you owe the declarer.")] = 0,
    totals: Annotated[str | None, typer.Option(help="Each seat's, before this deal.")] = None,
    deal: Annotated[int | None, typer.Option(help="Its number in the game, from 1.")] = None,
    other: Annotated[
        list[str] | None, typer.Option(metavar="SEAT=CARDS", help="Another hand, if it is known.")
    ] = None,
    seed: Annotated[int, typer.Option(help="Another seed draws other samples.")] = 0,
    lang: Language = "en",
    code_page: NamedCodePage = None,
    as_json: AsJson = False,
) -> None:
    """Ask the coach about any position, from one hand and the moves so far."""
    view = position(
        rules_from(rules, lang, code_page),
        hand,
        players,
        seat,
        declarer,
        moves,
        contract=contract,
        contracts_left=left,
        owed=owed,
        totals=None if totals is None else re.findall(r"[^\s,;]+", totals),
        deal=deal,
        language=lang,
    )
    advice = library.advise(view, _other_hands(other or []), seed=seed, language=lang)
    if as_json:
        print_json(advice)
    else:
        _print_advice(view, advice, Translator(lang))


def _other_hands(given: list[str]) -> dict[int, str]:
    hands: dict[int, str] = {}
    for text in given:
        if not (found := re.fullmatch(r"\s*([0-9])\s*[=:](.*)", text, re.DOTALL)):
            raise SetupError("position.seat_and_cards", value=quoted(text))
        if int(found[1]) in hands:
            raise SetupError("field.twice", value=found[1]).at("where.key", key="--other")
        hands[int(found[1])] = found[2]
    return hands


def _print_advice(view: View, advice: dict[str, Any], say: Translator) -> None:
    names = [say("position.seat", seat=seat) for seat in range(view.player_count)]

    def named(move: str) -> str:
        return say.say(move_in_words(view, move, names))

    def cost(option: dict[str, Any]) -> str:
        if option["cost"]:
            return say("points.plain", points=tidy(option["cost"]) or option["cost"])
        return say("hint.best" if option["move"] == advice["best"] else "hint.close")

    def figure(option: dict[str, Any], key: str) -> str:
        if key == "win_chance":
            return say("analysis.percent", n=round(100 * option[key]))
        return say("points.signed", points=tidy(option[key]))

    shown = {key: code for key, code in _COLUMNS.items() if key in advice["options"][0]}
    print(say("hint.best_move", move=named(advice["best"])))
    print(textwrap.fill(advice["text"], 80))
    if "for_the_win" in advice:
        print(textwrap.fill(say("analysis.for_the_win", move=named(advice["for_the_win"])), 80))
    print()
    print_table(
        [say("hint.option"), *map(say, shown.values()), say("review.cost")],
        [
            [
                capitalised(named(option["move"])),
                *(figure(option, key) for key in shown),
                cost(option),
            ]
            for option in advice["options"]
        ],
        text_columns=1,
    )
