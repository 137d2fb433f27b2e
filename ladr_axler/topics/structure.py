"""What the topics of structure without coordinates share. See docs/structure.md."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, reduce
from math import floor
from typing import ClassVar, Self, TypeVar

from ..answers import VECTOR, latex
from ..exact import Vector
from ..givens.chains import Chain
from ..givens.configurations import Configuration, Quantity, open_quantities, row
from ..givens.constructions import Construction, OnForms, PolynomialOf, Product
from ..planting.draws import Level, Rng
from ..planting.pieces import draw_counts, measured
from ..theory.jordan_types import Blocks, collected, triples
from ..theory.programs import Optimum, Program, Row, whole_point
from ..working.extremes import of_a_dimension
from ..working.steps import Work
from .base import mistake
from .drawn import Drawn

A = TypeVar("A")


class Structural(Drawn[A]):
    """`solve` applies the theorems, and `certify` argues otherwise."""

    reasoning = True


def as_if_polynomials_kept_blocks(chain: Chain) -> Blocks | None:
    def rule(T: Blocks, step: Construction) -> Blocks:
        if isinstance(step, PolynomialOf):
            return collected((int(step.q(λ)), m, count) for λ, m, count in triples(T))
        return step.blocks(T)

    return _by_wrong_rule(chain, rule, PolynomialOf)


def as_if_two_blocks_made_one(chain: Chain) -> Blocks | None:
    def rule(T: Blocks, step: Construction) -> Blocks:
        if isinstance(step, Product):
            S, (a, b, c) = step.other.blocks if step.other else T, step.coefficients
            pairs = [(s, t) for s in triples(S) for t in triples(T)]
            return collected(
                (a * λ * μ + b * λ + c * μ, m * n, i * j) for (λ, m, i), (μ, n, j) in pairs
            )
        return step.blocks(T)

    return _by_wrong_rule(chain, rule, Product)


def as_if_forms_had_no_symmetry(chain: Chain) -> Blocks | None:
    def rule(T: Blocks, step: Construction) -> Blocks:
        return (OnForms("all", step.coefficients) if isinstance(step, OnForms) else step).blocks(T)

    symmetric = any(isinstance(step, OnForms) and step.forms != "all" for step in chain.steps)
    return _by_wrong_rule(chain, rule, OnForms) if symmetric else None


def _by_wrong_rule(
    chain: Chain, rule: Callable[[Blocks, Construction], Blocks], at: type[Construction]
) -> Blocks | None:
    if not any(isinstance(step, at) for step in chain.steps):
        return None
    return reduce(rule, chain.steps, chain.start.blocks)


def ask_for_extremes(quantity: str) -> str:
    return (
        f"Find the least and the greatest value that ${quantity}$ can have. Give them as the pair "
        "(least, greatest)."
    )


class Extremes(Structural[Vector]):
    """The range of one dimension of a configuration, given others.

    These are linear in the numbers of pieces. The answer is a pair of bounds, each proved by a
    combination of the facts; the second route builds a configuration that attains each.
    """

    kind = VECTOR
    split_by = ("dimensions",)
    levels: ClassVar[Sequence[tuple[Configuration, int, int]]]
    """At each level: the configuration, how many facts are given, and how many one bound needs."""

    configuration: Configuration
    dimensions: tuple[int, ...]
    facts: tuple[tuple[Quantity, int], ...]
    asked: Quantity

    @classmethod
    def draw(cls, rng: Rng, level: Level) -> Self | None:
        C, count, _ = level.pick(*cls.levels)
        pieces = len(row(C, C.basics()[0]))
        counts = draw_counts(rng, C, rng.integer((2 * pieces + 2) // 3, pieces))
        asked, *told = map(rng.choice, rng.sample(open_quantities(C), count + 1))
        dimensions = tuple(measured(C, q, counts) for q in C.basics())
        if level == 1 and max(dimensions) > 50:
            return None
        return cls(C, dimensions, tuple((q, measured(C, q, counts)) for q in told), asked)

    def variants(self, rng: Rng, level: Level) -> Iterator[Self]:
        """Most questions leave some facts idle. Another on the same facts takes few new pivots."""
        yield self
        taken = {self.asked, *dict(self.facts)}
        others = list(filter(taken.isdisjoint, open_quantities(self.configuration)))
        for group in rng.sample(others, min(len(others), 5)):
            yield replace(self, asked=rng.choice(group))

    @property
    def basics(self) -> list[tuple[Quantity, int]]:
        return list(zip(self.configuration.basics(), self.dimensions))

    @cached_property
    def equations(self) -> tuple[list[Row], Row]:
        quantities, values = zip(*self.basics, *self.facts)
        return [row(self.configuration, q) for q in quantities], values

    def program(self, sign: int) -> Program:
        return Program(*self.equations, [sign * a for a in row(self.configuration, self.asked)])

    @cached_property
    def optima(self) -> list[tuple[int, Program, Optimum]]:
        programs = [(sign, self.program(sign)) for sign in (-1, 1)]
        return [(sign, p, best) for sign, p in programs if (best := p.optimum())]

    def solve(self) -> Vector:
        return Vector(sign * floor(p.bound(best.multipliers)) for sign, p, best in self.optima)

    def work(self, w: Work) -> Vector:
        facts = [*self.basics, *self.facts]
        return of_a_dimension(w, self.configuration, facts, self.asked, self.optima)

    def certify(self, level: Level) -> Vector | None:
        weights = [
            best.multipliers.numerators[len(self.dimensions) :] for _, _, best in self.optima
        ]
        fewer, more = sorted(sum(map(bool, y)) for y in weights)
        # At the top levels, neither bound may be one that is plain at a glance.
        if more < level.pick(*self.levels)[2] or (level >= 9 and fewer < 2):
            return None
        least, greatest = (sign * floor(p.value(best.point)) for sign, p, best in self.optima)
        if least >= greatest or (least == 0 and level > 1):
            return None
        ends = []
        for (sign, p, best), end in zip(self.optima, (least, greatest)):
            if (example := whole_point(p, best.point, sign * end)) is None:
                return None
            ends.append(sign * p.value(example))
        return Vector(ends)

    def depth(self) -> int:
        return self.configuration.objects() + len(self.facts)

    def question(self) -> str:
        C = self.configuration
        basics, facts = ([f"{C.write(q)} = {n}" for q, n in f] for f in (self.basics, self.facts))
        told = latex.display(r", \quad ".join(basics), *facts)
        return f"{C.define()} Suppose that {told} {ask_for_extremes(C.write(self.asked))}"

    def _from(self, *facts: tuple[Quantity, int]) -> Vector:
        return type(self)(self.configuration, self.dimensions, facts, self.asked).solve()

    @mistake
    def the_facts_one_at_a_time(self) -> Vector | None:
        if len(self.facts) < 2:
            return None
        least, greatest = zip(*[self._from(fact) for fact in self.facts])
        return Vector([max(least), min(greatest)])

    @mistake
    def the_dimensions_alone(self) -> Vector | None:
        return self._from() if self.facts else None
