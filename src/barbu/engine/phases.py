"""The order of a deal's phases."""

from __future__ import annotations

from barbu.engine.declaring import ChoosingContract, NamingRank, NamingTrumps
from barbu.engine.doubling import DoublingRound, next_to_double
from barbu.engine.layout import Layout
from barbu.engine.terms import Terms
from barbu.engine.tricks import TrickPlay
from barbu.rules.model import LayoutContract, TrickContract

Phase = ChoosingContract | NamingRank | NamingTrumps | DoublingRound | TrickPlay | Layout


def phase_for(terms: Terms) -> Phase:
    """The first thing still to be called, or else the start of play."""
    contract = terms.contract
    if contract is None:
        return ChoosingContract(terms.declarer)
    if isinstance(contract, LayoutContract) and terms.start_rank is None:
        return NamingRank(terms.declarer)
    if isinstance(contract, TrickContract) and contract.trumps and terms.trumps is None:
        return NamingTrumps(terms.declarer)
    if doubling := next_to_double(terms):
        return doubling
    return Layout.start(terms) if isinstance(contract, LayoutContract) else TrickPlay.start(terms)


def after_move(terms: Terms, phase: Phase, move: str) -> tuple[Terms, Phase]:
    """What is public after a move that is known to be legal."""
    if isinstance(phase, TrickPlay | Layout):
        return terms, phase.after(terms, move)
    terms = phase.settle(terms, move)
    return terms, phase_for(terms)


def is_after_ace(phase: Phase) -> bool:
    """Whether the player in turn has just laid an ace, and may lay again or stop."""
    return isinstance(phase, Layout) and phase.after_ace


def is_extra_turn(phase: Phase) -> bool:
    """Whether the player in turn may only double back those who doubled them after their turn."""
    return isinstance(phase, DoublingRound) and phase.is_extra
