"""Lists of short vectors with one linear relation, and lists that all but have one."""

from math import gcd
from operator import mul

from ..exact import Matrix, Vector
from .draws import Level, Rng
from .ranks import directions


def draw_relation(rng: Rng, length: int, bound: int) -> Vector:
    """Coprime coefficients. None is 0 or ±1, so no search among small ones finds them."""
    c, sizes = [0], [*range(-bound, -1), *range(2, bound + 1)]
    while gcd(*c) != 1:
        c = [rng.choice(sizes) for _ in range(length)]
    return Vector.over(c)


def hyperplane(rng: Rng, length: int, count: int, bound: int) -> tuple[Vector, Matrix]:
    """A relation c, and `count` rows that span the solutions of c · x = 0.

    All entries have the same bound, so that no column stands out as made from the others.
    """
    while True:
        c = draw_relation(rng, length, bound)
        if A := _spanning(rng, c.numerators, count, bound):
            return c, A


def draw_list(rng: Rng, level: Level, n: int, length: int, dependent: bool) -> tuple[Vector, ...]:
    """Vectors in ℤⁿ, of which any but one are independent. The length is from 3 to n.

    An independent list is a dependent one with the sign of one entry changed, so sizes tell
    nothing. From level 3 the relation survives modulo 30, so residues tell next to nothing.
    """
    bound = level.pick(4, 5, 7)
    while True:
        c = draw_relation(rng, length, bound).numerators
        row = _solution(rng, c, bound)
        slots = [k for k, t in enumerate(map(mul, c, row)) if t and (level < 3 or t % 15 == 0)]
        if slots and (A := _spanning(rng, c, n - 1, bound)):
            row[rng.choice(slots)] *= 1 if dependent else -1
            return tuple(map(Vector.over, zip(*rng.shuffled([row, *A.numerators]))))


def _spanning(rng: Rng, c: tuple[int, ...], count: int, bound: int) -> Matrix | None:
    """One try at rows that span the solutions, with no two columns parallel."""
    A = Matrix.over([_solution(rng, c, bound) for _ in range(count)])
    apart = len(c) < 3 or len(directions(zip(*A.numerators))) == len(c)
    return A if apart and A.rank() == len(c) - 1 else None


def _solution(rng: Rng, c: tuple[int, ...], bound: int) -> list[int]:
    """Nonzero x with c · x = 0."""
    while True:
        x = rng.integers(len(c), bound)
        excess = sum(map(mul, c, x))
        slots = [k for k, a in enumerate(c) if excess % a == 0 and abs(x[k] - excess // a) <= bound]
        if slots:
            k = rng.choice(slots)
            x[k] -= excess // c[k]
            if any(x):
                return x
