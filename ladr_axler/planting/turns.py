"""Short orthogonal vectors, made by turning the axes in pairs or by reflecting them.

The entries are plain integers. A vector of ℂⁿ is held as one of ℝ²ⁿ, with its real parts first.
"""

from collections.abc import Sequence
from itertools import product
from math import gcd, lcm
from operator import add, mul, neg, or_

from ..exact import Matrix, Vector
from ..exact.gaussian import UNITS, from_parts, squared_modulus
from ..givens.spaces import Field
from .draws import Rng

Arm = tuple[list[int], int]
"""A vector, by its coefficients on orthogonal axes, with its squared norm."""

_SLOPES = [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 3), (3, 2)]
_STEEP = [(1, 4), (4, 1), (3, 4), (4, 3), (1, 5), (5, 1), (2, 5), (5, 2)]
_PYTHAGOREAN = [(1, 2), (1, 2), (2, 3), (1, 4)]
_i = UNITS[1]
_SMALL = 1, 1 + _i, 2, 2 + _i
_SHORT = [c * unit for c in _SMALL[:2] for unit in UNITS]

SIGNS = {"R": (-1, 1), "C": UNITS}


def draw_arms(rng: Rng, norms: Sequence[int], *, steep: bool = False) -> list[Arm]:
    """In random order, on axes with these squared norms. No part spans what some of the axes do."""
    slopes = _SLOPES[:3] if len(norms) > 2 else _SLOPES + _STEEP * steep
    # Long vectors would force large eigenvalues. The demand gives way, so that the loop ends.
    arms, limit = _mix(rng, norms, slopes), 15 * len(norms) * max(norms)
    while _longest(arms) > limit:
        arms, limit = _mix(rng, norms, slopes), 2 * limit
    return arms


def draw_complex_arms(rng: Rng, norms: Sequence[int]) -> list[list[int]]:
    """Real ones, with a phase on each axis, and then complex turns that keep them short."""
    n, phases = len(norms), _parts([rng.choice(UNITS) for _ in norms])
    arms = [(list(map(mul, phases, 2 * v)), norm) for v, norm in draw_arms(rng, norms)]
    limit = 2 * _longest(arms)
    for _ in range(n):
        j, k = _two(rng, n)
        u, v = map(_halved, _turn(arms[j], _scaled(rng.choice(_SHORT), arms[k]), 1, 1))
        if max(u[1], v[1]) <= limit and _off_the_axes(u[0]) and _off_the_axes(v[0]):
            arms[j], arms[k] = u, v
    return [_joined(_times(rng.choice(UNITS), v)) for v, _ in arms]


