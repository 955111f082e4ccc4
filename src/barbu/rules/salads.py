"""How much each contract counts in the others, added up once however deeply they nest."""

from __future__ import annotations

import math
from collections.abc import Iterable
from fractions import Fraction

from barbu.errors import RulesError
from barbu.rules import limits
from barbu.rules.model import Rules, TrickContract

# For each part of a contract, itself first: what one `unit` of that part's points is worth in it.
# Unlike products of factors, weights are whole numbers and stay small.
Weights = dict[str, int]


def unit(contract: TrickContract) -> int:
    """The greatest common divisor of the contract's own points, or 0 if it has none."""
    return math.gcd(*[points for _, points in contract.points])


def weigh_parts(rules: Rules, names: Iterable[str]) -> dict[str, Weights]:
    """Gives the weights of the trick contracts among these, and of all their parts."""
    contracts = {each.id: each for each in rules.contracts if isinstance(each, TrickContract)}
    known: dict[str, Weights] = {}
    units: dict[str, int] = {}
    heaviest: dict[str, int] = {}  # the weight at which a part's dearest key reaches the limit

    def expand(whole: TrickContract, path: tuple[str, ...]) -> Weights:
        if whole.id in known:
            return known[whole.id]
        if whole.id in path:
            loop = " → ".join((*path[path.index(whole.id) :], whole.id))
            raise RulesError("rules.salad_loop", loop=loop).at(
                "where.key", key=f"contracts.{whole.id}.combines"
            )
        units[whole.id] = unit(whole)
        dearest = max([abs(points) for _, points in whole.points], default=0)
        heaviest[whole.id] = limits.POINTS * units[whole.id] // (dearest or 1)
        weights = {whole.id: units[whole.id]}
        for part in whole.combines:
            for name, weight in expand(contracts[part], (*path, whole.id)).items():
                weights[name] = weights.get(name, 0) + weight
        numerator, denominator = whole.factor.as_integer_ratio()
        for name, weight in weights.items():
            weights[name], left_over = divmod(weight * numerator, denominator)
            if left_over or abs(weights[name]) > heaviest[name]:
                raise _bad_factor(whole, contracts[name], whole.factor * weight / units[name])
        known[whole.id] = weights
        return weights

    for name in names:
        if name in contracts:
            expand(contracts[name], ())
    return known


def _bad_factor(whole: TrickContract, part: TrickContract, factor: Fraction) -> RulesError:
    for key, points in part.points:
        worth = points * factor
        if abs(worth) > limits.POINTS:
            error = RulesError("rules.factor_too_big", entry=key, most=limits.POINTS)
            break
        if worth.denominator != 1:
            error = RulesError("rules.factor_not_whole", entry=key, value=f"{float(worth):g}")
            break
    return error.at("where.key", key=f"contracts.{whole.id}.factor")
