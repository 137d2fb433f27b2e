"""A second route through the constructions, by null spaces of powers. It never forms a block.

An operator is held as the rises of dim null (T − λI)ᵏ, for k = 1, 2, …, at each eigenvalue λ.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import reduce
from itertools import accumulate, combinations, pairwise, product, zip_longest

from ..exact import Polynomial, Scalar
from ..givens import constructions as made
from ..givens.chains import Steps
from ..givens.known_operators import KnownOperator
from ..theory.jordan_types import Blocks, largest
from ..theory.polynomials import linear_factor

Rises = list[int]
Nullities = dict[Scalar, Rises]


def nullities_of(T: Blocks) -> Nullities:
    counts = {λ: [0] * m for λ, m in largest(T).items()}
    for (λ, m), count in T.items():
        counts[λ][-m] = count
    return {λ: list(accumulate(longest_first))[::-1] for λ, longest_first in counts.items()}


def block_sizes(rises: Rises) -> dict[int, int]:
    """How many blocks there are of each size: the kth rise counts those of size k or more."""
    return {m: a - b for m, (a, b) in enumerate(pairwise([*rises, 0]), 1) if a != b}


def along(steps: Steps, T: Blocks) -> Nullities:
    return reduce(after, steps, nullities_of(T))


def after(T: Nullities, step: made.Construction) -> Nullities:
    return together(_parts(T, step))


def together(parts: Iterable[tuple[Scalar, Rises]]) -> Nullities:
    """Nullities add over a direct sum."""
    total: Nullities = {}
    for λ, rises in parts:
        if any(rises):
            sums = map(sum, zip_longest(total.get(λ, ()), rises, fillvalue=0))
            total[λ] = [rise for rise in sums if rise]
    return total


def paired(S: Nullities, T: Nullities, a: int, b: int, c: int) -> Nullities:
    """a S⊗T + b S⊗I + c I⊗T."""
    return together(_tensor(s, t, a, b, c) for s, t in product(S.items(), T.items()))


def _parts(T: Nullities, step: made.Construction) -> Iterable[tuple[Scalar, Rises]]:
    def second(other: KnownOperator | None) -> Nullities:
        return nullities_of(other.blocks) if other else T

    match step:
        case made.PolynomialOf(q):
            return [(q(λ), _of_power(w, _multiplicity(q - q(λ), λ))) for λ, w in T.items()]
        case made.Inverse(scale):
            return [(Fraction(scale) / λ, w) for λ, w in T.items()]
        case made.Dual():
            return T.items()
        case made.Part("null", False, λ, k) | made.Part("range", True, λ, k):
            return [(λ, T.get(λ, [])[:k])]
        case made.Part(_, _, λ, k):
            return [(μ, w[k:] if μ == λ else w) for μ, w in T.items()]
        case made.DirectSum(other):
            return [*T.items(), *second(other).items()]
        case made.Product(other, (a, b, c)):
            return paired(second(other), T, a, b, c).items()
        case made.OnForms("all", (a, b)):
            return paired(T, T, a, b, b).items()
        case made.OnForms(forms, (a, b)):
            return _square(T, a, b, 1 if forms == "symmetric" else -1)
        case made.Coupling(q):
            # The kth power has the corner k(T − λI)ᵏ⁻¹q(T).
            return [(λ, _coupled(w) if q(λ) else [2 * rise for rise in w]) for λ, w in T.items()]
        case made.OnCommutant():
            return [(λ, [rise * rise for rise in w]) for λ, w in T.items()]
        case made.Twist():
            r = _ranks(T[0])
            return [(0, _falls([r[k // 2] * r[(k + 1) // 2] for k in range(2 * len(r) - 1)]))]
        case made.Binomial(other):
            return [(0, _falls(list(_binomial_ranks(second(other)[0], T[0], step))))]
    raise TypeError(f"no second route through {step}")


def _binomial_ranks(v: Rises, w: Rises, step: made.Binomial) -> Iterator[int]:
    for k in range(len(v) + len(w)):
        S, T = (
            together([(0, _of_power(rises[p * k :], r))])
            for rises, p, r in zip((v, w), step.outer, step.inner)
        )
        inner = (
            paired(S, T, 0, 1, 1) if step.on == "maps" else after(T, made.OnForms(step.on, (0, 1)))
        )
        yield (rank := sum(inner.get(0, [])[k:]))
        if not rank:
            return


def _multiplicity(p: Polynomial, λ: Scalar) -> int:
    quotient, remainder = divmod(p, linear_factor(λ))
    return 0 if remainder else 1 + _multiplicity(quotient, λ)


def _of_power(w: Rises, k: int) -> Rises:
    return [sum(w[j : j + k]) for j in range(0, len(w), k)]


def _coupled(w: Rises) -> Rises:
    """The kth nullity is the sum of the operator's own for k − 1 and k + 1."""
    return [a + b for a, b in zip([w[0], *w], [*w[1:], 0, 0])]


def _ranks(w: Rises) -> list[int]:
    """Of the powers of a nilpotent operator, from the 0th until 0."""
    return list(accumulate(reversed(w), initial=0))[::-1]


def _falls(ranks: list[int]) -> Rises:
    return [a - b for a, b in pairwise(ranks)]


def _tensor(
    s: tuple[Scalar, Rises], t: tuple[Scalar, Rises], a: int, b: int, c: int
) -> tuple[Scalar, Rises]:
    (λ, v), (μ, w) = s, t
    if a * μ + b and a * λ + c:
        rises = _from_weights(_weights(v) * _weights(w), len(v) + len(w) - 2)
    elif a * μ + b or a * λ + c:
        acting, idle = (v, w) if a * μ + b else (w, v)
        rises = [rise * sum(idle) for rise in acting]
    else:
        rises = _falls([x * y for x, y in zip(_ranks(v), _ranks(w))])
    return a * λ * μ + b * λ + c * μ, rises


def _square(T: Nullities, a: int, b: int, sign: int) -> Iterator[tuple[Scalar, Rises]]:
    yield from (_tensor(s, t, a, b, b) for s, t in combinations(T.items(), 2))
    for λ, w in T.items():
        if a * λ + b:
            χ = _weights(w)
            doubled = Polynomial.over([x for count in χ.numerators for x in (count, 0)])
            rises = _from_weights((χ * χ + doubled * sign) / 2, χ.degree)
        else:
            rises = _falls([r * (r + sign) // 2 for r in _ranks(w)])
        yield a * λ * λ + 2 * b * λ, rises


def _weights(w: Rises) -> Polynomial:
    """Grade the space symmetrically, so that the nilpotent part lowers the degree by 2.

    The coefficients are the dimensions of the grades. Degrees add in a tensor product.
    """
    upper = list(accumulate(reversed(w), lambda above, rise: rise - above))
    return Polynomial.over(upper + upper[-2::-1])


def _from_weights(χ: Polynomial, middle: int) -> Rises:
    return [a + b for a, b in pairwise([*χ.numerators[middle:], 0])]
