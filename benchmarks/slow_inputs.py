"""Looks for input whose time grows faster than its size. Run it as `costly.py --fuzz SECONDS`."""

from __future__ import annotations

import random
import sys
import time
from collections.abc import Callable
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tools"))
from barbu.rules import limits
from fuzzing import FRAGMENTS, PARSERS, mistyped, refusal_of

_SMALL = 14_000  # bytes; four times as many still fit in a rule file
_SUSPECT = 8  # times the CPU for four times the input: 4 is linear, and 16 quadratic
_NOISE_SECONDS = 0.01


def _seconds(parse: Callable[[str], None], text: str) -> float:
    began = time.process_time()
    refusal_of(parse, text)
    return time.process_time() - began


def _try_one(seed: int) -> tuple[str, float, str, bool]:
    """The parser, its time at the larger size, the input in short, and whether it is suspect."""
    lots = random.Random(seed)
    name = lots.choice(list(PARSERS))
    parse, sound = PARSERS[name]
    text = mistyped(sound, lots) if lots.random() < 0.3 else sound
    at = lots.randrange(len(text) + 1)
    own = text[at : at + lots.randint(1, 12)]
    lead = lots.choice(["", lots.choice(FRAGMENTS)])
    pump = lots.choice([own, *("".join(lots.choices(FRAGMENTS, k=k)) for k in (1, 1, 2, 3))]) or " "
    is_full = name == "record" and lots.random() < 0.05
    times = (limits.RECORD_BYTES // 4 - _SMALL if is_full else _SMALL) // len(pump.encode())
    small, large = (text[:at] + lead + pump * n + text[at:] for n in (times, 4 * times))

    def is_steep() -> bool:
        return _seconds(parse, large) > max(_SUSPECT * _seconds(parse, small), _NOISE_SECONDS)

    seconds = _seconds(parse, large)
    is_suspect = seconds > _NOISE_SECONDS and all(is_steep() for _ in range(3))
    shown = f"seed {seed}: {text[max(at - 20, 0) : at] + lead!a} + {pump!a} × {4 * times}"
    return name, seconds, shown, is_suspect


def fuzz(seconds: float) -> bool:
    """Whether nothing was found. A crash is raised."""
    for parse, sound in PARSERS.values():
        refusal_of(parse, sound)
    slowest: dict[str, tuple[float, str]] = {}
    end, seed, found = time.monotonic() + seconds, 0, 0
    while time.monotonic() < end:
        name, taken, shown, is_suspect = _try_one(seed)
        slowest[name] = max(slowest.get(name, (0, "")), (taken, shown))
        if is_suspect:
            print(f"STEEP {name}: {taken:.3f} s, {shown}", flush=True)
        seed, found = seed + 1, found + is_suspect
    for name, (taken, shown) in slowest.items():
        print(f"slowest {name}: {taken:.3f} s, {shown}")
    print(f"{seed} inputs, {found} steep")
    return not found
