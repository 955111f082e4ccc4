"""Trains the policy by self-play, and writes src/barbu/kernel/weights.npy.

python tools/train_policy.py tricks|layout [--steps N] [--seed S]

At a sample of turns, every distinct move is played out once on the true cards, and the network is
moved towards those that did best (policy gradient over all actions, with an entropy bonus). Its
opponents are itself, playing more or less carefully, and players of random habits.
"""

from __future__ import annotations

import argparse
import os
import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any, NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the workers have the cores

import numpy as np

import barbu
from barbu.engine.phases import phase_for
from barbu.engine.terms import Standing, Terms
from barbu.kernel.bits import lowest, scramble
from barbu.kernel.encoding import encode_rules, encode_state
from barbu.kernel.jit import entry, inner
from barbu.kernel.layout_features import layout_context, layout_move
from barbu.kernel.network import POLICY, WEIGHTS_FILE
from barbu.kernel.policy import SCRATCH, candidates, choose
from barbu.kernel.rollouts import DRAWS_PER_DEAL, deal_into
from barbu.kernel.sampler import sample_hands
from barbu.kernel.simulator import play
from barbu.kernel.structs import IMPLICATION, KNOWLEDGE_SEAT, MOST_SEATS, OVER, SLOTS, Array, Struct
from barbu.kernel.styles import AT_RANDOM, BY_HABIT, BY_NETWORK, draw_styles
from barbu.kernel.trick_features import trick_card, trick_context
from barbu.kernel.vectors import store
from barbu.rules.cards import SUITS, full_deck
from barbu.rules.model import LayoutContract
from barbu.rules.points import TRICK_KEYS
from barbu.rules.setup import set_up

STEPS = {"tricks": 12_000, "layout": 4_000}
WORKERS = 2  # part of the result: each has its own stream of random numbers
TASKS_PER_WORKER = 12
DEALS_PER_TASK = 8
TURNS_PER_DEAL = 8  # on average; the turns of one deal teach much the same
HOUSE_RULE_SHARE = 0.3
LEARNING_RATE = 4e-3
ENTROPY = (0.008, 0.002)  # first and last step, in units of the spread of a score
HABIT_SHARES = (0.0, 0.6, 1.0, 1.0)  # of the learner's rivals
STYLE_TABLES = 40


class Task(NamedTuple):
    rules: Array
    start: Array
    seats: Array
    reward: float  # turns points into spreads, of which more is better


@inner
def play_out(
    policy: Struct,
    styles: Array,
    rules: Struct,
    state: Struct,
    seated: Array,
    draw: int,
    scratch: Struct,
) -> None:
    """`seated` has each seat's style."""
    while state.turn != OVER:
        play(rules, state, choose(policy, rules, state, styles[seated[state.turn]], draw, scratch))


@entry
def explore(
    policy: Array, styles: Array, rules: Array, start: Array, hands: Array, seated: Array, seed: int
) -> tuple[Array, Array, Array, Array]:
    """For each move of each turn tried: context, features, outcome, and 1 for a turn's first."""
    network, contract = policy[0], rules[0]
    most = len(hands) * SLOTS * 4
    contexts, features = np.empty((most, 32), np.float32), np.empty((most, 32), np.float32)
    outcomes, turns = np.zeros(most, np.float32), np.zeros(most, np.int64)
    states, scratches = np.concatenate((start, start)), np.zeros(1, SCRATCH)
    learners = 0
    for seat in range(contract.players):
        learners += seated[seat] < AT_RANDOM
    share = TURNS_PER_DEAL / (contract.hand_size * learners * 0.6)
    rows, draw = 0, seed
    for deal in range(len(hands)):
        states[0] = start[0]
        state, branch = states[0], states[1]
        deal_into(state, hands[deal])
        while state.turn != OVER:
            draw += 2 * DRAWS_PER_DEAL
            moves, seat = candidates(contract, state), state.turn
            is_tried = seated[seat] < AT_RANDOM and scramble(draw - 1) < share * 2**32
            if is_tried and moves & (moves - 1) and rows < most - SLOTS:
                first = rows
                while moves:
                    move, moves = lowest(moves), moves & (moves - 1)
                    if contract.is_layout:
                        layout = layout_context(contract, state)
                        store(contexts[rows], layout)
                        store(features[rows], layout_move(contract, state, layout, move))
                    else:
                        trick, unit = trick_context(contract, state)
                        store(contexts[rows], trick)
                        store(features[rows], trick_card(contract, state, trick, unit, move))
                    states[1] = states[0]
                    play(contract, branch, move)
                    branch_draw = draw + DRAWS_PER_DEAL
                    play_out(network, styles, contract, branch, seated, branch_draw, scratches[0])
                    outcomes[rows] = branch.points[seat] - branch.points.sum() / contract.players
                    turns[rows] = rows == first
                    rows += 1
            chosen = choose(network, contract, state, styles[seated[seat]], draw, scratches[0])
            play(contract, state, chosen)
    return contexts[:rows], features[:rows], outcomes[:rows], turns[:rows]


def house_rules(rng: random.Random, *, layout: bool) -> dict[str, Any]:
    deck, players = rng.choice([32, 36, 52]), rng.choice([3, 4, 4, 5, 6])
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
        own["sweep_reverses"] = rng.random() < 0.35
        if rng.random() < 0.25:
            own |= {
                "no_lead": card.suit,
                "no_lead_until": rng.choice(["nothing_else", "discarded"]),
            }
        if rng.random() < 0.15:
            own |= {"trumps": "S", "must_trump": rng.random() < 0.6}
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
            ranks = setup.start_ranks
            rank = ranks[int(rng.triangular(0, len(ranks) - 0.01))]
            terms = replace(terms, start_rank=terms.start_rank or rank)
            spread = float(np.std(setup.places(contract)))
        else:
            terms = replace(terms, trumps=terms.trumps or (contract.trumps and rng.choice(SUITS)))
            values = setup.values[contract.id]
            prizes = np.array([*values.cards.values(), *values.tricks])
            spread = (abs(prizes).sum() * np.sqrt((prizes**2.0).sum())) ** 0.5 / 2.5
        start = encode_state(terms, phase_for(terms))
        seats = np.array([(0, start[0]["unplayed"], setup.hand_size)] * players, KNOWLEDGE_SEAT)
        tasks.append(Task(encode_rules(terms), start, seats, rules.sign / spread))
    return tasks


