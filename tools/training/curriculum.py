"""The contracts that the networks learn on, and whom they play against."""

from __future__ import annotations

import random
import warnings
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

import barbu
from barbu.bots.search.goal import spread
from barbu.engine.terms import Standing, Terms
from barbu.kernel.encoding import encode_opening, encode_rules
from barbu.kernel.policy.habits import KINDS
from barbu.kernel.policy.styles import BY_HABIT, BY_NETWORK, draw_styles
from barbu.kernel.sampler import sample_hands
from barbu.kernel.structs import IMPLICATION, KNOWLEDGE_SEAT, MOST_SEATS, SLOTS, Array
from barbu.rules.cards import SUITS, full_deck
from barbu.rules.model import LayoutContract
from barbu.rules.points import MOST_OF_A_SUIT, TRICK_KEYS
from barbu.rules.setup import set_up

HOUSE_RULE_SHARE = 0.2
HABIT_SHARES = (0.0, 0.6, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0)  # of the learner's rivals
CARELESS_SHARE = 0.15  # of the habits, which are then kept to only loosely
RANK_CARES = (0, 1, 3)  # how much the declarer minds the mean distance of their cards
STYLE_TABLES = 200


class Task(NamedTuple):
    rules: Array
    starts: Array  # one for each rank that a layout may start from
    distances: Array  # [slot, start]: how far a card is from that rank
    seats: Array
    reward: float  # turns points into spreads, of which more is better

    def deal(self, count: int, rng: random.Random) -> tuple[Array, Array]:
        """Hands, and the start of each. Most declarers name a rank that is near their cards."""
        hands = sample_hands(self.seats, np.zeros(0, IMPLICATION), count, rng.getrandbits(60))
        if len(self.starts) == 1:
            return hands, self.starts.repeat(count)
        held = hands[:, :1] >> np.arange(SLOTS) & 1
        whims = [rng.random() for _ in self.starts]
        care = rng.choice(RANK_CARES) / self.rules[0]["hand_size"]
        lacks = held @ (self.distances == 0) == 0
        return hands, self.starts[(care * held @ self.distances + whims + 9 * lacks).argmin(axis=1)]


class Curriculum:
    def __init__(self, seed: int, *, layout: bool) -> None:
        self.is_layout, rng = layout, random.Random(seed)
        presets, house = _tasks(rng, layout=layout)
        shares = ((presets, 1 - HOUSE_RULE_SHARE), (house, HOUSE_RULE_SHARE))
        self._tasks = [
            each for tasks, share in shares for each in rng.choices(tasks, k=round(10_000 * share))
        ]
        self._by_players: dict[int, list[Task]] = {}
        for task in self._tasks:
            self._by_players.setdefault(len(task.seats), []).append(task)
        self._tables = [_styles(rng) for _ in range(STYLE_TABLES)]

    def draw_players(self, rng: random.Random) -> int:
        return len(rng.choice(self._tasks).seats)

    def draw(self, players: int, rng: random.Random) -> tuple[Task, Array, Array]:
        """A task, a table of styles, and each seat's place in it."""
        share, learner = rng.choice(HABIT_SHARES), rng.randrange(players)
        by_habit = [seat != learner and rng.random() < share for seat in range(MOST_SEATS)]
        seated = [rng.choice(BY_HABIT if each else BY_NETWORK) for each in by_habit]
        seated[learner] = BY_NETWORK[0]
        return rng.choice(self._by_players[players]), rng.choice(self._tables), np.array(seated)


def _styles(rng: random.Random) -> Array:
    styles = draw_styles(rng)
    for index in BY_HABIT:
        care = rng.uniform(0.1, 0.5) if rng.random() < CARELESS_SHARE else 1
        for kind in KINDS:
            styles[kind][index] *= care
    return styles


