"""Trains the policy, and writes src/barbu/kernel/policy/weights.npy.

python tools/train_policy.py [--only tricks|layout] [--seed S] [--share 0.1] [--out FILE]

At each of a learner's turns, several moves are played out once on the true cards, and the networks
are moved towards those that did best (policy gradient over all actions, with an entropy bonus).
"""

from __future__ import annotations

import argparse
import multiprocessing
import os
import random
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # each course has a core
# Otherwise glibc gives each batch's memory back to the system, and has it zeroed again.
os.environ.setdefault("MALLOC_TOP_PAD_", str(1 << 26))

import numpy as np

from barbu.kernel.policy.network import POLICY, READING, WEIGHTS_FILE, shipped_policy
from barbu.kernel.structs import Array
from training.curriculum import Curriculum
from training.explore import FACTS, Batch, empty_batch, explore
from training.model import Layers, rate_and_learn, read_and_learn


class Course(NamedTuple):
    """The training of one reader and its quick network."""

    name: str
    steps: int
    last_entropy: float  # in spreads

    def networks_in(self, policy: Array) -> tuple[Array, Array]:
        place = int(self.name == "layout")
        return policy["readers"][0, place : place + 1], policy[f"quick_{self.name}"]


COURSES = (Course("tricks", 24_000, 0.006), Course("layout", 15_000, 0.008))
BATCHES_PER_STEP = 8
TURNS_PER_BATCH = 256  # few enough to stay in the processor's cache
FIRST_ENTROPY = 0.03
LEARNING_RATE = 0.004
WEIGHT_DECAY = 0.005


class Learner:
    """An array of one network, which starts afresh and is improved in place, by Adam's method."""

    def __init__(self, network: Array, rng: np.random.Generator) -> None:
        for name in network.dtype.names or ():
            layer = network[0][name]
            is_bias = name.endswith("bias")
            layer[:] = 0.01 if is_bias else rng.normal(0, len(layer) ** -0.5, layer.shape)
        self._weights = network.view(np.float32)
        self._slopes, self._mean, self._square = np.zeros((3, len(self._weights)), np.float32)
        self.layers = Layers(network[0], self._slopes.view(network.dtype)[0])

    def step(self, number: int, rate: float) -> None:
        self._mean += 0.1 * (self._slopes - self._mean)
        self._square += max(0.005, 1 / number) * (self._slopes**2 - self._square)
        self._weights += rate * self._mean / (np.sqrt(self._square) + 1e-5)
        self._weights *= 1 - rate * WEIGHT_DECAY
        self._slopes[:] = 0


def draw_batch(policy: Array, curriculum: Curriculum, rng: random.Random) -> Batch:
    players, filled = curriculum.draw_players(rng), 0
    batch = empty_batch(TURNS_PER_BATCH, players, layout=curriculum.is_layout)
    while filled < TURNS_PER_BATCH:
        task, styles, seated = curriculum.draw(players, rng)
        filled = explore(policy, task, styles, seated, rng, batch, filled)
    return batch


def train(course: Course, seed: int) -> Array:
    """Gives an array of one POLICY, with the course's networks in it."""
    policy, rng, normal = np.zeros(1, POLICY), random.Random(seed), np.random.default_rng(seed)
    reader, quick = (Learner(each, normal) for each in course.networks_in(policy))
    guesser = Learner(np.zeros(1, [("weights", "f4", (READING, FACTS))]), normal)
    curriculum = Curriculum(seed, layout=course.name == "layout")
    for step in range(1, course.steps + 1):
        done = step / course.steps
        entropy = FIRST_ENTROPY * (course.last_entropy / FIRST_ENTROPY) ** done
        for _ in range(BATCHES_PER_STEP):
            batch = draw_batch(policy, curriculum, rng)
            read_and_learn(reader.layers, guesser.layers, batch, entropy)
            rate_and_learn(quick.layers, batch, entropy)
        for learner in (reader, quick, guesser):
            learner.step(step, LEARNING_RATE * min(step / 50, 1.01 - done))
        if step % 1000 == 0:
            print(f"{course.name}: {done:.0%} in {time.process_time():.0f} s of CPU", flush=True)
    return policy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=[course.name for course in COURSES])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--share", type=float, default=1, help="of the steps, for a trial")
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    policy = shipped_policy() if options.only else np.zeros(1, POLICY)
    courses = [
        course._replace(steps=round(options.share * course.steps))
        for course in COURSES
        if options.only in (None, course.name)
    ]
    with ProcessPoolExecutor(len(courses), multiprocessing.get_context("spawn")) as pool:
        results = pool.map(train, courses, [options.seed] * len(courses))
        for course, trained in zip(courses, results, strict=True):
            for old, new in zip(*map(course.networks_in, (policy, trained)), strict=True):
                old[:] = new
    np.save(options.out, policy.view(np.float32).astype(np.float16))


if __name__ == "__main__":
    main()
