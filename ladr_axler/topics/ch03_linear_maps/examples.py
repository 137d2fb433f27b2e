"""Operators with prescribed null spaces and ranges, and functionals that they pull back."""

from collections.abc import Iterator
from itertools import permutations, product

from ...answers import MATRICES
from ...exact import Matrix
from ...givens.properties import Quantity, complements, dimension, equation, inclusion, invariant
from ...givens.terms import (
    ZERO,
    annihilator,
    dual,
    functionals,
    image,
    null,
    operator,
    ran,
    subspace,
)
from ...planting.blocks import drawn, scalars, spanning, sparse
from ...planting.catalogues import Block, Catalogue
from ...planting.draws import Rng
from ...planting.examples import ladder
from ..examples import OPERATOR, SUBSPACE, GiveAnExample, GiveTwoOperators

S, T, U, Φ = operator("S"), operator("T"), subspace("U"), functionals("F")


def _about_a_pair() -> Iterator[Quantity]:
    both = list(permutations([S, T]))
    for A, B in both:
        yield from (equation(A * B, X) for X in (ZERO, A, B, A**2))
        yield from (equation(A**2, X) for X in (ZERO, A, B))
        yield from (equation(A * B * A, X) for X in (ZERO, A, B * A))
    yield from (equation(S**2, T**2), equation(S * T * S, T * S * T), equation(S * T, T * S))
    for A, B in both:
        yield dimension(null(A))
        words = A**2, A**3, A * B, A * B * A, A**2 * B, A * B**2, (A * B) ** 2, A**2 - B
        yield from (dimension(ran(X)) for X in words)
    for X in S + T, S - T, S * T - T * S, S * T + T * S, (S + T) ** 2, S**2 + T**2:
        yield dimension(ran(X))
    yield from (dimension(null(S) & null(T)), dimension(ran(S) + ran(T)))
    yield from (dimension(ran(S) & ran(T)), dimension(null(S) + null(T)))
    yield from (dimension(ran(S * T) + ran(T * S)), dimension(null(S * T) & null(T * S)))
    for A, B in both:
        yield from (dimension(null(A) & ran(B)), dimension(null(A) + ran(A)))
        yield dimension(image(A, null(B)))
        yield from (inclusion(ran(A), ran(B)), inclusion(null(A), null(B)))
        yield from (inclusion(null(A), ran(B)), complements(null(A), ran(B)))
        yield from (invariant(null(A), B), invariant(ran(A), B))


def _pair(rng: Rng, d: int) -> Block:
    return [sparse(rng, d, rng.integer(d - 1, d)) for _ in "ST"]


def _in_a_plane(rng: Rng) -> Iterator[Block]:
    """The pairs that send each basis vector to 0 or to a basis vector, and no two to the same."""
    rows = [(0, 0), (1, 0), (0, 1)]
    maps = [Matrix([u, v]) for u, v in product(rows, rows) if u != v or not any(u)]
    return ([A, B] for A, B in product(maps, maps) if not (A + B).is_diagonal())


PAIRS = Catalogue(
    (S, T),
    list(_about_a_pair()),
    [
        lambda _: scalars((0, 1, -1), (0, 1, -1)) + scalars((2,), (0, 1)) + scalars((0, 1), (2,)),
        _in_a_plane,
        drawn(_pair, {3: 150}),
        drawn(_pair, {4: 150}),
        drawn(_pair, {5: 60, 6: 120}),
    ],
)


class ExampleOfNullSpacesAndRanges(GiveTwoOperators):
    """Two operators whose products have null spaces and ranges with listed properties."""

    name, section = "example_null_spaces_and_ranges", "3B"
    catalogues = (PAIRS,)
    plans = ladder(
        PAIRS,
        n=[3, 3, 4, 4, 4, 5, 5, 5, 6, 6],
        tier=[1, 1, 1, 2, 2, 2, 3, 3, 4, 4],
        properties=[3, 4, 5, 5, 6, 6, 8, 10, 11, 13],
    )


def _about_functionals() -> Iterator[Quantity]:
    D, U0 = dual(T), annihilator(U)
    pulled, twice, moved = image(D, Φ), image(dual(T**2), Φ), annihilator(image(T, U))
    yield from (equation(T**2, T), equation(T**2, ZERO), equation(T**3, T), equation(T**3, ZERO))
    yield from map(dimension, [U, Φ, null(T), ran(D), ran(T**2), ran(T**3), null(D - 1)])
    yield from map(dimension, [U & null(T), U + ran(T), U + image(T, U), U & image(T, U)])
    yield from map(dimension, [pulled, twice, moved, Φ + pulled + twice, pulled & twice])
    for X in Φ, pulled:
        yield from (dimension(X & Y) for Y in (U0, moved, null(D), annihilator(null(T**2))))
        yield from (dimension(X + Y) for Y in (U0, image(D, U0)))
    yield from map(dimension, [Φ & pulled, Φ + ran(D), twice & U0, (Φ + pulled) & U0])
    yield from map(dimension, [Φ & (U0 + null(D)), Φ & (U0 + pulled), image(D, Φ & U0)])
    yield from (invariant(U, T), invariant(Φ, D), invariant(Φ + U0, D), invariant(Φ & U0, D))
    yield from (inclusion(Φ, X) for X in (U0, ran(D), moved, U0 + pulled))
    yield from (inclusion(X, Φ) for X in (U0, null(D), twice))
    yield from (inclusion(pulled, U0), complements(U, null(T)), complements(U, ran(T)))


def _with_functionals(rng: Rng, d: int) -> Block:
    subspace, functionals = [spanning(rng, d, rng.integer(1, (d + 1) // 2)) for _ in "UF"]
    return sparse(rng, d, rng.integer(d - 1, d + 1)), subspace, functionals.transpose()


FUNCTIONALS = Catalogue(
    (T, U, Φ),
    list(_about_functionals()),
    [
        lambda _: scalars((0, 1, -1, 2), (0, 1), (0, 1)),
        drawn(_with_functionals, {2: 100}),
        drawn(_with_functionals, {3: 150}),
        drawn(_with_functionals, {4: 150}),
        drawn(_with_functionals, {5: 100, 6: 60}),
    ],
)


class ExampleOfFunctionals(GiveAnExample):
    """An operator, a subspace and functionals, with listed properties of duals and annihilators."""

    name, section, kind = "example_functionals", "3F", MATRICES.named("T", "U", "F")
    catalogues = (FUNCTIONALS,)
    plans = ladder(
        FUNCTIONALS,
        n=[3, 3, 4, 4, 4, 5, 5, 5, 5, 6],
        tier=[0, 1, 1, 2, 2, 2, 3, 3, 4, 4],
        properties=[3, 4, 5, 5, 6, 6, 8, 10, 11, 13],
    )

    def request(self) -> str:
        return (
            "Give an example of an operator $T$ on $V$, a subspace $U$ of $V$, and a list of "
            r"linear functionals on $V$ with span $\Phi \subseteq V'$, such that"
        )

    def conventions(self) -> str:
        return (
            r"A prime marks the dual space or the dual map, so $T'(\varphi) = \varphi \circ T$, "
            rf"and $X^0$ is the annihilator of $X$. Give $T$ as {OPERATOR}, and $U$ as "
            f"{SUBSPACE.format(n=self.n)}. Give the functionals as the rows of a matrix $F$, each "
            "row holding the values of one functional on the standard basis (any number of rows)."
        )
