"""Vectors v at which the values of ⟨Tv, v⟩ determine a complex operator."""

from itertools import combinations

from ..exact import I, Matrix, Vector
from .complex_draws import draw_gaussian, draw_unit
from .draws import Level, Rng


def draw_probes(rng: Rng, level: Level, n: int) -> list[Vector]:
    """Each eⱼ, and for each pair, two vectors eⱼ + aeₖ whose a are independent over ℝ."""
    units = Matrix.identity(n).rows()
    probes = list(units)
    for u, v in combinations(units, 2):
        a = draw_unit(rng) if level > 1 else 1
        b = a * I * (rng.nonzero(1) if level > 1 else 1)
        # From level 3 the two need not be at right angles, so no identity can just be recited.
        while level >= 3 and not ((b := draw_gaussian(rng, 1 + (level >= 6))) / a).imag:
            pass
        probes += [u + v * a, u + v * b]
    return probes
