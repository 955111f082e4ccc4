"""Turns a `View` into numbers. It is given nothing else, so it cannot show a hidden card."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from barbu.engine.layout import Layout
from barbu.engine.tricks import TrickPlay
from barbu.engine.view import View
from barbu.rl.memory import Memory
from barbu.rl.parts import PHASES, Frame


class Observer:
    """Makes one seat's observations. What it saw last saves work, and never changes the result."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._memory: Memory | None = None

    def observe(self, view: View) -> NDArray[np.float32]:
        if self._memory is None or not self._memory.leads_to(view):
            self._memory = Memory(self._frame, view)
        self._memory.catch_up(view)
        out, phase = self._memory.numbers[:], view.phase
        at, of_seat = self._frame.at, self._frame.of_seat
        hand, unseen = at["hand"], at["unseen"]
        for card in view.hand:
            out[hand + card.order] = 1
            out[unseen + card.order] = 0
        if phase.turn is not None:
            out[at["phase"] + PHASES.index(phase.name)] = 1
            out[of_seat["turn"][phase.turn]] = 1
        if isinstance(phase, TrickPlay):
            out[of_seat["leader"][phase.leader]] = 1
            for card in phase.cards:
                out[at["trick"] + card.order] = 1
        elif isinstance(phase, Layout):
            out[at["after_ace"]] = phase.after_ace
            for card in phase.fitting:
                out[at["fitting"] + card.order] = 1
        return np.frombuffer(out, np.float32)
