"""The networks' sums on a batch, and their gradients. The kernel has the same sums."""

from __future__ import annotations

import numpy as np

from barbu.kernel.structs import Array, Struct
from training.explore import Batch

# Guessing the hidden hands is learnt on the side, since it teaches the reader more than luck does.
FACTS_WEIGHT = 0.3


class Layers:
    """A network's weights, and the slopes that are added up for them. Uphill is better."""

    def __init__(self, weights: Struct, slopes: Struct) -> None:
        self.weights, self.slopes = weights, slopes

    def forward(self, inputs: Array, name: str) -> Array:
        """A quick network takes only the first features of each thing."""
        weights = self.weights[name]
        outputs: Array = _flat(inputs)[:, : len(weights)] @ weights
        return outputs.reshape(*inputs.shape[:-1], -1)

    def learn(self, inputs: Array, name: str, by_outputs: Array, bias: str = "") -> None:
        slopes, by_outputs = self.slopes[name], _flat(by_outputs)
        slopes += _flat(inputs)[:, : len(slopes)].T @ by_outputs
        if bias:
            self.slopes[bias] += np.ones(len(by_outputs), np.float32) @ by_outputs

    def backward(self, inputs: Array, name: str, by_outputs: Array, bias: str = "") -> Array:
        """Learns, and gives the slope by each input."""
        self.learn(inputs, name, by_outputs, bias)
        by_inputs: Array = _flat(by_outputs) @ self.weights[name].T
        return by_inputs.reshape(inputs.shape)


def _flat(array: Array) -> Array:
    return array.reshape(-1, array.shape[-1])


def _relu(array: Array, *added: Array) -> Array:
    for each in added:
        array += each
    return np.maximum(array, 0, out=array)


def rate_and_learn(
    net: Layers, batch: Batch, entropy: float, reading: Array | None = None
) -> tuple[Array, Array]:
    """Gives the moves' ratings, [move, turn], and the slope by each sum of the first layer."""
    primed = net.forward(batch.contexts, "context_weights") + net.weights["first_bias"]
    primed = primed if reading is None else reading + primed
    first = last = _relu(net.forward(batch.moves, "move_weights"), primed)
    is_deep = "second_weights" in net.weights.dtype.names
    if is_deep:
        last = _relu(net.forward(first, "second_weights"), net.weights["second_bias"])
    ratings = last @ net.weights["output_weights"]

    by_rating = _by_rating(ratings, batch, entropy)
    net.slopes["output_weights"] += by_rating.ravel() @ _flat(last)
    by_last = by_rating.reshape(-1, 1) @ net.weights["output_weights"][None]
    by_first = by_last = by_last.reshape(last.shape)
    by_last *= last > 0
    if is_deep:
        by_first = net.backward(first, "second_weights", by_last, "second_bias")
        by_first *= first > 0
    net.learn(batch.moves, "move_weights", by_first)
    net.learn(batch.contexts, "context_weights", by_first.sum(axis=0), "first_bias")
    return ratings, by_first


def _by_rating(ratings: Array, batch: Batch, entropy: float) -> Array:
    """The slope of the mean outcome of choosing by the ratings' softmax, with its entropy bonus."""
    logs = np.where(batch.were_tried, ratings, -np.inf)
    # Without the floor, sums of denormal numbers would take most of the time.
    logs = np.maximum(logs - logs.max(axis=0), -25)
    logs -= np.log(np.exp(logs).sum(axis=0))
    chances, gains = np.exp(logs) * batch.were_tried, batch.outcomes - np.float32(entropy) * logs
    slopes: Array = chances * (gains - (chances * gains).sum(axis=0))
    return slopes


def read_and_learn(net: Layers, guesser: Layers, batch: Batch, entropy: float) -> Array:
    """Gives the reader's ratings. `guesser` tells the rivals' real cards from its cells."""
    lines, rivals = batch.cells.shape[:2]
    first = _relu(
        net.forward(batch.cells, "cell_weights"),
        (net.forward(batch.lines, "line_weights") + net.weights["cell_bias"])[:, None],
        net.forward(batch.rivals, "rival_weights"),
    )
    of_line, of_rival = first.sum(axis=1) / rivals, first.sum(axis=0) / lines
    second = _relu(
        net.forward(first, "same_cell_weights"),
        (net.forward(of_line, "same_line_weights") + net.weights["reading_bias"])[:, None],
        net.forward(of_rival, "same_rival_weights"),
    )
    read = second.sum(axis=1) / rivals
    table = read.sum(axis=0) / lines
    own = np.ascontiguousarray((batch.lines_of_moves @ read.swapaxes(0, 1)).swapaxes(0, 1))
    reading = net.forward(own, "own_line_weights")
    reading += net.forward(table, "table_weights")
    ratings, by_reading = rate_and_learn(net, batch, entropy, reading)

    by_own = net.backward(own, "own_line_weights", by_reading)
    by_read = (batch.lines_of_moves.swapaxes(1, 2) @ by_own.swapaxes(0, 1)).swapaxes(0, 1)
    by_read = by_read + net.backward(table, "table_weights", by_reading.sum(axis=0)) / lines
    errors = batch.facts - guesser.forward(second, "weights")
    errors *= FACTS_WEIGHT * 2 / errors[..., 0, :].size
    by_second = guesser.backward(second, "weights", errors)
    by_second += (by_read / rivals)[:, None]
    by_second *= second > 0
    by_first = net.backward(first, "same_cell_weights", by_second)
    by_line = net.backward(of_line, "same_line_weights", by_second.sum(axis=1), "reading_bias")
    by_first += (by_line / rivals)[:, None]
    by_first += net.backward(of_rival, "same_rival_weights", by_second.sum(axis=0)) / lines
    by_first *= first > 0
    net.learn(batch.cells, "cell_weights", by_first)
    net.learn(batch.lines, "line_weights", by_first.sum(axis=1), "cell_bias")
    net.learn(batch.rivals, "rival_weights", by_first.sum(axis=0))
    return ratings
