from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any

import typer

from barbu.cli.output import AsJson, Language, NamedCodePage, print_json, print_notes, print_table
from barbu.engine.game import Game, replay_record
from barbu.engine.record import notes_on_rules, parse_record
from barbu.errors import RecordError
from barbu.locales import Translator
from barbu.rules import limits
from barbu.rules.text_files import CodePage, naming_file, read_bytes


def replay(
    file: Annotated[Path, typer.Argument(help="A game record.", readable=False)],
    lang: Language = "en",
    code_page: NamedCodePage = None,
    as_json: AsJson = False,
) -> None:
    """Check a game record, move by move, and print its score board."""
    game = read_game(file, lang, code_page)
    if as_json:
        print_json(_as_data(game))
    else:
        print_score_board(game, Translator(lang))


def read_game(file: Path, language: str, code_page: int | None, seed: int | None = None) -> Game:
    with naming_file(file):
        content = read_bytes(file, limits.RECORD_BYTES, RecordError)
        record, notes = parse_record(content, CodePage(language, code_page))
        game = replay_record(record, seed)
    print_notes([*notes, *notes_on_rules(record, game.rules)], language)
    return game


def _as_data(game: Game) -> dict[str, Any]:
    return {
        "rules": game.rules.id,
        "players": game.players,
        "deals": [
            {"declarer": deal.declarer, "contract": deal.contract, "scores": deal.scores}
            for deal in game.finished_deals
        ],
        "totals": game.totals,
        "is_over": game.is_over,
        "winners": game.winners,
    }


def print_score_board(game: Game, say: Translator, width_in_a_pipe: int = 200) -> None:
    rows = [
        [
            str(number),
            game.rules.contract(deal.contract or "").title(say.language),
            game.players[deal.declarer],
            *map(str, deal.scores),
        ]
        for number, deal in enumerate(game.finished_deals, 1)
    ]
    print(game.rules.title(say.language), end="\n\n")
    print_table(
        ["#", say("board.contract"), say("board.declarer"), *game.players],
        rows,
        text_columns=3,
        footer=["", say("board.total"), "", *map(str, game.totals)],
        width_in_a_pipe=width_in_a_pipe,
    )
    names = [game.players[seat] for seat in game.winners]
    print()
    if game.is_over:
        print(say("end.winners", names=names, count=len(names)))
    else:
        print(say("cli.unfinished", done=len(rows), all=game.rules.deal_count(len(game.players))))
