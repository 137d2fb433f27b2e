"""Configurations built from their pieces: hidden ones, and those that attain a bound."""

from dataclasses import replace
from math import ceil

from ..exact import Vector
from ..givens.configurations import Configuration, Quantity, row
from ..theory.programs import Program
from .draws import Rng

TYPICAL_DIMENSION = 50


def draw_counts(rng: Rng, configuration: Configuration, kinds: int) -> list[int]:
    """How many there are of each piece, with so many kinds present. Dimensions are in the tens."""
    sizes = row(configuration, configuration.basics()[0])
    most = max(4, 2 * TYPICAL_DIMENSION * len(sizes) // (kinds * sum(sizes)))
    counts = [rng.integer(1, min(most, 40)) for _ in range(kinds)]
    return rng.shuffled(counts + [0] * (len(sizes) - kinds))


def measured(configuration: Configuration, quantity: Quantity, counts: list[int]) -> int:
    return sum(a * count for a, count in zip(row(configuration, quantity), counts))


def whole_point(program: Program, point: Vector, value: int, tries: int = 2) -> Vector | None:
    """Whole numbers of pieces that attain the value, found by rounding up from an optimal point."""
    if point.denominator == 1:
        return point
    fractional = [k for k, x in enumerate(point) if x.denominator > 1]
    for k in fractional[:tries]:
        least = ceil(point[k])
        rest = replace(program, b=[b - least * row[k] for row, b in zip(program.A, program.b)])
        needed = value - least * program.c[k]
        if (best := rest.optimum()) and rest.value(best.point) >= needed:
            found = whole_point(rest, best.point, needed, tries - 1)
            if found is not None:
                return found + least * Vector.unit(len(point), k)
    return None
