"""Trains the policy by self-play, and writes src/barbu/kernel/policy/weights.npy.

python tools/train_policy.py [--seed S] [--share 0.1]

At a sample of turns, every distinct move is played out once on the true cards, and the networks are
moved towards those that did best (policy gradient over all actions, with an entropy bonus). Their
opponents are the quick network, playing more or less carefully, and players of random habits.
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
from barbu.bots.search.goal import spread
from barbu.engine.phases import phase_for
from barbu.engine.terms import Standing, Terms
from barbu.kernel.bits import lowest, scramble
from barbu.kernel.encoding import encode_rules, encode_state
from barbu.kernel.jit import entry, inner
from barbu.kernel.policy.choosing import SCRATCH, candidates, choose
from barbu.kernel.policy.layout_features import layout_context, layout_move
from barbu.kernel.policy.network import POLICY, WEIGHTS_FILE
from barbu.kernel.policy.styles import AT_RANDOM, BY_HABIT, BY_NETWORK, draw_styles
from barbu.kernel.policy.trick_details import passed_over, trick_details
from barbu.kernel.policy.trick_features import trick_card, trick_context
from barbu.kernel.policy.vectors import store
from barbu.kernel.rollouts import DRAWS_PER_DEAL, deal_into
from barbu.kernel.sampler import sample_hands
from barbu.kernel.simulator import play
from barbu.kernel.structs import IMPLICATION, KNOWLEDGE_SEAT, MOST_SEATS, OVER, SLOTS, Array, Struct
from barbu.rules.cards import SUITS, full_deck
from barbu.rules.model import LayoutContract
from barbu.rules.points import MOST_OF_A_SUIT, TRICK_KEYS
from barbu.rules.setup import set_up

# The networks that learn from the same deals, and for how many steps.
COURSES = {("tricks", "quick_tricks"): 24_000, ("layout",): 5_000}
FEATURES = 48  # room for the most that a network takes
WORKERS = 2  # part of the result: each has its own stream of random numbers
TASKS_PER_WORKER = 12
DEALS_PER_TASK = 6
TURNS_PER_DEAL = 8  # on average; the turns of one deal teach much the same
HOUSE_RULE_SHARE = 0.27
LEARNING_RATE = 8e-3
ENTROPY = (0.03, 0.004)  # first and last step, in units of the spread of a score
HABIT_SHARES = (0.0, 0.6, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0)  # of the learner's rivals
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
    contexts = np.empty((most, FEATURES), np.float32)
    features, unlikely = np.empty_like(contexts), np.zeros(MOST_SEATS, np.int64)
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
        unlikely[:] = 0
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
                        plain = trick_card(contract, state, trick, unit, move)
                        more = trick_details(contract, state, unlikely, trick, unit, move, plain)
                        store(features[rows], plain[:] + more[:])
                    states[1] = states[0]
                    play(contract, branch, move)
                    branch_draw = draw + DRAWS_PER_DEAL
                    play_out(network, styles, contract, branch, seated, branch_draw, scratches[0])
                    outcomes[rows] = branch.points[seat] - branch.points.sum() / contract.players
                    turns[rows] = rows == first
                    rows += 1
            chosen = choose(network, contract, state, styles[seated[seat]], draw, scratches[0])
            unlikely[seat] |= passed_over(contract, state, chosen)
            play(contract, state, chosen)
    return contexts[:rows], features[:rows], outcomes[:rows], turns[:rows]


def house_rules(rng: random.Random, *, layout: bool) -> dict[str, Any]:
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
            ranks = setup.start_ranks
            rank = ranks[int(rng.triangular(0, len(ranks) - 0.01))]
            terms = replace(terms, start_rank=terms.start_rank or rank)
        else:
            terms = replace(terms, trumps=terms.trumps or (contract.trumps and rng.choice(SUITS)))
        start = encode_state(terms, phase_for(terms))
        seats = np.array([(0, start[0]["unplayed"], setup.hand_size)] * players, KNOWLEDGE_SEAT)
        tasks.append(
            Task(encode_rules(terms), start, seats, rules.sign / spread(setup, contract.id))
        )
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
    starts, turn = np.flatnonzero(firsts), np.cumsum(firsts) - 1
    contexts = contexts[starts, : len(network["context_weights"])]
    features = features[:, : len(network["move_weights"])]
    primed = contexts @ network["context_weights"] + network["first_bias"]
    first = last = np.maximum(primed[turn] + features @ network["move_weights"], 0)
    is_deep = "second_weights" in network.dtype.names
    if is_deep:
        last = np.maximum(first @ network["second_weights"] + network["second_bias"], 0)
    ratings = last @ network["output_weights"]

    logs = ratings - np.maximum.reduceat(ratings, starts)[turn]
    logs -= np.log(np.add.reduceat(np.exp(logs), starts))[turn]
    # Without the floor, sums of denormal numbers would take most of the time.
    chances, gains = np.exp(np.maximum(logs, -30)), rewards - np.float32(entropy) * logs
    by_rating = chances * (gains - np.add.reduceat(chances * gains, starts)[turn]) / len(starts)

    slopes = {"output_weights": by_rating @ last}
    by_first = by_last = np.outer(by_rating, network["output_weights"]) * (last > 0)
    if is_deep:
        slopes |= {"second_weights": first.T @ by_last, "second_bias": by_last.sum(axis=0)}
        by_first = by_last @ network["second_weights"].T * (first > 0)
    return slopes | {
        "context_weights": contexts[turn].T @ by_first,
        "move_weights": features.T @ by_first,
        "first_bias": by_first.sum(axis=0),
    }


def train(policy: Array, names: tuple[str, ...], steps: int, seed: int) -> None:
    normal = np.random.default_rng(seed).normal
    layers = {
        (name, field): policy[0][name][field]
        for name in names
        for field in policy[0][name].dtype.names
    }
    for (_, field), layer in layers.items():
        layer[:] = 0.01 if field.endswith("bias") else normal(0, len(layer) ** -0.5, layer.shape)
    presets, house = curriculum(random.Random(seed), layout="layout" in names)
    tables = [draw_styles(random.Random(f"{seed}/styles/{n}")) for n in range(STYLE_TABLES)]
    no_implications = np.zeros(0, IMPLICATION)

    def work(rng: random.Random, entropy: float) -> dict[str, dict[str, Array]]:
        parts = []
        for _ in range(TASKS_PER_WORKER):
            task = rng.choice(house if rng.random() < HOUSE_RULE_SHARE else presets)
            hands = sample_hands(task.seats, no_implications, DEALS_PER_TASK, rng.getrandbits(60))
            styles, seated = rng.choice(tables), draw_seat_styles(rng, task.rules[0]["players"])
            found = explore(
                policy, styles, task.rules, task.start, hands, seated, rng.getrandbits(60)
            )
            parts.append((*found[:2], found[2] * np.float32(task.reward), found[3]))
        batch = [np.concatenate(column) for column in zip(*parts, strict=True)]
        return {name: gradient(policy[0][name], batch, entropy) for name in names}

    streams = [random.Random(f"{seed}/{worker}") for worker in range(WORKERS)]
    means = {key: np.zeros_like(layer) for key, layer in layers.items()}
    squares = {key: np.zeros_like(layer) for key, layer in layers.items()}
    with ThreadPoolExecutor(WORKERS) as pool:
        for step in range(1, steps + 1):
            done = step / steps
            entropy = ENTROPY[0] * (ENTROPY[1] / ENTROPY[0]) ** done
            gradients = list(pool.map(work, streams, [entropy] * WORKERS))
            rate = LEARNING_RATE * min(step / 50, 1.01 - done)
            for key, layer in layers.items():  # Adam
                slope = sum(each[key[0]][key[1]] for each in gradients)
                means[key] += 0.1 * (slope - means[key])
                squares[key] += max(0.005, 1 / step) * (slope**2 - squares[key])
                layer += rate * means[key] / (np.sqrt(squares[key]) + 1e-8)
            if step % 500 == 0:
                spent = f"{time.process_time():.0f} s of CPU"
                print(f"{names[0]}: step {step} of {steps}, {spent}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--share", type=float, default=1, help="of the steps, for a trial")
    options = parser.parse_args()
    policy = np.zeros(1, POLICY)
    for names, steps in COURSES.items():
        train(policy, names, int(options.share * steps), options.seed)
    np.save(WEIGHTS_FILE, policy.view(np.float32))


if __name__ == "__main__":
    main()
