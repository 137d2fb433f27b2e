"""An operator with a prescribed relation to its adjoint."""

from collections.abc import Iterator

from ...answers import MATRIX
from ...exact import Matrix
from ...givens.properties import (
    OF_THE_ADJOINT,
    Quantity,
    diagonalizable,
    dimension,
    equation,
    inclusion,
    isometry,
    minimal,
    nilpotent,
    normal,
    positive,
    self_adjoint,
    trace,
)
from ...givens.terms import ZERO, I, null, operator, ran, star
from ...planting.blocks import drawn, permutation, scalars, shift, sparse
from ...planting.catalogues import Block, Catalogue
from ...planting.draws import Rng
from ...planting.examples import ladder
from ..examples import OPERATOR, GiveAnExample

T = operator("T")


def _vocabulary() -> Iterator[Quantity]:
    R = star(T)
    P, Q = R * T, T * R
    yield from (equation(T**j, X) for j, X in [(2, T), (3, T), (3, ZERO), (3, T**2), (4, T**2)])
    yield from (equation(Q * T, T), equation(Q * T, 2 * T), equation(T**2 * R, R * T**2))
    yield from (equation(T * R**2 * T, R * T**2 * R), equation(R * T**2, Q * T))
    yield from (test(T**k) for test in (normal, self_adjoint) for k in range(1, 5))
    yield from (normal(T**2 - T), normal(T**2 + T), normal(R * T**2))
    yield from (isometry(X) for X in (T, T**2, T**3, T**4, T - 1, T + R, T - R))
    yield from (positive(X) for X in (T + R, T**2, T**3, T**4, P - 1, 2 * I - P, T + R + 2))
    yield from (diagonalizable(T), nilpotent(T))
    yield minimal(T)
    yield from map(trace, [T, T**2, P])
    yield from (dimension(null(X)) for X in (R**2 * T**2 - 1, P + Q - 1, P + Q - 2, T + R - 1))
    yield from (
        dimension(ran(X)) for X in (R * T**2 * R - T * R**2 * T, T**3 - R**3, T**2 + R**2, T**3)
    )
    yield from (dimension(ran(X)) for X in (T**2 * R - R * T**2, R**2 * T**2 - P, R * T**2 - Q * T))
    yield from (dimension(null(X) & ran(T)) for X in (T, R**2, P - 1))
    yield from (dimension(null(X)) for X in (T, T**2, T - 1, T + 1, P - 1, P - 2))
    yield from (dimension(ran(X)) for X in (T - R, T + R, P - Q, T**2 - R**2, T**2 - R, Q * T - T))
    yield from map(dimension, [null(T) & null(R), ran(T) & ran(R), null(T - 1) & null(R - 1)])
    yield from (inclusion(null(T), null(R)), inclusion(null(R), ran(R)))


def _operator(rng: Rng, d: int) -> Block:
    return [
        sparse(rng, d, rng.integer(d - 1, min(d + 1 + (d < 4), d * d)), (1, 1, 1, 1, -1, -1, 2))
    ]


def _normal(_: Rng) -> list[Block]:
    """With the cycles, whose sums are the permutation matrices, and the larger Jordan blocks."""
    turns = [Matrix([[a, -b], [b, a]]) for a in (0, 1, -1) for b in (1, 2)]
    cycles = [permutation([*range(1, d), 0]) for d in range(3, 7)]
    blocks = [shift(d).minus(λ) for d in range(4, 7) for λ in (-1, 0, 1)]
    return [*scalars(range(-2, 3)), *[[A] for A in turns + cycles + blocks]]


OPERATORS = Catalogue(
    (T,),
    list(_vocabulary()),
    [
        _normal,
        drawn(_operator, {2: 100}),
        drawn(_operator, {3: 150}),
        drawn(_operator, {4: 150}),
        drawn(_operator, {5: 150, 6: 100}),
    ],
    subject=lambda p: (
        p.value is True and (p.quantity.measure in OF_THE_ADJOINT or "^*" in p.sentence)
    ),
)


class ExampleWithAnAdjoint(GiveAnExample):
    """An operator of which listed expressions are normal, positive or isometries, or are not."""

    name, section, kind = "example_adjoint", "7D", MATRIX
    catalogues = (OPERATORS,)
    plans = ladder(
        OPERATORS,
        n=[3, 4, 5, 5, 5, 5, 5, 5, 6, 6],
        tier=[1, 1, 1, 2, 2, 2, 3, 3, 4, 4],
        properties=[3, 3, 4, 4, 5, 6, 7, 8, 9, 11],
    )

    def request(self) -> str:
        return (
            "With the Euclidean inner product, give an example of an operator $T$ on $V$ such that"
        )

    def conventions(self) -> str:
        return f"Give $T$ as {OPERATOR}."
