"""Vectors v at which the values of ⟨Tv, v⟩ determine a complex operator."""

from collections.abc import Sequence
from itertools import combinations

from ..exact import Matrix, Vector
from ..exact.gaussian import UNITS, from_parts
from ..exact.kernels import image, product
from .complex_draws import draw_gaussian
from .draws import Level, Rng


def draw_probes(rng: Rng, level: Level, n: int) -> list[Vector]:
    """Each eⱼ, and for each pair, two vectors eⱼ + aeₖ whose a are independent over ℝ."""
    probes = list(Matrix.identity(n).rows())
    for j, k in combinations(range(n), 2):
        a = rng.choice(UNITS) if level > 1 else 1
        b = a * from_parts(0, rng.nonzero(1) if level > 1 else 1)
        # From level 3 the two need not be at right angles, so no identity can just be recited.
        while level >= 3:
            b = draw_gaussian(rng, 1 + (level >= 6))
            if a.real * b.imag != a.imag * b.real:
                break
        probes += [Vector.over([{j: 1, k: c}.get(i, 0) for i in range(n)]) for c in (a, b)]
    return probes


def values_at(F: Matrix, vectors: Sequence[Vector]) -> Vector:
    """Each v*Fv, for vectors with Gaussian integer entries."""
    rows = product([v.conjugate().numerators for v in vectors], F.numerators)
    return Vector.over([image([φ], v.numerators)[0] for φ, v in zip(rows, vectors)], F.denominator)
