"""One seat's result in a finished game, the same for a table and for a pad."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from barbu.engine.deal import Deal
from barbu.engine.game import Game
from barbu.features.pads.model.entries import Played
from barbu.features.pads.model.sheet import Sheet
from barbu.features.tables.model.state import Table
from barbu.rules.model import Contract, LayoutContract, Winner
from barbu.rules.setup import Setup
from barbu.service.protocol import Words

_Scored = tuple[str, Sequence[int]]  # a deal's contract, and each seat's score


class ContractResult(TypedDict):
    name: Words
    place: int  # among the contracts of the rules
    deals: int
    own: int
    others: int  # of all the other seats together


class Rival(TypedDict):
    """A bot at the table, and where the player finished beside it."""

    bot: str
    outcome: Literal["ahead", "level", "behind"]


class Result(TypedDict):
    """It has nobody's name, so that a deleted player leaves nothing in it."""

    game: str  # the same for all copies of one game
    scoring: str  # the same for all games whose points can be compared
    rules_name: Words
    players: int
    winner: Winner
    length: int  # in deals
    total: int
    has_won: bool
    may_be_best: bool  # it is a whole game of the usual contracts, with no deal left to a bot
    contracts: Mapping[str, ContractResult]
    rivals: NotRequired[Sequence[Rival]]  # only of an ordinary game at a table


def table_result(table: Table, seat: int) -> Result | None:
    """Gives None if a bot played most of the deals for this seat's person."""
    game, deals = table.require_started().game, table.finished_deals()
    own = [(deal.contract or "", deal.scores) for deal in deals if _took_part(deal, seat)]
    if not game.is_over or 2 * len(own) < len(deals):
        return None
    identity = _digest([(deal.dealt, deal.history) for deal in deals])
    result = _result(table.setup, seat, identity, own, game.totals, game.winners)
    is_daily = table.room.mode and table.room.mode.kind == "daily"
    result["may_be_best"] &= not is_daily
    if not table.room.mode:
        result["rivals"] = rivals_of(game, seat, [each.bot for each in table.room.seats])
    return result


def rivals_of(game: Game, seat: int, bots: Sequence[str | None]) -> list[Rival]:
    leads = (game.rules.sign * (game.totals[seat] - total) for total in game.totals)
    return [
        {"bot": bot, "outcome": "ahead" if lead > 0 else "behind" if lead else "level"}
        for bot, lead in zip(bots, leads, strict=True)
        if bot
    ]


def pad_result(sheet: Sheet, seat: int, created_at: float) -> Result | None:
    """A pad's copies may have been corrected apart, but all keep the time of its making."""
    if not sheet.winners or not sheet.deals_done:
        return None
    rows = enumerate(sheet.rows)
    own = [(row.contract, sheet.scores_at(n)) for n, row in rows if isinstance(row, Played)]
    identity = _digest([float(created_at), len(sheet.players)])
    return _result(sheet.setup, seat, identity, own, sheet.totals, sheet.winners)


def _took_part(deal: Deal, seat: int) -> bool:
    """One move is enough, since the rest of a deal may have been claimed or left to finish."""
    own = {index for index, (mover, _) in enumerate(deal.history) if mover == seat}
    return not own or not own.issubset(deal.by_bot)


def _result(
    setup: Setup,
    seat: int,
    identity: str,
    deals: Sequence[_Scored],
    totals: Sequence[int],
    winners: Sequence[int],
) -> Result:
    rules, length = setup.rules, setup.rules.deal_count(setup.player_count)
    contracts = {
        contract.id: ContractResult(
            name=contract.titles(),
            place=place,
            deals=len(rows),
            own=sum(row[seat] for row in rows),
            others=sum(sum(row) - row[seat] for row in rows),
        )
        for place, contract in enumerate(rules.contracts)
        if (rows := [scores for name, scores in deals if name == contract.id])
    }
    return {
        "game": identity,
        "scoring": _scoring(setup),
        "rules_name": dict(rules.name.versions),
        "players": setup.player_count,
        "winner": rules.winner,
        "length": length,
        "total": totals[seat],
        "has_won": seat in winners,
        "may_be_best": len(deals) == length,
        "contracts": contracts,
    }


def _scoring(setup: Setup) -> str:
    """Tells rules apart by what their deals are worth, and not by their words or their length."""

    def worth(contract: Contract) -> object:
        if isinstance(contract, LayoutContract):
            return setup.places(contract)
        values = setup.values[contract.id]
        return sorted(values.cards.items()), values.tricks, values.most_of_a_suit

    rules = setup.rules
    table = setup.player_count, setup.hand_size, rules.winner, rules.doubling.who
    return _digest([rules.id, table, {each.id: worth(each) for each in rules.contracts}])


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]
