"""Lays one set of keys over another, for `extends` and for `[with_players.N]`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

Keys = Mapping[str, Any]

_NOT_INHERITED = ("id", "name", "summary")


def inherit(parent: Keys, child: Keys) -> dict[str, Any]:
    kept = {key: value for key, value in parent.items() if key not in _NOT_INHERITED}
    by_count = dict(parent.get("with_players", {}))
    if "players" in child:
        kept.pop("default_players", None)
        counts = listed_counts(child)
        by_count = {count: keys for count, keys in by_count.items() if count in counts}
    if "players" in child or "deck" in child:
        kept.pop("remove", None)
    if "deck" in child or "remove" in child:
        by_count = {count: _without_stale_remove(keys, child) for count, keys in by_count.items()}
    for count, keys in child.get("with_players", {}).items():
        by_count[count] = laid_over(by_count.get(count, {}), keys)
        if "deck" in keys and isinstance(kept.get("remove"), dict):
            kept["remove"] = {n: cards for n, cards in kept["remove"].items() if str(n) != count}
    doubling = {**parent.get("doubling", {}), **child.get("doubling", {})}
    return laid_over(kept, child) | {"doubling": doubling, "with_players": by_count}


def listed_counts(keys: Keys) -> set[str]:
    """The numbers of players that `players` lists, as strings like the keys of `with_players`."""
    listed = keys["players"] if isinstance(keys["players"], list | tuple) else []
    return {str(count) for count in listed or [keys["players"]]}


def laid_over(under: Keys, over: Keys) -> dict[str, Any]:
    """Merges two sets of keys. A key replaces another whole, but contracts merge key by key."""
    merged = {**under, **over, "contracts": dict(under.get("contracts", {}))}
    if "deck" in over and "remove" not in over:
        merged.pop("remove", None)
    for name, contract in over.get("contracts", {}).items():
        merged["contracts"][name] = {**merged["contracts"].get(name, {}), **contract}
    return merged


def _without_stale_remove(keys: Keys, child: Keys) -> Keys:
    """Drops a player count's inherited `remove`, unless the count has a deck of its own and the
    child names no other cards."""
    if "deck" in keys and "remove" not in child:
        return keys
    return {key: value for key, value in keys.items() if key != "remove"}
