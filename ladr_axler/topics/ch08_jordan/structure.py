"""8A and 8C: Jordan forms and nullities of operators that are known by invariants."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from typing import Literal, Self

from ...answers import MULTISET, VECTORS, Vectors
from ...exact import Multiset, Polynomial, Vector
from ...givens import constructions as made
from ...givens.chains import Chain, Steps, by_theorem, depth_of, narrated
from ...givens.known_operators import JordanType, block_counts
from ...givens.map_configurations import CycleOfMaps
from ...planting import chains
from ...planting.chains import draw_blocks, draw_steps, planned
from ...planting.draws import Level, Rng
from ...planting.nullities import along, block_sizes
from ...theory.conditions import Conditions
from ...theory.jordan_types import Blocks, dimension
from ...working.blocks import followed
from ...working.steps import Work
from ...working.undoing import undone
from ..base import Witness, mistake
from ..structure import (
    Extremes,
    Structural,
    as_if_forms_had_no_symmetry,
    as_if_polynomials_kept_blocks,
    as_if_two_blocks_made_one,
)


class NullityExtremes(Extremes):
    """The least and greatest dimension of a null space or range of a power, given others."""

    name, section = "nullity_extremes", "8A"
    theorem = "The null spaces of powers grow by less and less, and those of ST and TS interlace."
    levels = (
        (CycleOfMaps(1, 3), 1, 1),
        (CycleOfMaps(1, 4), 1, 1),
        (CycleOfMaps(1, 5), 2, 2),
        (CycleOfMaps(1, 6), 2, 2),
        (CycleOfMaps(1, 7), 3, 2),
        (CycleOfMaps(2, 2), 2, 2),
        (CycleOfMaps(2, 2), 3, 3),
        (CycleOfMaps(2, 3), 3, 3),
        (CycleOfMaps(2, 3), 4, 4),
        (CycleOfMaps(2, 4), 5, 4),
    )


def tally(counts: Iterable[tuple[int, int]]) -> Vectors:
    return tuple(map(Vector, sorted(counts, reverse=True)))


class DerivedJordanBlocks(Structural[Vectors]):
    """The Jordan blocks of an operator made from one whose blocks are known."""

    name, section, kind = "derived_jordan_blocks", "8C", VECTORS
    theorem = "What each construction does to a block, above all where it degenerates."
    split_by = ("T",)

    T: Chain
    eigenvalue: int

    @classmethod
    def draw(cls, rng: Rng, level: Level) -> Self | None:
        plan = level.pick(
            *("cut", "keep split", "cut pair", "pair split", "keep pair cut"),
            *("cut rare cut", "rare cut pair", "binomial", "keep binomial", "rare binomial"),
        )
        spectrum = rng.distinct(rng.integer(1, 2), 3 if level < 6 else 2) if level < 8 else [0]
        size, count = (9, 4) if level < 3 else (9, 2) if level < 8 else (14, 2)
        T = draw_blocks(rng, spectrum, 3 if level < 3 else 2, size, count)
        if not (steps := draw_steps(rng, T, planned(plan), 9)):
            return None
        told: Literal["nullities", "blocks"] = (
            "nullities" if rng.chance(1 < level < 8, 4) else "blocks"
        )
        chain = Chain(JordanType.of(T, told), steps)
        ((λ, sizes),) = Counter(λ for λ, _ in chain.blocks).most_common(1)
        return cls(chain, λ) if (2 if level < 8 else 4) <= sizes <= 6 else None

    def sizes(self, T: Blocks | None) -> Vectors | None:
        return tally((m, n) for (λ, m), n in (T or {}).items() if λ == self.eigenvalue) or None

    def solve(self) -> Vectors:
        return self.sizes(self.T.blocks) or ()

    def work(self, w: Work) -> Vectors:
        T = followed(w, self.T, self.eigenvalue)
        w.say("Each term of this sum gives a size and the number of blocks of that size.")
        return self.sizes(T) or ()

    def conditions(self, answer: Vectors) -> Conditions:
        same = Counter(answer) == Counter(self.solution)
        yield "the list has the pairs that are asked for, once each and in any order", same

    def certify(self, level: Level) -> Vectors:
        return tally(block_sizes(along(self.T.steps, self.T.start.blocks)[self.eigenvalue]).items())

    def depth(self) -> int:
        return depth_of(self.T.steps)

    def question(self) -> str:
        return (
            f"{self.T.define()} Find the blocks with eigenvalue ${self.eigenvalue}$ in the Jordan "
            f"form of ${self.T.last.T}$. For each size that occurs, give one pair (size, number of "
            "blocks of that size)."
        )

    @mistake
    def blocks_kept_by_a_polynomial(self) -> Vectors | None:
        return self.sizes(as_if_polynomials_kept_blocks(self.T))

    @mistake
    def one_block_from_each_pair(self) -> Vectors | None:
        return self.sizes(as_if_two_blocks_made_one(self.T))

    @mistake
    def all_forms_whatever_their_symmetry(self) -> Vectors | None:
        return self.sizes(as_if_forms_had_no_symmetry(self.T))


def _square(rng: Rng, N: Blocks) -> made.Construction:
    return made.PolynomialOf(Polynomial.monomial(rng.integer(2, 3)))


def _lower(rng: Rng, N: Blocks) -> made.Construction:
    by_quotient = rng.chance()
    return made.Part("null" if by_quotient else "range", by_quotient, 0, rng.integer(1, 3))


def _commutator(rng: Rng, N: Blocks) -> made.Construction:
    other = JordanType.of({(0, rng.integer(2, 4)): 1}) if rng.chance() else None
    return made.Product(other, (0, 1, -1), "maps")


def _forms(rng: Rng, N: Blocks) -> made.Construction:
    return made.OnForms(
        "symmetric" if rng.chance() else "alternating", rng.choice([(0, 1), (0, 1), (1, 0)])
    )


NILPOTENT: dict[str, list[chains.Maker]] = {
    "lower": [_lower],
    "power": [_square],
    "lose": [_lower, _square],
    "pair": [_commutator, _forms],
    "rare": [chains.coupling, chains.on_commutant, chains.twist],
    "binomial": [chains.binomial],
}


def _sizes(N: Blocks) -> Multiset:
    return Multiset(m for (_, m), n in N.items() for _ in range(n))


class HiddenJordanBlocks(Witness[Multiset]):
    """Jordan blocks for a nilpotent operator from which given constructions make given blocks."""

    name, section, kind = "hidden_jordan_blocks", "8C", MULTISET
    reasoning = True
    theorem = "Each construction has to be undone."
    split_by = "dim", "result"

    dim: int
    steps: Steps
    result: tuple[tuple[int, int], ...]

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Multiset]:
        plan = level.pick(
            *("lower", "lose", "pair", "lower rare", "pair lower"),
            *("rare pair", "pair power", "rare pair lower", "binomial lower", "rare binomial"),
        )
        while True:
            N = draw_blocks(
                rng, [0], rng.integer(3, 4), 9 if 2 < level < 9 else 12, 3 if level < 6 else 2
            )
            if steps := draw_steps(rng, N, [NILPOTENT[family] for family in plan.split()], 18):
                result = block_sizes(along(steps, N)[0])
                if (2 if level < 9 else 5) <= len(result) <= 12 and (
                    level > 1 or dimension(N) <= 50
                ):
                    return cls(dimension(N), steps, tuple(result.items())), _sizes(N)

    def work(self, w: Work) -> Multiset:
        return _sizes(undone(w, self.dim, self.steps, {(0, m): n for m, n in self.result}))

    def conditions(self, answer: Multiset) -> Conditions:
        yield "each size is a positive integer", all(m.denominator == 1 and m > 0 for m in answer)
        yield "the sizes add up to the dimension of V", sum(answer) == self.dim
        N: Blocks = {(0, int(m)): n for m, n in Counter(answer).items()}
        stated = {(0, m): n for m, n in self.result}
        yield (
            "the constructions give the stated blocks",
            (reduce(by_theorem, self.steps, N) == stated),
        )

    def near_misses(self, answer: Multiset) -> Iterator[Multiset]:
        yield from super().near_misses(answer)
        yield Multiset([*answer, 0])

    def depth(self) -> int:
        return depth_of(self.steps)

    def question(self) -> str:
        last = made.Names.after(len(self.steps)).T
        return (
            "Let $T$ be a nilpotent operator on a complex vector space $V$ of dimension "
            f"{self.dim}.{narrated(self.steps)} The Jordan form of ${last}$ consists of "
            f"{block_counts(self.result)}. Find the sizes of the blocks in the Jordan form of $T$. "
            "If there is more than one possibility, give any one."
        )

    @mistake
    def the_largest_stated_blocks_that_fit(self) -> Multiset:
        sizes: list[int] = []
        for m, n in sorted(self.result, reverse=True):
            sizes += [m] * min(n, (self.dim - sum(sizes)) // m)
        return Multiset(sizes + [1] * (self.dim - sum(sizes)))
