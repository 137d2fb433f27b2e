"""An inner product for which a given operator is self-adjoint, and an operator to go with it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import gcd
from typing import Any, Self

from ...answers import MATRICES, latex
from ...exact import Matrix, characteristic_polynomial, null_space
from ...givens.given import Datum
from ...givens.properties import (
    OF_THE_ADJOINT,
    Property,
    Quantity,
    dimension,
    equation,
    invariant,
    is_positive_definite,
    isometry,
    minimal,
    nilpotent,
    normal,
    positive,
    self_adjoint,
    trace,
)
from ...givens.terms import ZERO, Example, form, null, operator, ran, star
from ...planting.blocks import drawn, scalars, shift, sparse
from ...planting.catalogues import Block, Catalogue
from ...planting.census import Census
from ...planting.draws import Level, Rng
from ...planting.examples import Plan, ladder
from ...theory.conditions import Conditions
from ...working import rows, spectra
from ...working.notation import transpose
from ...working.properties import Check
from ...working.steps import Work
from ..examples import OPERATOR, GiveAnExample

A, G, T = operator("A"), form("G"), operator("T")
SPECTRUM = (-1, 0, 1, 2)


def _vocabulary() -> Iterator[Quantity]:
    R = star(T)
    yield from (equation(A * T - T * A, X) for X in (T, ZERO, 2 * T))
    yield from (equation(A * T, -1 * (T * A)), equation(A * T * A, ZERO), equation(T**2, A))
    yield from (equation(A * X, X * A) for X in (R * T, T * R, T**2))
    yield from (equation(T * R * T, T), equation(T**2, ZERO), nilpotent(T), nilpotent(A * T))
    for X in T, A * T, T + A, T**2:
        yield from (self_adjoint(X), normal(X))
    yield from (isometry(T), positive(T + R), positive(T + R + A), positive(R * T - A))
    yield minimal(T)
    yield from map(trace, [T, T**2, A * T, R * T])
    yield from (dimension(null(X)) for X in (R * T - 1, R * T - 2, T * R - A, A * T - R * A))
    yield from (dimension(ran(A * X - X * A)) for X in (R * T, T * R, T + R))
    yield from (dimension(ran(X)) for X in (T * A * R, T * A * T, A * T * A, T**2 - R**2))
    yield from (dimension(ran(X)) for X in (T, T**2, A * T, T * A, T - R, T + R, R * A * T))
    yield from (dimension(ran(X)) for X in (A * T - T * A, R * T - T * R, R * T - A, T + A))
    yield from map(dimension, [null(T) & null(R), null(T) & null(A - 1), ran(T) + ran(A)])
    yield from (invariant(null(T), A), invariant(ran(T), A), invariant(null(A), T))


def _weighted(rng: Rng, d: int) -> Block:
    """In an orthogonal basis of eigenvectors of A, both T and T* have integer entries."""
    g = [rng.choice((1, 1, 1, 2, 2, 3)) for _ in range(d)]
    pattern = sparse(rng, d, rng.integer(d - 1, min(d + 1, 4))).numerators
    rows = [[a * g[k] // gcd(g[j], g[k]) for k, a in enumerate(r)] for j, r in enumerate(pattern)]
    spectrum = [rng.choice(SPECTRUM) for _ in range(d)]
    return Matrix.diagonal(spectrum), Matrix.diagonal(g), Matrix(rows)


MULTIPLICITIES = [dimension(null(A - λ)) for λ in SPECTRUM]
TRIPLES = Catalogue(
    (A, G, T),
    list(_vocabulary()),
    [
        lambda _: scalars(SPECTRUM, (1,), (0, 1, -1, 2)),
        drawn(_weighted, {2: 70}),
        drawn(_weighted, {3: 200}),
        drawn(_weighted, {4: 150, 5: 150}),
    ],
    subject=lambda p: "^*" in p.sentence or p.quantity.measure in OF_THE_ADJOINT,
    given=MULTIPLICITIES,
)


class ExampleOfAnInnerProduct(GiveAnExample):
    """An inner product that makes an operator self-adjoint, and a second with listed properties."""

    name, section, kind = "example_inner_product", "6A", MATRICES.named("G", "T")
    theorem = "An operator is self-adjoint just if it has an orthogonal basis of eigenvectors."
    premises = (Property(self_adjoint(A), True),)
    summands = "diagonal matrices $A$ and $G$, and a $T$ with few nonzero entries"
    catalogues = (TRIPLES,)
    plans = ladder(
        TRIPLES,
        n=[2, 3, 3, 3, 4, 4, 4, 4, 5, 5],
        tier=[1, 0, 1, 1, 1, 2, 2, 2, 3, 3],
        properties=[2, 2, 3, 4, 4, 5, 7, 8, 9, 11],
    )

    A: Matrix

    @classmethod
    def posed(cls, rng: Rng, plan: Plan, properties: tuple[Property, ...], hidden: Example) -> Self:
        # Triangular and sparse, so that its eigenvectors cost little.
        sheared = rng.sample(range(plan.n - 1), min(plan.n - 1, 2))
        steps = Matrix.diagonal([rng.nonzero(2) * (k in sheared) for k in range(plan.n)])
        steps @= shift(plan.n)
        P, D = steps.minus(-1), Matrix.diagonal(rng.shuffled([*hidden[A].main_diagonal()]))
        return cls(plan.n, (G, T), properties, P.solve(D @ P))

    @classmethod
    def plant_if(
        cls, wanted: Callable[[Self], bool], rng: Rng, level: Level
    ) -> tuple[Self, Any] | None:
        return super().plant_if(lambda p: not p.A.is_symmetric() and wanted(p), rng, level)

    def guesses(self, answer: Any) -> Sequence[Example]:
        """Of the stock matrices only I is an inner product's, and A is not symmetric."""
        return ()

    def needed_parts(self) -> list[str]:
        return ["T"]

    def request(self) -> str:
        return (
            "Let $A$ be the operator on $V$ whose matrix in the standard basis, acting on columns, "
            f"is {latex.display(latex.matrix(self.A))} Give an example of an inner product on $V$ "
            "for which $A$ is self-adjoint, and of an operator $T$ on $V$, such that"
        )

    def conventions(self) -> str:
        return (
            r"Adjoints are for your inner product: $\langle Xu, v \rangle = \langle u, X^*v "
            r"\rangle$. Give the inner product as the matrix $G$ of the numbers $\langle e_j, e_k "
            rf"\rangle$, for the standard basis, and $T$ as {OPERATOR}."
        )

    def example(self, parts: Sequence[Matrix]) -> Example:
        return Example(self.n, {"A": self.A, **super().example(parts).parts})

    def setting(self, example: Example) -> Conditions:
        yield "G is symmetric and positive definite", is_positive_definite(example.gram)
        yield from super().setting(example)

    def work(self, w: Work) -> Any:
        w.say("$A$ is self-adjoint just if some orthogonal basis consists of its eigenvectors.")
        w.say("Let $M$ be its given matrix:")
        spectra.eigenspaces(w, M := w.let("M", self.A))
        w.say("\nWork in a basis of these eigenvectors, and change basis at the end.")
        check = Check(w, self.chosen(w), "v")
        w.say("In that basis, suitably ordered,")
        check[A]
        example = self.verified(w, check)
        w.say("\n$G$ is diagonal with positive entries, so it gives an inner product.")
        w.say("Put the eigenvectors, in that order, in the columns of")
        P = w.let("P", self.eigenvectors(example))
        w.equate(M * P, P * check[A])
        Q = w.name("P^{-1}", rows.inverse(w, P, brief=True))
        w.say("In the standard basis, the inner product and the operator have the matrices")
        moved = transpose(Q) * check[G] * Q, P * check[T] * Q
        return tuple([w.compute(x, x.value) for x in moved])

    def eigenvectors(self, example: Example) -> Matrix:
        """The example's A is diagonal. These columns carry it to the given one."""
        unused = {λ: list(null_space(self.A.minus(λ)).basis) for λ in SPECTRUM}
        return Matrix.from_columns([unused[int(λ)].pop() for λ in example[A].main_diagonal()])

    def answer(self, example: Example) -> Any:
        P = self.eigenvectors(example)
        Q = P.inverse()
        return Q.transpose() @ example.gram @ Q, P @ example[T] @ Q

    def rivals(self, census: Census) -> int:
        sums = census.everything
        for quantity in MULTIPLICITIES:
            sums &= census.having(quantity, quantity.of(self.example(())))
        return sums

    def data(self) -> Iterable[Datum]:
        return [*super().data(), characteristic_polynomial(self.A)]
