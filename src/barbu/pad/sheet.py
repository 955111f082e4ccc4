"""A score sheet: its rows, whose deal each is, and what is left to choose."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from barbu.engine.doubling import DoublingRound
from barbu.engine.players import require_distinct, seat_players
from barbu.engine.schedule import declarer_of, turns_to_declare
from barbu.engine.scoring import winners_of
from barbu.engine.terms import Standing, Terms
from barbu.pad.entries import Entry, EntryError, FreeRow, Played, entry_to_data, read_entry
from barbu.pad.scoring import check_play, score
from barbu.rules.model import Rules
from barbu.rules.setup import Setup

MOST_FREE_ROWS = 100

Row = Entry | None  # None keeps the place of a deal that was undone


@dataclass(frozen=True, slots=True)
class Sheet:
    """Immutable. A row's place counts free rows too; a deal's index does not."""

    setup: Setup
    players: tuple[str, ...]
    rows: tuple[Row, ...] = ()
    is_ended: bool = False  # early

    @classmethod
    def new(cls, rules: Rules, players: Sequence[str]) -> Sheet:
        setup, names = seat_players(rules, players)
        require_distinct(names)
        return cls(setup, names)

    def rows_to_data(self) -> list[dict[str, Any] | None]:
        return [row and entry_to_data(row) for row in self.rows]

    def with_stored_rows(self, data: Sequence[object], is_ended: bool) -> Sheet:
        """They are not checked again, so that no stricter check can ever lock a pad."""
        rows = tuple(None if row is None else read_entry(self.setup, row) for row in data)
        return replace(self, rows=rows, is_ended=is_ended)

    @property
    def deals(self) -> list[Played | None]:
        return [row for row in self.rows if not isinstance(row, FreeRow)]

    @property
    def deal_count(self) -> int:
        return self.setup.rules.deal_count(len(self.players))

    @property
    def deals_done(self) -> int:
        return sum(isinstance(row, Played) for row in self.rows)

    @property
    def is_over(self) -> bool:
        return self.is_ended or self.deals_done == self.deal_count

    @property
    def totals(self) -> tuple[int, ...]:
        scores = [self.scores_of(row) for row in self.rows if row]
        return tuple(sum(row[seat] for row in scores) for seat in range(len(self.players)))

    @property
    def winners(self) -> tuple[int, ...]:
        return winners_of(self.setup.rules, self.totals) if self.is_over else ()

    def scores_of(self, entry: Entry) -> tuple[int, ...]:
        return entry.points if isinstance(entry, FreeRow) else score(self.setup, entry).scores

    def index_at(self, place: int) -> int:
        return sum(not isinstance(row, FreeRow) for row in self.rows[:place])

    def terms_of(self, index: int, declarer: int | None = None) -> Terms:
        """A deal's terms as the other entries leave them, whether those came before or after it.

        `declarer` counts only while there is no other entry to say.
        """
        setup, rules, seats = self.setup, self.setup.rules, range(len(self.players))
        others = {n: deal for n, deal in enumerate(self.deals) if deal and n != index}
        known: Mapping[int, int | None]
        known = {n: deal.declarer for n, deal in others.items()} or {index: declarer}
        n, seat = next(iter(known.items()))
        first_declarer = 0 if seat is None else seat - declarer_of(setup, 0, n)
        declarer = declarer_of(setup, first_declarer, index)
        round_length = self.deal_count // rules.rounds
        unused = [list(rules.play) for _ in seats]
        owed = [[rules.doubling.owed * (seat != of) for of in seats] for seat in seats]
        for n, deal in others.items():
            if rules.order == "choice" and n // round_length == index // round_length:
                unused[deal.declarer].remove(deal.contract)
            for by, of in deal.doubles:
                owed[by][of] -= of == deal.declarer and owed[by][of] > 0
        turns = turns_to_declare(setup, (declarer - first_declarer) % len(seats))
        deals_left = turns - sum(deal.declarer == declarer for deal in others.values())
        slots, debts = tuple(map(tuple, unused)), tuple(map(tuple, owed))
        terms = Terms(setup, Standing(index, (0,) * len(seats), slots, debts, deals_left), declarer)
        if rules.order == "fixed":
            return terms.with_contract(rules.contract(rules.play[index % len(rules.play)]))
        return terms

    def with_entry(self, place: int, entry: Entry) -> Sheet:
        """Replaces the row at `place`, or adds one after the last. Raises `EntryError`."""
        if not 0 <= place <= len(self.rows):
            raise EntryError("entry.out_of_turn", given=place, due=len(self.rows))
        is_new = place == len(self.rows)
        if not is_new and isinstance(entry, FreeRow) != isinstance(self.rows[place], FreeRow):
            raise EntryError("entry.other_kind")
        if isinstance(entry, Played):
            if is_new and (self.is_ended or len(self.deals) == self.deal_count):
                raise EntryError("move.game_over")
            self._check(self.index_at(place), entry)
        elif is_new and len(self.rows) - len(self.deals) >= MOST_FREE_ROWS:
            raise EntryError("entry.too_many_rows", most=MOST_FREE_ROWS)
        return replace(self, rows=(*self.rows[:place], entry, *self.rows[place + 1 :]))

    def without(self, place: int) -> Sheet:
        """A deal that others follow leaves a gap, since its turn to declare stays where it was."""
        if not 0 <= place < len(self.rows):
            raise EntryError("entry.no_such_row", given=place)
        rows = list(self.rows)
        rows[place : place + 1] = [] if isinstance(rows[place], FreeRow) else [None]
        last = max((n for n, row in enumerate(rows) if isinstance(row, Played)), default=-1)
        return replace(self, rows=tuple(row for n, row in enumerate(rows) if row or n < last))

    def _check(self, index: int, entry: Played) -> None:
        terms = self.terms_of(index, entry.declarer)
        contract, name = self.setup.rules.contract(entry.contract), self.players[terms.declarer]
        if entry.declarer != terms.declarer:
            raise EntryError("entry.wrong_declarer", name=name, given=self.players[entry.declarer])
        if terms.contract and terms.contract != contract:
            raise EntryError("entry.wrong_contract", deal=index + 1, due=terms.contract.titles())
        if contract.id not in terms.standing.unused[terms.declarer]:
            raise EntryError("entry.contract_used", name=name, contract=contract.titles())
        check_play(terms.with_contract(contract), self.players, entry)


def compulsory_doublers(terms: Terms) -> list[int]:
    if terms.setup.rules.doubling.who == "off":
        return []
    seats = range(terms.setup.player_count)
    return [seat for seat in seats if DoublingRound(seat).is_compulsory(terms)]
