"""How long a game takes on a screen, and the short game of a long one."""

from __future__ import annotations

from dataclasses import dataclass, replace
from math import ceil

from barbu.rules.model import Rules, Text
from barbu.rules.setup import Setup

_SECONDS_A_CARD = 40 / 52  # at the table's normal speed
_SECONDS_OF_THOUGHT = 3
_LONG_MINUTES = 12
_SHORT_DEALS = 8


@dataclass(frozen=True, slots=True)
class Length:
    deals: int
    minutes: list[int]  # with one person among bots, with two, and so on


@dataclass(frozen=True, slots=True)
class Lengths:
    full: Length
    short: Length | None


def lengths(setup: Setup) -> Lengths:
    short = _short_deals(setup)
    full = _length(setup, setup.rules.deal_count(setup.player_count))
    return Lengths(full, _length(setup, short) if short else None)


def short_game(setup: Setup) -> Rules:
    """Shortens a long game to its contracts in order, with everyone declaring equally often."""
    rules, deals = setup.rules, _short_deals(setup)
    if not deals:
        return rules
    listed = rules.play if len(rules.play) <= deals else tuple(dict.fromkeys(rules.play))
    # A list that is too short starts again, and one that is too long is sampled evenly.
    step = max(len(listed), deals)
    play = tuple(listed[n * step // deals % len(listed)] for n in range(deals))
    doubling = replace(rules.doubling, owed=0)
    rules = replace(rules, order="fixed", declarer="each_deal", rounds=1, doubling=doubling)
    return replace(rules, play=play, summary=Text())


def _short_deals(setup: Setup) -> int | None:
    players, full = setup.player_count, setup.rules.deal_count(setup.player_count)
    if _length(setup, full).minutes[0] <= _LONG_MINUTES:
        return None
    turns = min(ceil(min(len(set(setup.rules.play)), _SHORT_DEALS) / players), full // 2 // players)
    return max(turns, 1) * players if players < full else None


def _length(setup: Setup, deals: int) -> Length:
    moves = setup.hand_size + (setup.rules.doubling.who != "off")
    watching = setup.hand_size * setup.player_count * _SECONDS_A_CARD
    seconds = (watching + (n + 1) * moves * _SECONDS_OF_THOUGHT for n in range(setup.player_count))
    return Length(deals, [_rounded(deals * each / 60) for each in seconds])


def _rounded(minutes: float) -> int:
    """Rounds minutes up, or to the nearest 5 if they are many, since they are only an estimate."""
    return ceil(minutes) if minutes < 15 else 5 * round(minutes / 5)
