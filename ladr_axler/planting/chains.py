"""Chains of constructions, each chosen to do something to the operator that it meets."""

from collections.abc import Callable, Mapping, Sequence
from math import lcm
from typing import Literal

from ..exact import Polynomial
from ..givens import constructions as made
from ..givens.chains import Steps
from ..givens.known_operators import JordanType
from ..theory.jordan_types import Blocks, dimension, largest
from .draws import Rng

Maker = Callable[[Rng, Blocks], made.Construction | None]
"""It gives None where its construction does not suit the operator."""

LARGEST_EIGENVALUE = 20
LARGEST_DIMENSION = 3000


def draw_blocks(rng: Rng, spectrum: Sequence[int], kinds: int, size: int, count: int) -> Blocks:
    """This many different blocks, the largest for the first eigenvalue."""
    eigenvalues = [*spectrum, *[rng.choice(spectrum) for _ in range(kinds - len(spectrum))]]
    sizes = sorted(rng.sample(range(1, size + 1), kinds), reverse=True)
    return {block: rng.integer(1, count) for block in zip(eigenvalues, sizes)}


def draw_steps(rng: Rng, T: Blocks, plan: Sequence[Sequence[Maker]], kinds: int) -> Steps | None:
    """One step from each list of makers. No operator on the way has more `kinds` of block."""
    steps: list[made.Construction] = []
    for makers in plan:
        for maker in rng.shuffled(makers):
            step = maker(rng, T)
            if step and not any(_repeats(step, earlier) for earlier in steps):
                R = step.blocks(T)
                if len(R) <= kinds and _is_handy(R) and (R != T or isinstance(step, made.Dual)):
                    break
        else:
            return None
        T = R
        steps.append(step)
    return tuple(steps)


def _repeats(step: made.Construction, earlier: made.Construction) -> bool:
    """A chain has no construction twice, and at most one second operator."""
    if isinstance(step, made.OfTwo) and isinstance(earlier, made.OfTwo):
        return bool(step.other and earlier.other) or step == earlier
    return type(step) is type(earlier)


def _is_handy(T: Blocks) -> bool:
    small = all(abs(λ) <= LARGEST_EIGENVALUE for λ, _ in T) and dimension(T) <= LARGEST_DIMENSION
    return small and any(m > 1 for _, m in T)


def _long_block(rng: Rng, T: Blocks) -> tuple[int, int]:
    tops = largest(T)
    return rng.choice([(λ, m) for λ, m in tops.items() if 2 * m > max(tops.values())])


def _second(rng: Rng, spectrum: Sequence[int]) -> JordanType:
    return JordanType.of(draw_blocks(rng, spectrum, len(spectrum), 5, 2))


def polynomial(rng: Rng, T: Blocks) -> made.Construction | None:
    """One with a critical point at an eigenvalue. It may take another to the same value."""
    λ, m = _long_block(rng, T)
    order, others = rng.integer(2, 3), [μ for μ in largest(T) if μ != λ]
    zeros = [λ] * order + [rng.choice(others or [λ + rng.nonzero(2)])] * (
        order == 2 and rng.chance()
    )
    q = Polynomial.from_zeros(zeros) + rng.choice([0, 0, rng.nonzero(3)])
    return made.PolynomialOf(q) if m > order and max(map(abs, q.numerators)) <= 40 else None


def part(rng: Rng, T: Blocks) -> made.Construction | None:
    λ, m = _long_block(rng, T)
    if m < 3:
        return None
    subspace: Literal["null", "range"] = "null" if rng.chance() else "range"
    quotient, k = rng.chance(), rng.integer(1, min(m // 2, 4))
    return made.Part(subspace, quotient, λ, m - k if (subspace == "null") != quotient else k)


def inverse(rng: Rng, T: Blocks) -> made.Construction | None:
    return made.Inverse(scale) if (scale := lcm(*largest(T))) else None


def dual(rng: Rng, T: Blocks) -> made.Construction:
    return made.Dual(rng.chance())


def direct_sum(rng: Rng, T: Blocks) -> made.Construction:
    return made.DirectSum(_second(rng, [rng.choice([λ for λ, _ in T])]))


def _product(rng: Rng, other: JordanType | None, a: int, b: int, c: int) -> made.Construction:
    return made.Product(other, (a, b, c), "maps" if rng.chance(2, 3) else "tensors")


def product(rng: Rng, T: Blocks) -> made.Construction:
    """S⊗T, or X ↦ SX − XT."""
    other = _second(rng, [rng.nonzero(3)]) if rng.chance(2, 3) else None
    return _product(rng, other, *rng.choice([(1, 0, 0), (0, 1, -1), (0, 1, -1)]))


def singular_product(rng: Rng, T: Blocks) -> made.Construction:
    """One that is a shifted tensor product of operators, neither of which is invertible."""
    μ, _ = _long_block(rng, T)
    if rng.chance():
        return _product(rng, None, 1, -μ, -μ)
    spectrum = rng.distinct(rng.integer(1, 2), 2)
    return _product(rng, _second(rng, spectrum), 1, -μ, -spectrum[0])


def _forms(rng: Rng, a: int, b: int) -> made.Construction:
    if rng.chance(1, 7):
        return made.OnForms("all", (a, b))
    return made.OnForms("symmetric" if rng.chance() else "alternating", (a, b))


def forms(rng: Rng, T: Blocks) -> made.Construction:
    return _forms(rng, *((1, 0) if 0 not in largest(T) and rng.chance() else (0, 1)))


def singular_forms(rng: Rng, T: Blocks) -> made.Construction:
    return _forms(rng, 1, -_long_block(rng, T)[0])


def coupling(rng: Rng, T: Blocks) -> made.Construction:
    """With two eigenvalues or more, the corner vanishes at one."""
    spectrum = list(largest(T))
    zero = rng.choice(spectrum) if len(spectrum) > 1 else spectrum[0] + rng.nonzero(2)
    return made.Coupling(Polynomial.from_zeros([zero]))


def on_commutant(rng: Rng, T: Blocks) -> made.Construction | None:
    return made.OnCommutant() if len(T) > len(largest(T)) else None


def twist(rng: Rng, T: Blocks) -> made.Construction | None:
    return None if any(largest(T)) else made.Twist("forms" if rng.chance() else "tensors")


def binomial(rng: Rng, T: Blocks) -> made.Construction | None:
    if any(largest(T)):
        return None
    if rng.chance():
        r = rng.integer(1, 2)
        return made.Binomial(None, (1, 1), (r, r), "symmetric" if rng.chance() else "alternating")
    other = JordanType.of({(0, rng.integer(7, 12)): 1}) if rng.chance() else None
    return made.Binomial(
        other, rng.choice([(1, 1), (1, 0), (0, 1)]), rng.choice([(1, 2), (2, 1), (1, 1)]), "maps"
    )


MAKERS: Mapping[str, Sequence[Maker]] = {
    "keep": (inverse, dual, direct_sum),
    "cut": (polynomial, part),
    "split": (polynomial,),
    "pair": (product, forms),
    "rare": (singular_product, singular_forms, coupling, on_commutant, twist),
    "binomial": (binomial,),
}
"""The families of construction: those that keep the blocks, those that cut them, those that pair
them by the usual rule, and those whose rule a solver has to find."""


def planned(plan: str) -> list[Sequence[Maker]]:
    return [MAKERS[family] for family in plan.split()]
