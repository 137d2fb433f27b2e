"""Three or four subspaces in a prescribed position."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from ...answers import MATRICES, latex
from ...exact import Matrix
from ...givens.properties import Quantity, complements, dimension, direct_sum, inclusion
from ...givens.terms import Term, subspace
from ...planting.blocks import drawn, scalars, spanning
from ...planting.catalogues import Block, Catalogue, Tier
from ...planting.draws import Rng
from ...planting.examples import ladder
from ..examples import SUBSPACE, GiveAnExample


def _vocabulary(U: Sequence[Term]) -> Iterator[Quantity]:
    pairs, triples = list(combinations(U, 2)), list(combinations(U, 3))
    apart = [(A, B, C) for A in U for B, C in pairs if A not in (B, C)]
    yield from map(dimension, U)
    yield from (dimension(X) for A, B in pairs for X in (A + B, A & B))
    yield from (dimension(A + B + C) for A, B, C in triples)
    yield from (dimension(X) for A, B, C in apart for X in (A & (B + C), A + (B & C)))
    yield from (complements(A, B) for A, B in pairs)
    yield from (direct_sum(*triple) for triple in triples)
    if len(U) == 3:
        yield from (inclusion(A, B) for A, B in permutations(U, 2))
        yield from (inclusion(*X) for A, B, C in apart for X in ((A, B + C), (B & C, A)))
        return
    splits = [(A, B, C, D) for (A, B), (C, D) in permutations(pairs, 2) if len({A, B, C, D}) == 4]
    for A, B, C, D in splits:
        yield dimension((A + B) & (C + D) if A is U[0] else (A & B) + (C & D))
        yield dimension((A & (C + D)) + (B & (C + D)))
        yield dimension((A + (C & D)) & (B + (C & D)))
        yield inclusion(A & B, C + D)
    for A, B, C, D in permutations(U):
        if U.index(C) < U.index(D):
            yield dimension(A & (B + (C & D)) if U.index(A) < U.index(B) else A + (B & (C + D)))


def _in_a_plane(count: int) -> list[Block]:
    """At least three different lines. A fourth subspace may be anything."""
    lines = [Matrix([[x], [y]]) for x, y in [(1, 0), (0, 1), (1, 1), (1, -1)]]
    if count == 3:
        return [lines[:3]]
    fourth = [*lines, Matrix.zero(2, 1), Matrix.identity(2)]
    return [[*lines[:k], X, *lines[k:3]] for k in range(4) for X in fourth]


def _four(rng: Rng, d: int) -> Block:
    """Two complements and two graphs: indecomposable quadruples are nearly all of this form."""
    a, I = (d + rng.integer(0, 1)) // 2, Matrix.identity(d).columns()
    first, second = I[:a], I[a:]
    graphs = []
    for step in 0, 1:
        source, target = rng.shuffled([first, second])
        turn = step * (1 if len(source) <= len(target) else -1)
        graph = [
            v + target[k + turn] if 0 <= k + turn < len(target) else v for k, v in enumerate(source)
        ]
        graphs.append(graph)
    parts = [Matrix.from_columns(vectors) for vectors in (first, second, *graphs)]
    if rng.chance(1, 3):
        parts[-1] = spanning(rng, d, (d + rng.integer(0, 1)) // 2)
    return rng.shuffled(parts)


def _catalogue(count: int) -> Catalogue:
    U = tuple(map(subspace, latex.names("U", count)))
    tiers: list[Tier] = [
        lambda _: scalars(*[(0, 1)] * count),
        lambda _: _in_a_plane(count),
    ]
    if count == 4:  # Any three subspaces are a direct sum of those in lines and planes.
        tiers.append(drawn(_four, {3: 120}))
    return Catalogue(U, list(_vocabulary(U)), tiers)


THREE, FOUR = _catalogue(3), _catalogue(4)


class ExampleOfSubspaces(GiveAnExample):
    """Three or four subspaces whose sums and intersections have listed properties."""

    name, section, kind = "example_subspaces", "2C", MATRICES
    theorem = "The lattice of subspaces is not distributive, so no one basis suits them all."
    summands = "lines, then different lines in a plane, then graphs between two complements"
    catalogues = (THREE, FOUR)
    plans = (
        *ladder(THREE, n=[3, 4, 6], tier=[0, 0, 1], properties=[3, 4, 6]),
        *ladder(
            FOUR,
            n=[4, 5, 5, 5, 6, 6, 6],
            tier=[1, 1, 2, 2, 2, 2, 2],
            properties=[6, 7, 7, 9, 10, 11, 13],
        ),
    )

    def request(self) -> str:
        return f"Give an example of subspaces {latex.inline(self.names)} of $V$ such that"

    def conventions(self) -> str:
        return f"Give the subspaces in order, each as {SUBSPACE.format(n=self.n)}."