def _house_rules(rng: random.Random, *, layout: bool) -> dict[str, Any]:
    deck, players = rng.choice([32, 36, 52]), rng.choice([2, 3, 3, 4, 4, 4, 4, 5, 5, 6, 7, 8, 10])
    own: dict[str, Any] = {}
    if layout:
        places = sorted((rng.randrange(100) for _ in range(rng.randint(1, players))), reverse=True)
        own["places"] = [points * rng.choice([1] * 9 + [-1]) for points in places]
        own["ace"] = rng.choice(["high", "high", "low"])
        own["after_ace"] = rng.choice(["nothing", "one_more", "run"])
    else:
        card, sign = rng.choice(full_deck(deck)[deck // 8 :]), rng.choice([-1, -1, 1])
        sizes = {card.suit: 5, "trick": 5, card.rank: 15, str(card): 40, "JS": 30}
        sizes |= dict.fromkeys(TRICK_KEYS[1:], 30)
        keys = rng.sample([*sizes, card.suit, "trick"], rng.choice([1, 1, 2, 3, 4]))
        own["points"] = {key: sign * sizes[key] * rng.choice([1, 1, 1, 2, 2, -1]) for key in keys}
        if rng.random() < 0.08:
            own["points"] = {MOST_OF_A_SUIT: sign * 2520}  # any tie divides it
        if rng.random() < 0.27:
            own["sweep_reverses"] = True
        elif rng.random() < 0.1:
            own["sweep"] = {"own": 0, "others": sign * rng.choice([20, 60])}
        if rng.random() < 0.25:
            own |= {
                "no_lead": card.suit,
                "no_lead_until": rng.choice(["nothing_else", "discarded"]),
            }
        if rng.random() < 0.15:
            own |= {"trumps": "S", "must_trump": rng.choice([False, True, "always"])}
            own["must_overtrump"] = rng.random() < 0.5
        if rng.random() < 0.1:
            own["must_shed"] = [str(card)]
    return {"deck": deck, "players": players, "play": ["own"], "contracts": {"own": own}}


def tasks_of(rules: barbu.Rules, players: int, rng: random.Random, *, layout: bool) -> list[Task]:
    setup, tasks = set_up(rules, players), []
    for contract in map(rules.contract, dict.fromkeys(rules.play)):
        if isinstance(contract, LayoutContract) != layout:
            continue
        terms = Terms(setup, Standing.alone(setup), 0).with_contract(contract)
        if isinstance(contract, LayoutContract):
            ranks = [terms.start_rank] if terms.start_rank else setup.start_ranks
            options = [replace(terms, start_rank=rank) for rank in ranks]
        else:
            trumps = terms.trumps or (contract.trumps and rng.choice(SUITS))
            options = [replace(terms, trumps=trumps)]
        rules_array, starts = (
            encode_rules(options[0]),
            np.concatenate([*map(encode_opening, options)]),
        )
        seats = np.array([(0, starts[0]["unplayed"], setup.hand_size)] * players, KNOWLEDGE_SEAT)
        places = np.array([below.bit_count() for below in rules_array[0]["below"].tolist()])
        distances = abs(
            places[:, None] - [places[int(each).bit_length() - 1] for each in starts["fitting"]]
        )
        tasks.append(
            Task(rules_array, starts, distances, seats, rules.sign / spread(setup, contract.id))
        )
    return tasks


def _tasks(rng: random.Random, *, layout: bool) -> tuple[list[Task], list[Task]]:
    """Tasks from the presets, the French and Hungarian games most, and from random house rules."""
    tables = [("hungarian", 4)] * 6 + [("dujardin", 4)] * 4 + [("classic", 4)] * 2
    presets = [
        task
        for name, players in [*tables, ("dujardin", 3), ("dujardin", 5)] * 10
        for task in tasks_of(barbu.load_rules(name), players, rng, layout=layout)
    ]
    house: list[Task] = []
    while len(house) < 1500:
        try:
            with warnings.catch_warnings(action="ignore", category=barbu.RulesWarning):
                rules = barbu.load_rules(_house_rules(rng, layout=layout))
        except barbu.RulesError:
            continue
        house += tasks_of(rules, rules.default_players, rng, layout=layout)
    return presets, house
