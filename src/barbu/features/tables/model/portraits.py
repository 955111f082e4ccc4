"""The court figures that stand for the players."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, get_args

# The king of hearts is the Barbu, and nobody else.
Portrait = Literal["QS", "QH", "QD", "QC", "KS", "KD", "KC", "JS", "JH", "JD", "JC"]

# The cards that bear the bots' names.
NAMESAKES: dict[str, Portrait] = {
    "Judith": "QH",
    "Hector": "JD",
    "Rachel": "QD",
    "César": "KD",
    "Argine": "QC",
    "Lancelot": "JC",
    "Pallas": "QS",
    "David": "KS",
    "Lahire": "JH",
    "Alexandre": "KC",
    "Ogier": "JS",
}


def for_bots(names: Sequence[str], taken: Sequence[Portrait | None]) -> dict[str, Portrait]:
    """Gives each bot its own card or, if a person has that, a spare, of that rank if possible."""
    own = {name: NAMESAKES.get(name) for name in names}
    spare: list[Portrait] = [c for c in get_args(Portrait) if c not in (*taken, *own.values())]
    given = {}
    for name, card in own.items():
        if card and card not in taken:
            given[name] = card
        elif spare:
            given[name] = next((each for each in spare if card and each[0] == card[0]), spare[0])
            spare.remove(given[name])
    return given
