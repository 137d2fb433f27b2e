"""5B and 5E: minimal polynomials and commutants of operators that are known by invariants."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Self

from ...answers import POLYNOMIAL, RATIONAL, latex
from ...exact import Polynomial
from ...givens.chains import Chain, Intertwiners
from ...givens.constructions import Construction, OfTwo, OnForms, Product
from ...givens.known_operators import JordanType, shifted_power
from ...givens.polynomials import ProductOfPowers
from ...planting.chains import Maker, coupling, draw_blocks, draw_steps, part, planned
from ...planting.draws import Level, Rng
from ...planting.nullities import along, block_sizes
from ...planting.realizations import exponent_on_intertwiners, intertwiners
from ...theory.jordan_types import (
    Block,
    Blocks,
    commutant,
    commutant_of_powers,
    largest,
    nullity,
    on_intertwiners,
)
from ...theory.polynomials import linear_factor
from ...working import blocks
from ...working.blocks import minimal
from ...working.steps import Work
from ..base import mistake
from ..structure import (
    Structural,
    as_if_polynomials_kept_blocks,
    as_if_two_blocks_made_one,
)


def factored(p: Polynomial) -> str:
    try:
        zeros = Counter(p.rational_zeros()) if p.degree > 1 and p == p.monic() else {}
    except ArithmeticError:
        zeros = {}
    powers = tuple((linear_factor(λ), k) for λ, k in zeros.items())
    return ProductOfPowers(powers).write() if powers else latex.polynomial(p, "z")


def by_minimal_polynomial(T: Blocks) -> JordanType:
    return JordanType.of(dict.fromkeys(largest(T).items(), 1), "minimal")


class DerivedMinimalPolynomial(Structural[Polynomial]):
    """The minimal polynomial of an operator made from one of which only that is known."""

    name, section = "derived_minimal_polynomial", "5B"
    kind = replace(POLYNOMIAL, write=factored)
    theorem = "What each construction does to the exponents, above all where it degenerates."
    split_by = ("T",)

    T: Chain
    finally_on: Intertwiners | None = None

    @classmethod
    def draw(cls, rng: Rng, level: Level) -> Self | None:
        if level >= 8:
            return cls.draw_intertwiners(rng, level)
        plan = level.pick(
            *("cut", "keep split", "cut pair", "pair split", "keep pair cut"),
            *("cut rare cut", "pair cut rare"),
        )
        spectrum = rng.distinct(rng.integer(2, 3) if level < 3 else 2, 4 if level < 3 else 3)
        start = by_minimal_polynomial(draw_blocks(rng, spectrum, len(spectrum), 9, 1))
        tops = [[_on_tops(maker) for maker in makers] for makers in planned(plan)]
        steps = draw_steps(rng, start.blocks, tops, 40)
        return cls(Chain(start, steps)) if steps else None

    @classmethod
    def draw_intertwiners(cls, rng: Rng, level: Level) -> Self | None:
        k, l = rng.choice(
            [(2, 2)]
            if level == 8
            else [(2, 3), (3, 2), (3, 4), (2, 4)]
            if level == 9
            else [(3, 3), (4, 4), (5, 5)]
        )
        μ = rng.nonzero(4 if k == l else 1)
        λ, m = rng.choice([μ, -μ]), rng.integer(7, 15)
        T = by_minimal_polynomial({(0, m): 1, (μ, rng.integer(1, 3)): 1})
        S = by_minimal_polynomial({(0, m + rng.integer(-2, 2)): 1, (λ, rng.integer(2, 4)): 1})
        steps = draw_steps(rng, T.blocks, [[coupling, part]] * (level > 8), 4)
        c = rng.nonzero(1 if level == 10 else 3)
        return (
            cls(Chain(T, steps), Intertwiners(S, (k, l), c))
            if steps is not None and λ**k == μ**l
            else None
        )

    def solve(self) -> Polynomial:
        T, last = self.T.blocks, self.finally_on
        return minimal(last.tops(largest(T), on_intertwiners) if last else T)

    def work(self, w: Work) -> Polynomial:
        T = blocks.followed(w, self.T)
        if self.finally_on:
            T = blocks.on_intertwiners(w, T, self.finally_on)
        w.say("Each eigenvalue's largest block gives its exponent in the minimal polynomial.")
        return minimal(T)

    def certify(self, level: Level) -> Polynomial | None:
        tops = largest(self.T.blocks)
        if not 2 <= len(tops) <= 4 or sum(tops.values()) > 36:
            return None
        tops = {int(λ): len(w) for λ, w in along(self.T.steps, self.T.start.blocks).items()}
        last = self.finally_on
        T = last.tops(tops, exponent_on_intertwiners) if last else dict.fromkeys(tops.items(), 1)
        return minimal(T) if len(largest(T)) > 1 else None

    def depth(self) -> int:
        return len(self.T.steps) + 3 * bool(self.finally_on)

    def question(self) -> str:
        last, R = self.finally_on, "R" if self.finally_on else self.T.last.T
        defined = self.T.define() + (last.define(self.T.last) if last else "")
        return f"{defined} Find the minimal polynomial of ${R}$."

    @mistake
    def the_exponents_on_all_maps(self) -> Polynomial | None:
        def on_all_maps(s: Block, t: Block, k: int, l: int, c: int) -> int:
            return s[1] + t[1] - 1 if s[0] ** k == t[0] ** l else 0

        last = self.finally_on
        return minimal(last.tops(largest(self.T.blocks), on_all_maps)) if last else None

    @mistake
    def exponents_kept_by_a_polynomial(self) -> Polynomial | None:
        T = as_if_polynomials_kept_blocks(self.T)
        return minimal(T) if T else None

    @mistake
    def no_repeated_zeros(self) -> Polynomial:
        return Polynomial.from_zeros(set(self.solution.zeros()))


def _on_tops(maker: Maker) -> Maker:
    """Keep to the constructions for which the largest blocks decide the largest blocks."""

    def make(rng: Rng, T: Blocks) -> Construction | None:
        step = maker(rng, T) if len(largest(T)) <= 4 else None
        if isinstance(step, OnForms) and step.forms == "alternating":
            return replace(step, forms="symmetric")
        if isinstance(step, OfTwo) and step.other:
            return replace(step, other=by_minimal_polynomial(step.other.blocks))
        return step

    return make


# Each space is null (R − λI)ᵏ, for an operator R that is constructed from T.
SPACES: dict[str, tuple[str, Construction, int, int]] = {
    "commuting": ("XT = TX", Product(None, (0, 1, -1), "maps"), 0, 1),
    "anticommuting": ("XT = -TX", Product(None, (0, 1, 1), "maps"), 0, 1),
    "fixed": ("TXT = X", Product(None, (1, 0, 0), "maps"), 1, 1),
    "twice": ("T(TX - XT) = (TX - XT)T", Product(None, (0, 1, -1), "maps"), 0, 2),
    "orthogonal": (r"\beta(Tu, Tv) = \beta(u, v)", OnForms("symmetric", (1, 0)), 1, 1),
    "symplectic": (r"\beta(Tu, Tv) = \beta(u, v)", OnForms("alternating", (1, 0)), 1, 1),
    "skew symmetric": (r"\beta(Tu, v) = -\beta(u, Tv)", OnForms("symmetric", (0, 1)), 0, 1),
    "skew alternating": (r"\beta(Tu, v) = -\beta(u, Tv)", OnForms("alternating", (0, 1)), 0, 1),
}


def _action(step: Construction, T: str) -> str:
    if isinstance(step, OnForms):
        return rf"each {step.forms} form $\beta$ to ${step.image(T)}$"
    assert isinstance(step, Product)
    return f"$X$ to ${step.image(T, T)}$"


class CommutantDimension(Structural[Fraction]):
    """The dimension of the commutant, or of a like space, of an operator known by invariants."""

    name, section, kind = "commutant_dimension", "5E", RATIONAL
    theorem = "More operators commute with T² and T³ than with T."
    split_by = ("T",)

    T: Chain
    space: str
    powers: tuple[int, ...] = ()
    """If there are any, T is nilpotent and the space is that which commutes with them all."""

    @classmethod
    def draw(cls, rng: Rng, level: Level) -> Self | None:
        plan = level.pick(
            *("", "cut", "keep split", "pair", "cut pair"),
            *("rare cut", "cut rare", "keep cut", "rare cut", "keep rare cut"),
        )
        if level >= 8:
            powers = rng.choice(
                level.pick(*[[(2, 3), (2, 5)]] * 8, [(2, 5), (2, 7), (3, 4)], [(3, 4), (3, 5)])
            )
            T = draw_blocks(rng, [0], 2, 11, 4)
            steps = draw_steps(rng, T, planned(plan), 3)
            return cls(Chain(JordanType.of(T), steps), "commuting", powers) if steps else None
        spectrum = rng.choice([[0], [1], [-1], [1, -1], [0, 2], rng.distinct(2, 3), [2, -2]])
        T = draw_blocks(rng, spectrum, 2 if level > 3 else 3, 6, 5 if level < 4 else 3)
        steps = draw_steps(rng, T, planned(plan), 6)
        space = "commuting" if level < 3 else rng.choice(list(SPACES)[: level.between(0, 18)])
        start = JordanType.of(T, "nullities" if level > 1 and rng.chance(1, 3) else "blocks")
        return None if steps is None else cls(Chain(start, steps), space)

    def dimension(self, T: Blocks) -> Fraction:
        if self.powers:
            return Fraction(commutant_of_powers(T, self.powers))
        _, step, λ, k = SPACES[self.space]
        return Fraction(
            commutant(T) if self.space == "commuting" else nullity(step.blocks(T), λ, k)
        )

    def solve(self) -> Fraction:
        return self.dimension(self.T.blocks)

    def work(self, w: Work) -> Fraction:
        T, (_, step, λ, k) = blocks.followed(w, self.T), SPACES[self.space]
        if self.powers:
            return Fraction(blocks.commutant_of_powers(w, T, self.powers))
        if self.space == "commuting":
            return Fraction(blocks.commutant(w, T))
        w.say(
            f"The space is the null space of ${shifted_power('R', λ, k)}$, where $R$ takes "
            f"{_action(step, self.T.last.T)}."
        )
        return Fraction(blocks.nullity(w, blocks.after(w, T, step, "R", λ), k))

    def certify(self, level: Level) -> Fraction | None:
        if self.powers:
            T = along(self.T.steps, self.T.start.blocks)
            if list(T) != [0] or not sum(self.powers) - 1 <= len(T[0]) <= 12:
                return None
            pairs = product(block_sizes(T[0]).items(), repeat=2)
            return Fraction(
                sum(i * j * intertwiners(m, n, self.powers) for (m, i), (n, j) in pairs)
            )
        _, step, λ, k = SPACES[self.space]
        dimension = sum(along((*self.T.steps, step), self.T.start.blocks).get(λ, [])[:k])
        return Fraction(dimension) if 12 <= dimension < 20000 else None

    def depth(self) -> int:
        return len(self.T.steps) + 1 + len(self.powers) + (self.space != "commuting")

    def question(self) -> str:
        (T, V), (equation, step, _, _) = self.T.last, SPACES[self.space]
        if self.powers:
            powers = latex.inline(latex.power(T, p) for p in self.powers)
            members = f"operators on ${V}$ that commute with both {powers}"
        elif isinstance(step, OnForms):
            members = (
                rf"{step.forms} bilinear forms $\beta$ on ${V}$ such that "
                f"${equation.replace('T', T + ' ')}$ for all $u$ and $v$"
            )
        else:
            members = f"operators $X$ on ${V}$ such that ${equation.replace('T', T)}$"
        return f"{self.T.define()} Find the dimension of the space of all {members}."

    @mistake
    def only_the_polynomials_in_the_operator(self) -> Fraction:
        return Fraction(sum(largest(self.T.blocks).values()))

    @mistake
    def the_commutant_of_the_operator_itself(self) -> Fraction | None:
        return Fraction(commutant(self.T.blocks)) if self.powers else None

    @mistake
    def one_block_from_each_pair(self) -> Fraction | None:
        T = as_if_two_blocks_made_one(self.T)
        return self.dimension(T) if T and not self.powers else None