def curriculum(rng: random.Random, *, layout: bool) -> tuple[list[Task], list[Task]]:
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
            rules = barbu.load_rules(house_rules(rng, layout=layout))
        except barbu.RulesError:
            continue
        house += tasks_of(rules, rules.default_players, rng, layout=layout)
    return presets, house


def draw_seat_styles(rng: random.Random, players: int) -> Array:
    """Each seat's style."""
    share, learner = rng.choice(HABIT_SHARES), rng.randrange(players)
    by_habit = [seat != learner and rng.random() < share for seat in range(MOST_SEATS)]
    return np.array([rng.choice(BY_HABIT if each else BY_NETWORK) for each in by_habit])


def gradient(network: Any, batch: list[Array], entropy: float) -> dict[str, Array]:
    contexts, features, rewards, firsts = batch
    contexts = contexts[:, : len(network["context_weights"])]
    features = features[:, : len(network["move_weights"])]
    first = contexts @ network["context_weights"] + features @ network["move_weights"]
    first = np.maximum(first + network["first_bias"], 0)
    second = np.maximum(first @ network["second_weights"] + network["second_bias"], 0)
    ratings = second @ network["output_weights"]

    starts, turn = np.flatnonzero(firsts), np.cumsum(firsts) - 1
    logs = ratings - np.maximum.reduceat(ratings, starts)[turn]
    logs -= np.log(np.add.reduceat(np.exp(logs), starts))[turn]
    chances, gains = np.exp(logs), rewards - np.float32(entropy) * logs
    by_rating = chances * (gains - np.add.reduceat(chances * gains, starts)[turn]) / len(starts)

    by_second = np.outer(by_rating, network["output_weights"]) * (second > 0)
    by_first = by_second @ network["second_weights"].T * (first > 0)
    return {
        "context_weights": contexts.T @ by_first,
        "move_weights": features.T @ by_first,
        "first_bias": by_first.sum(axis=0),
        "second_weights": first.T @ by_second,
        "second_bias": by_second.sum(axis=0),
        "output_weights": second.T @ by_rating,
    }


def train(policy: Array, name: str, steps: int, seed: int) -> None:
    network, normal = policy[0][name], np.random.default_rng(seed).normal
    for field in network.dtype.names:
        shape = network[field].shape
        network[field] = 0.01 if field.endswith("bias") else normal(0, shape[0] ** -0.5, shape)
    presets, house = curriculum(random.Random(seed), layout=name == "layout")
    tables = [draw_styles(random.Random(f"{seed}/styles/{n}")) for n in range(STYLE_TABLES)]
    no_implications = np.zeros(0, IMPLICATION)

    def work(rng: random.Random, entropy: float) -> dict[str, Array]:
        parts = []
        for _ in range(TASKS_PER_WORKER):
            task = rng.choice(house if rng.random() < HOUSE_RULE_SHARE else presets)
            hands = sample_hands(task.seats, no_implications, DEALS_PER_TASK, rng.getrandbits(60))
            styles, seated = rng.choice(tables), draw_seat_styles(rng, task.rules[0]["players"])
            found = explore(
                policy, styles, task.rules, task.start, hands, seated, rng.getrandbits(60)
            )
            parts.append((*found[:2], found[2] * np.float32(task.reward), found[3]))
        return gradient(network, [np.concatenate(c) for c in zip(*parts, strict=True)], entropy)

    streams = [random.Random(f"{seed}/{worker}") for worker in range(WORKERS)]
    means = {field: np.zeros_like(network[field]) for field in network.dtype.names}
    squares = {field: np.zeros_like(mean) for field, mean in means.items()}
    began = time.monotonic()
    with ThreadPoolExecutor(WORKERS) as pool:
        for step in range(1, steps + 1):
            done = step / steps
            entropy = ENTROPY[0] * (ENTROPY[1] / ENTROPY[0]) ** done
            gradients = list(pool.map(work, streams, [entropy] * WORKERS))
            rate = LEARNING_RATE * min(step / 50, 1.01 - done)
            for field in means:  # Adam
                slope = sum(each[field] for each in gradients)
                means[field] += 0.1 * (slope - means[field])
                squares[field] += max(0.005, 1 / step) * (slope**2 - squares[field])
                network[field] += rate * means[field] / (np.sqrt(squares[field]) + 1e-8)
            if step % 500 == 0:
                print(
                    f"{name}: step {step} of {steps}, {time.monotonic() - began:.0f} s", flush=True
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=list(STEPS))
    parser.add_argument("--steps", type=int)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    policy = np.zeros(1, POLICY)
    train(policy, options.network, options.steps or STEPS[options.network], options.seed)
    # The other network is kept, unless the shapes have changed.
    kept = np.load(WEIGHTS_FILE) if WEIGHTS_FILE.exists() else np.zeros(0)
    weights = kept.view(POLICY) if kept.nbytes == policy.nbytes else policy
    weights[options.network] = policy[options.network]
    np.save(WEIGHTS_FILE, weights.view(np.float32))


if __name__ == "__main__":
    main()
