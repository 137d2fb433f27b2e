"""Configurations built from their pieces: hidden ones, and those that attain a bound."""

from operator import mul

from ..givens.configurations import Configuration, Quantity, row
from .draws import Rng

TYPICAL_DIMENSION = 50


def draw_counts(rng: Rng, configuration: Configuration, kinds: int) -> list[int]:
    """How many there are of each piece, with so many kinds present. Dimensions are in the tens."""
    sizes = row(configuration, configuration.basics()[0])
    most = max(4, 2 * TYPICAL_DIMENSION * len(sizes) // (kinds * sum(sizes)))
    counts = [rng.integer(1, min(most, 40)) for _ in range(kinds)]
    return rng.shuffled(counts + [0] * (len(sizes) - kinds))


def measured(configuration: Configuration, quantity: Quantity, counts: list[int]) -> int:
    return sum(map(mul, row(configuration, quantity), counts))
