"""3B and 3D: maps that are known only by dimensions, and spaces of maps cut out by conditions."""

from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property, reduce
from itertools import combinations, product
from operator import and_, or_
from typing import Self

from ...answers import RATIONAL, latex
from ...exact import Matrix, Vector, span
from ...givens.configurations import PathOfMaps, Piece, Quantity, Subspaces, Term, row
from ...planting.draws import Level, Rng
from ...planting.pieces import draw_counts, measured
from ..base import mistake
from ..structure import Extremes, Structural


class RankExtremes(Extremes):
    """The least and greatest dimension of a null space or range of a product, given others."""

    name, section = "rank_extremes", "3B"
    theorem = "The fundamental theorem of linear maps, applied to restrictions."
    levels = (
        (PathOfMaps(2), 1, 1),
        (PathOfMaps(3), 1, 1),
        (PathOfMaps(3), 2, 2),
        (PathOfMaps(3), 3, 2),
        (PathOfMaps(3), 4, 3),
        (PathOfMaps(4), 3, 3),
        (PathOfMaps(4), 4, 3),
        (PathOfMaps(4), 5, 4),
        (PathOfMaps(5), 5, 4),
        (PathOfMaps(5), 6, 4),
    )


Sides = tuple[tuple[int, int], ...]
"""For each condition, its source within one piece and its target within another."""

LINES = {1: Vector([1, 0]), 2: Vector([0, 1]), 4: Vector([1, 1])}


def lines_of(subspace: int) -> list[int]:
    return [line for line in LINES if line & subspace]


def maps_by_images(source: int, target: int, sides: Sides) -> int:
    """A map of a plane is a choice of images for three vectors whose sum is 0."""
    images = [reduce(and_, [B for A, B in sides if A & line], target) for line in lines_of(source)]
    dimensions = [min(B.bit_count(), 2) for B in [*images, reduce(or_, images)]]
    return dimensions[0] if source == 1 else sum(dimensions[:-1]) - dimensions[-1]


@cache
def maps_by_equations(source: int, target: int, sides: Sides) -> int:
    """The nullity of the equations on a 2-by-2 matrix. A line is the first axis of the plane."""
    stated = [*sides, (7, target), *[(2, 0)] * (source == 1)]
    equations = [
        Matrix.outer(φ, LINES[line]).flatten()
        for A, B in stated
        for line in lines_of(A)
        for φ in span([LINES[b] for b in lines_of(B)], 2).annihilator().basis
    ]
    return 4 - span(equations, 4).dim


@cache
def determining(C: Subspaces) -> list[Quantity]:
    """Dimensions that determine how many there are of each piece."""
    terms = [pair for pair in C.pairs() if pair[0] == "&"]
    if C.free == 2:
        U, W, X = C.atoms()
        terms += [("&", ("&", U, W), X), ("+", ("+", U, W), X)]
    return [*C.basics(), *[("dim", term) for term in terms]]


class ConstrainedMaps(Structural[Fraction]):
    """The dimension of the space of operators that map given subspaces into given subspaces."""

    name, section, kind = "constrained_maps", "3D", RATIONAL
    theorem = "Three subspaces need not be spanned by parts of one basis."
    split_by = ("dimensions",)

    subspaces: Subspaces
    dimensions: tuple[int, ...]
    inclusions: tuple[tuple[Term, Term], ...]

    @classmethod
    def draw(cls, rng: Rng, level: Level) -> Self | None:
        C = Subspaces(1, 1 if level <= 4 else 2)
        counts = draw_counts(rng, C, level.pick(4, 4, 4, 4, 3, 4, 4, 5, 5, 6))
        counts = [(n + 1) // 2 for n in counts]
        if C.free == 2:
            # The last piece is the plane.
            counts[-1] = rng.integer(2, 7)
        atoms, pairs = C.atoms(), C.pairs()
        count = level.pick(1, 2, 2, 3, 3, 3, 3, 4, 4, 4)
        sources = rng.shuffled(atoms)[:count] if level > 1 else []
        sources += rng.sample(pairs, count - len(sources))
        targets = [rng.choice(atoms + pairs if level > 2 else atoms) for _ in sources]
        if level >= 5:
            # All three lines of the plane matter only if all three subspaces are targets.
            kept = 3 if level < 7 or rng.chance() else 2
            targets[:kept] = rng.sample(atoms, kept)
        dimensions = tuple(measured(C, q, counts) for q in determining(C))
        return cls(C, dimensions, tuple(zip(sources, targets)))

    @cached_property
    def counts(self) -> list[tuple[Piece, int]]:
        C = self.subspaces
        counts = Matrix.over([row(C, q) for q in determining(C)]).solve(Vector(self.dimensions))
        return [(piece, n) for piece, n in zip(C.pieces(), counts.numerators) if n]

    def between_pieces(self) -> list[tuple[int, tuple[int, int, Sides]]]:
        within = {
            p: [[self.subspaces.subspace(U, p) for U in side] for side in zip(*self.inclusions)]
            for p, _ in self.counts
        }
        return [
            (m * n, (p[0], q[0], tuple(zip(within[p][0], within[q][1]))))
            for (p, m), (q, n) in product(self.counts, repeat=2)
        ]

    def solve(self) -> Fraction:
        return Fraction(sum(n * maps_by_images(*pair) for n, pair in self.between_pieces()))

    def certify(self, level: Level) -> Fraction | None:
        dimension = sum(n * maps_by_equations(*pair) for n, pair in self.between_pieces())
        fewer = combinations(self.inclusions, len(self.inclusions) - 1) if level > 1 else ()
        if any(replace(self, inclusions=rest).solve() == dimension for rest in fewer):
            return None
        interacting = level == 1 or dimension != self.with_independent_conditions()
        return (
            Fraction(dimension) if interacting and 0 < dimension < self.dimensions[0] ** 2 else None
        )

    def depth(self) -> int:
        return len(self.subspaces.atoms()) + len(self.inclusions)

    def question(self) -> str:
        C = self.subspaces
        facts = [f"{C.write(q)} = {n}" for q, n in zip(determining(C), self.dimensions)]
        lines = [r", \quad ".join(part) for part in (facts[:4], facts[4:7], facts[7:]) if part]
        inclusions = [
            rf"T({C.write_subspace(A)}) \subseteq {C.write_subspace(B)}" for A, B in self.inclusions
        ]
        return (
            f"{C.define()} Suppose that {latex.display(*lines)} Find the dimension of the space of "
            f"all operators $T$ on $V$ such that {latex.inline(inclusions)}."
        )

    def _dim(self, U: Term) -> int:
        return sum(n * self.subspaces.measure(("dim", U), piece) for piece, n in self.counts)

    def with_independent_conditions(self) -> int:
        n = self.dimensions[0]
        return n * n - sum(self._dim(A) * (n - self._dim(B)) for A, B in self.inclusions)

    @mistake
    def conditions_counted_as_independent(self) -> Fraction | None:
        return Fraction(self.with_independent_conditions()) if len(self.inclusions) > 1 else None

    @mistake
    def only_the_maps_between_the_subspaces(self) -> Fraction:
        return Fraction(sum(self._dim(A) * self._dim(B) for A, B in self.inclusions))
