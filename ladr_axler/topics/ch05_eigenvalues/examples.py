"""Two operators tied by equations: in effect, a representation of a small group or algebra."""

from collections.abc import Iterator
from itertools import islice, permutations, repeat

from ...exact import Matrix, Polynomial, Vector, combination, null_space
from ...givens.properties import (
    Property,
    Quantity,
    diagonalizable,
    dimension,
    equation,
    minimal,
    nilpotent,
    no_eigenvalue,
    trace,
)
from ...givens.terms import ZERO, Example, I, Term, null, operator, ran
from ...planting.blocks import drawn, permutation, scalars
from ...planting.catalogues import Block, Catalogue, Tier
from ...planting.draws import Rng
from ...planting.examples import ladder
from ...planting.normal_forms import PrimaryForm
from ...planting.similarity import largest_entry
from ..examples import GiveTwoOperators

S, T, z = operator("S"), operator("T"), Polynomial([0, 1])

FACTORS = z, z, z, z, z - 1, z - 1, z + 1, z - 2, z**2 + 1, z**2 + z + 1, z**2 - z + 1
LINEAR_IN_T: list[tuple[Term, Term]] = [
    (S * T, -1 * (T * S)),
    (S * T, 2 * (T * S)),
    (S * T, T * S**2),
    (S * T - T * S, S),
    (S * T - T * S, T),
    (S * T - T * S, S**2),
    (S * T + T * S, I),
    (S * T + T * S, S),
    (S * T + T * S, T),
    (S * T * S, T),
    (S * T * S, S),
    (S * T * S, S * T + T * S),
    (S**2 * T + T * S**2, 2 * (S * T * S) - S),
    (S**2 * T + T * S**2, S * T * S),
    (S**2 * T - T * S**2, S),
]


def _vocabulary() -> Iterator[Quantity]:
    commutator = S * T - T * S
    yield from (equation(A**k, I) for A, k in [(S, 2), (S, 3), (T, 2), (T, 3), (T, 4)])
    yield from (equation(T**2, X) for X in (T, ZERO, S, S**2))
    yield from (equation(*sides) for sides in LINEAR_IN_T)
    yield from (equation(S * T, T * S), equation(S * T * S, T * S * T))
    yield from (equation((S * T) ** k, I) for k in range(3, 7))
    yield from (minimal(X) for X in (S, T, S * T))
    yield from map(trace, [S, T, S**2, T**2, S * T, S**2 * T, S * T**2, (S * T) ** 2])
    yield from (dimension(ran(X)) for X in (S, T, S**2, T**2, S * T, T * S, S + T, S - T))
    yield from (dimension(ran(X)) for X in (S**3, T**3, commutator, commutator**2))
    yield from (dimension(null(X - 1)) for X in (S, T, S * T))
    yield from (dimension(null(A) & null(B - 1)) for A, B in permutations([S, T]))
    yield from (dimension(null(S - λ) & null(T - μ)) for λ, μ in [(0, 0), (1, 1), (-1, 1)])
    yield from (no_eigenvalue(X, λ) for X in (T, S * T, S + T) for λ in (1, -1))
    yield from (diagonalizable(X) for X in (S, T, S * T, S + T))
    yield from (nilpotent(X) for X in (S, T, S * T, S + T, commutator))


def _ties_them(p: Property) -> bool:
    return p.value is True and p.quantity.measure == "equation" and len({*p.quantity.letters}) == 2


def _affine(term: Term, A: Matrix) -> tuple[Matrix, Matrix]:
    """With S = A, a term that is affine in T: its value at 0, and the matrix of its linear part."""
    d = A.order
    units = [Matrix.unflatten(e, d) for e in Matrix.identity(d * d).rows()]
    constant, *values = [Example(d, {"S": A, "T": X})[term] for X in [A * 0, *units]]
    return constant, Matrix.from_columns([(X - constant).flatten() for X in values])


