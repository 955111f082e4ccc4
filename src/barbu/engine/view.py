"""What one seat may know."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from barbu.engine.drawable import Drawable
from barbu.engine.phases import Phase
from barbu.engine.terms import Hand, Terms
from barbu.engine.tricks import TrickPlay
from barbu.rules.cards import Card
from barbu.rules.model import Rules

if TYPE_CHECKING:
    from barbu.engine.display.scene import Scene

History = tuple[tuple[int, str], ...]


@dataclass(frozen=True, slots=True, repr=False)
class View(Drawable):
    """One hand, and what is public. A spectator's view has no seat and no hand.

    `terms` and `phase` are the engine's own public state, and may change between releases.
    """

    seat: int | None
    hand: Hand
    legal_moves: tuple[str, ...]
    history: History
    terms: Terms
    phase: Phase

    @property
    def rules(self) -> Rules:
        return self.terms.setup.rules

    @property
    def player_count(self) -> int:
        return self.terms.setup.player_count

    @property
    def contract(self) -> str | None:
        return self.terms.contract.id if self.terms.contract else None

    @property
    def declarer(self) -> int:
        return self.terms.declarer

    @property
    def turn(self) -> int | None:
        return self.phase.turn

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards of the unfinished trick, from the lead on."""
        return self.phase.cards if isinstance(self.phase, TrickPlay) else ()

    @property
    def totals(self) -> tuple[int, ...]:
        """The game's totals before this deal."""
        return self.terms.standing.totals

    def __repr__(self) -> str:
        return f"<View seat={self.seat} contract={self.contract} hand={' '.join(self.hand)}>"

    def _scene(self) -> Scene:
        from barbu.engine.display import scene

        hands = {} if self.seat is None else {self.seat: self.hand}
        table = scene.of_table(self.terms, self.phase, self.history, hands, self.legal_moves)
        return scene.with_totals(table, self.terms)
