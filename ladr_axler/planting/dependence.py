"""Lists of short vectors with one linear relation, and lists that all but have one."""

from math import gcd
from operator import mul

from ..exact import Matrix, Vector
from .draws import Level, Rng
from .ranks import directions


def draw_relation(rng: Rng, length: int, bound: int) -> Vector:
    """Coprime coefficients. None is 0 or ±1, so no search among small ones finds them."""
    c = [0]
    while gcd(*c) != 1:
        c = [rng.nonzero(1) * rng.integer(2, bound) for _ in range(length)]
    return Vector.over(c)


def hyperplane(rng: Rng, length: int, count: int, bound: int) -> tuple[Vector, Matrix]:
    """A relation c, and `count` rows that span the solutions of c · x = 0.

    All entries have the same bound, so that no column stands out as made from the others.
    """
    while True:
        c = draw_relation(rng, length, bound)
        rows = [_solution(rng, c.numerators, bound) for _ in range(count)]
        A = Matrix.over(rows)
        if (length < 3 or len(directions(zip(*rows))) == length) and A.rank() == length - 1:
            return c, A


def draw_list(rng: Rng, level: Level, n: int, length: int, dependent: bool) -> tuple[Vector, ...]:
    """Vectors in ℤⁿ, of which any but one are independent. The length is from 3 to n.

    An independent list is a dependent one with the sign of one entry changed, so sizes tell
    nothing. From level 3 the relation survives modulo 30, so residues tell next to nothing.
    """
    while True:
        c, A = hyperplane(rng, length, n - 1, level.pick(4, 5, 7))
        row = _solution(rng, c.numerators, level.pick(4, 5, 7))
        terms = enumerate(map(mul, c.numerators, row))
        if slots := [k for k, t in terms if t and (level < 3 or t % 15 == 0)]:
            row[rng.choice(slots)] *= 1 if dependent else -1
            return Matrix.over(rng.shuffled([row, *A.numerators])).columns()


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