def _solutions(rng: Rng, d: int) -> Iterator[Block]:
    """S from a few small polynomials, and small solutions T of an equation that is linear in T."""
    form, room = PrimaryForm(), d
    while room:
        q = rng.choice([q for q in FACTORS if q.degree <= room])
        k = max(rng.integer(1, room // q.degree) for _ in range(2))
        form, room = form + PrimaryForm(((q, k),)), room - k * q.degree
    A, (left, right) = form.matrix, rng.choice(LINEAR_IN_T)
    constant, system = _affine(left - right, A)
    try:
        particular = system.solve(-constant.flatten())
    except ArithmeticError:
        return
    free = [particular * 0, *null_space(system).basis]
    for _ in range(d):
        weights = [rng.choice((0, 0, 1, 1, -1)) for _ in free]
        B = Matrix.unflatten(particular + combination(weights, free), d)
        if B.denominator == 1 and largest_entry(B) <= 6 and A @ B != B @ A:
            yield A, B


def _of_order(rng: Rng, k: int, d: int) -> Matrix:
    """A permutation of d points whose kth power is the identity, with few fixed points."""
    points = rng.shuffled(range(d))
    cycles = [points[j : j + k] for j in range(0, d - k + 1, k)]
    images = {x: y for c in cycles[rng.chance(1, 4) :] for x, y in zip(c, c[1:] + c)}
    return permutation([images.get(x, x) for x in range(d)])


def _permutations(rng: Rng, d: int) -> Block:
    """Of orders 2 and 3 they also give a solution of STS = TST."""
    j, k = rng.choice([(2, 3), (2, 3), (2, 3), (2, 4), (3, 3), (3, 4)])
    A, B = _of_order(rng, j, d), _of_order(rng, k, d)
    return (B @ B @ A, A @ B @ B) if (j, k) == (2, 3) and rng.chance() else (A, B)


def _of_a_group(rng: Rng, d: int) -> Block:
    """Permutations of d + 1 points modulo their fixed vector, or 2-by-2 matrices on polynomials."""
    if rng.chance(1, 5):
        turn, up, down = (
            Matrix([[0, 1], [-1, 0]]),
            Matrix([[1, 1], [0, 1]]),
            Matrix([[1, 0], [-1, 1]]),
        )
        pairs = [(up, down), (turn, turn @ up), (turn, -turn @ up), (turn @ up, up @ turn)]
        A, B = [_on_forms(X, d) for X in rng.choice(pairs)]
    else:
        quotient = Matrix.from_columns([*Matrix.identity(d).columns(), Vector([-1] * d)])
        A, B = [(quotient @ X).submatrix(range(d), range(d)) for X in _permutations(rng, d + 1)]
    return rng.choice([(A, B), (A, B), (-A, B), (-A, -B)])


def _on_forms(X: Matrix, d: int) -> Matrix:
    """The substitution by X in the homogeneous polynomials of degree d − 1 in two variables."""
    p, q = map(Polynomial.from_coordinates, X.columns())
    return Matrix.from_columns([(p ** (d - 1 - k) * q**k).coordinates(d) for k in range(d)])


def _tier(counts: dict[int, int], groups: int) -> Tier:
    def tier(rng: Rng) -> Iterator[Block]:
        for d, count in counts.items():
            yield from islice((block for _ in repeat(d) for block in _solutions(rng, d)), count)
            yield from drawn(_of_a_group, {d: groups})(rng)

    return tier


REPRESENTATIONS = Catalogue(
    (S, T),
    list(_vocabulary()),
    [
        lambda _: scalars((0, 1, -1), (0, 1, -1)) + scalars((2,), (0,)),
        _tier({2: 150}, 20),
        drawn(_permutations, {3: 10, 4: 30, 5: 30, 6: 40}),
        _tier({3: 150}, 40),
        _tier({4: 120}, 60),
        _tier({5: 100}, 60),
    ],
    subject=_ties_them,
)


class ExampleOfAPair(GiveTwoOperators):
    """Two operators that satisfy listed equations, with listed traces and eigenvalues."""

    name, section = "example_pair", "5E"
    summands = "scalars, permutations, and a normal form $S$ with a $T$ that solves an equation"
    catalogues = (REPRESENTATIONS,)
    plans = ladder(
        REPRESENTATIONS,
        n=[3, 3, 4, 4, 5, 5, 5, 5, 6, 6],
        tier=[1, 1, 1, 3, 3, 3, 4, 4, 5, 5],
        properties=[3, 4, 5, 5, 5, 6, 7, 8, 8, 9],
    )