def draw_orthonormal(rng: Rng, n: int, count: int, rounds: int, field: Field) -> Matrix:
    """Columns that are orthonormal in the standard 𝐅ⁿ, from reflections in short vectors."""
    units, largest = SIGNS[field], (n + 3) ** rounds
    while True:
        starts = [Matrix.identity(2 * n).numerators[k] for k in rng.sample(range(n), count)]
        columns = [(_times(rng.choice(units), e), 1) for e in starts]
        for k in range(1, rounds + 1):
            for sizes in _mirrors(rng, n, field, last=k == rounds):
                u = _parts([a * rng.choice(units) for a in sizes])
                columns = _reflected(columns, u, -1 if field == "R" else rng.choice(UNITS[1:]))
        denominators = [d // gcd(d, *q) for q, d in columns]
        if min(denominators) > 1 and (field == "R" or max(denominators) <= largest):
            Q = [Vector.over(_joined(q), d) for q, d in columns]
            if field == "R" or any(q.dot(q) not in (1, -1) for q in Q):
                return Matrix.from_columns(Q)


def _mirrors(rng: Rng, n: int, field: Field, *, last: bool) -> list[Sequence[int]]:
    """Up to signs or phases, the vectors to reflect in, for one round."""
    if field == "C":
        return [rng.shuffled([1] * (n - 2) + [rng.choice(_SMALL[:2]), rng.choice(_SMALL)])]
    if n == 2:
        # In the plane, the reflections in most short vectors only permute the axes.
        return [rng.shuffled(rng.choice(_PYTHAGOREAN))]
    if last or n < 6:
        # An even squared length halves a reflection's denominator.
        ends = rng.choice([[1, 1], [1, 2], [2, 3]] if n % 2 else [[1, 3], [2, 2]])
        return [rng.shuffled([1] * (n - 2) + ends)]
    # A few reflections fix most of a large space, so there is one for each 3 or 4 coordinates.
    groups = rng.shuffled([k % (n // 3) for k in range(n)])
    return [[int(group == j) for group in groups] for j in range(n // 3)]


def _reflected(
    columns: list[tuple[list[int], int]], u: list[int], ω: int
) -> list[tuple[list[int], int]]:
    """Multiply u by ω, and fix what is orthogonal to it. Each column is over a denominator."""
    norm, iu, t = sum(map(mul, u, u)), _times(_i, u), _times(1 - ω, u)
    it, images = _times(_i, t), []
    for q, d in columns:
        # ⟨q, u⟩ = a + bi.
        a, b = sum(map(mul, q, u)), sum(map(mul, q, iu))
        if a or b:
            q, d = [norm * x - a * y - b * z for x, y, z in zip(q, t, it)], norm * d
        images.append((q, d))
    return images


def _mix(rng: Rng, norms: Sequence[int], slopes: Sequence[tuple[int, int]]) -> list[Arm]:
    """Turn pairs of orthogonal vectors within their planes, until all the axes are involved."""
    n = len(norms)
    units = [[0] * k + [rng.nonzero(1)] + [0] * (n - k - 1) for k in range(n)]
    groups = [[arm] for arm in rng.shuffled(list(zip(units, norms)))]
    while len(groups) > 1:
        first, second, *groups = groups
        u, v = min(product(first, second), key=_growth)
        others = [arm for arm in first + second if arm is not u and arm is not v]
        # Only the last turn takes a chosen slope, since each one lengthens the vectors.
        slope = (1, 1) if groups else rng.choice(slopes)
        groups.append([*others, *_turn(u, v, *slope)])
    arms = groups[0]
    # Further turns fill in zeros, where that costs little. Filling never parts the axes again.
    limit = 2 * _longest(arms)
    for _ in range(2 * (n - 2)):
        j, k = _two(rng, n)
        if _growth(pair := (arms[j], arms[k])) <= limit and (zeros := _zeros(pair)):
            turned = _turn(*pair, 1, 1)
            if _zeros(turned) < zeros:
                arms[j], arms[k] = turned
    return rng.shuffled(arms)


def _two(rng: Rng, n: int) -> tuple[int, int]:
    j, gap = divmod(rng.integer(0, n * (n - 1) - 1), n - 1)
    return j, (j + 1 + gap) % n


def _turn(first: Arm, second: Arm, p: int, q: int) -> tuple[Arm, Arm]:
    """The direction of pu + qv, and the one orthogonal to it in the same plane."""
    (u, a), (v, b) = first, second
    g = gcd(q * b, p * a)
    r, s = q * b // g, p * a // g
    return (
        _primitive([p * x + q * y for x, y in zip(u, v)], p * p * a + q * q * b),
        _primitive([r * x - s * y for x, y in zip(u, v)], r * r * a + s * s * b),
    )


def _primitive(v: list[int], norm: int) -> Arm:
    g = gcd(*v)
    return ([x // g for x in v], norm // (g * g)) if g > 1 else (v, norm)


def _growth(pair: tuple[Arm, Arm]) -> int:
    """A bound on the squared norms after a turn with p = q = 1."""
    (_, a), (_, b) = pair
    return lcm(a, b) * (a + b) // gcd(a, b)


def _zeros(pair: tuple[Arm, Arm]) -> int:
    return pair[0][0].count(0) + pair[1][0].count(0)


def _longest(arms: list[Arm]) -> int:
    return max([norm for _, norm in arms])


def _parts(v: Sequence[int]) -> list[int]:
    return [z.real for z in v] + [z.imag for z in v]


def _joined(v: list[int]) -> list[int]:
    return list(map(from_parts, v, v[len(v) // 2 :]))


def _times(c: int, v: Sequence[int]) -> list[int]:
    n, a, b = len(v) // 2, c.real, c.imag
    return [a * x + b * y for x, y in zip(v, [*map(neg, v[n:]), *v[:n]])]


def _scaled(c: int, arm: Arm) -> Arm:
    return _times(c, arm[0]), squared_modulus(c) * arm[1]


def _halved(arm: Arm) -> Arm:
    """Up to a unit, the vector divided by 1 + i, if that divides it."""
    v, norm = arm
    if norm % 2 or gcd(*map(add, v, v[len(v) // 2 :])) % 2:
        return arm
    return _primitive(*_scaled(_SMALL[1], arm))


def _off_the_axes(v: list[int]) -> bool:
    return sum(map(bool, map(or_, v, v[len(v) // 2 :]))) > 1
