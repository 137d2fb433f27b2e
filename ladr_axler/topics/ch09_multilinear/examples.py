"""A bilinear form that need not be symmetric, and a subspace in a prescribed position to it."""

from collections.abc import Iterator

from ...answers import MATRICES
from ...givens.properties import (
    Quantity,
    alternating,
    complements,
    dimension,
    inclusion,
    negative_index,
    positive_index,
    rank,
    restricted_rank,
    symmetric,
)
from ...givens.terms import V, flip, form, left, right, subspace
from ...planting.blocks import drawn, scalars, spanning, sparse
from ...planting.catalogues import Block, Catalogue
from ...planting.draws import Rng
from ...planting.examples import ladder
from ..examples import SUBSPACE, GiveAnExample

β, U = form("B"), subspace("U")


def _vocabulary() -> Iterator[Quantity]:
    LV, RV, LU, RU = left(β, V), right(β, V), left(β, U), right(β, U)
    forms = β, β + flip(β), β - flip(β)
    yield from map(rank, [*forms, β + 2 * flip(β), β - 2 * flip(β)])
    yield from (restricted_rank(X, U) for X in forms)
    yield from (restricted_rank(β, X) for X in (LU, RU))
    yield from (test(β, X) for test in (symmetric, alternating) for X in (U, LU, RU))
    yield from (index(β, X) for index in (positive_index, negative_index) for X in (V, U, LU, RU))
    yield from map(dimension, [U, LU, RU, LV & RV, LV + RV, LU & RU, LU + RU])
    for one, other, all_of_V in (LU, RU, LV), (RU, LU, RV):
        again = left if one is LU else right
        yield from map(dimension, [U & one, U + one, U & all_of_V, other & all_of_V])
        yield from map(dimension, [again(β, one), again(β, all_of_V), U & again(β, one)])
        yield from (inclusion(one, other), inclusion(one, U), complements(U, one))
    yield from (inclusion(U, LU), inclusion(LV, RV), inclusion(U, LU + RU))


def _form(rng: Rng, d: int) -> Block:
    B = sparse(rng, d, rng.integer(d - 1, d + 2), (1, 1, 1, -1, -1, 2))
    return B, spanning(rng, d, rng.integer(1, (d + 1) // 2))


FORMS = Catalogue(
    (β, U),
    list(_vocabulary()),
    [
        lambda _: scalars((0, 1, -1), (0, 1)),
        drawn(_form, {2: 100}),
        drawn(_form, {3: 150}),
        drawn(_form, {4: 150}),
        drawn(_form, {5: 100, 6: 100}),
    ],
)


class ExampleOfABilinearForm(GiveAnExample):
    """A bilinear form and a subspace, with listed ranks, signs and orthogonal spaces."""

    name, section, kind = "example_bilinear_form", "9A", MATRICES.named("B", "U")
    catalogues = (FORMS,)
    plans = ladder(
        FORMS,
        n=[3, 3, 4, 5, 5, 5, 5, 6, 6, 6],
        tier=[1, 1, 2, 2, 2, 2, 3, 3, 4, 4],
        properties=[3, 4, 5, 5, 6, 7, 9, 10, 11, 13],
    )

    def request(self) -> str:
        return (
            r"Give an example of a bilinear form $\beta$ on $V$ and a subspace $U$ of $V$ such that"
        )

    def conventions(self) -> str:
        listed = " ".join(p.sentence for p in self.properties)
        notation = {
            "L(": r"$L(X)$ is the set of $v \in V$ with $\beta(v, x) = 0$ for all $x \in X$.",
            "R(": r"$R(X)$ is the set of $v \in V$ with $\beta(x, v) = 0$ for all $x \in X$.",
            "^t": r"The form $\beta^t$ is defined by $\beta^t(u, v) = \beta(v, u)$.",
            "$q$": r"The quadratic form $q$ is defined by $q(v) = \beta(v, v)$.",
            "rank": "The rank of a form is that of its matrix in any basis.",
        }
        return (
            "".join(f"{meaning} " for sign, meaning in notation.items() if sign in listed)
            + r"Give $\beta$ as the matrix $B$ with $\beta(e_j, e_k)$ in row $j$ and column $k$, "
            f"for the standard basis, and $U$ as {SUBSPACE.format(n=self.n)}."
        )
