"""Ranks and commutants, as polynomials in n, of what is made from a difference operator."""

from fractions import Fraction
from functools import reduce
from itertools import combinations, pairwise, product
from math import factorial

from ..answers import latex
from ..exact import Polynomial
from ..givens import constructions as made
from ..givens.chains import Steps, by_theorem
from ..givens.known_operators import DifferenceOperator
from ..theory import jordan_types
from ..theory.jordan_types import Blocks
from . import blocks
from .block_rules import rule
from .blocks import each
from .steps import Work
from .terms import Name, Term, Value, combined, total

NILPOTENT: Blocks = {(0, 2): 1}
"""Which case of a rule applies depends only on the eigenvalue."""


def rank(w: Work, T: DifferenceOperator, steps: Steps, k: int) -> Polynomial:
    """Of the kth power at the end. Only the last step may pair the blocks."""
    sizes = _sizes(w, T)
    for j, step in enumerate(steps, 1):
        w.say(f"\nFor $T_{j}$: {rule(step, NILPOTENT, NILPOTENT)}")
        if isinstance(step, made.Product | made.OnForms):
            return _paired(w, sizes, step, k)
        if isinstance(step, made.Part):
            moved = [Value(m) - step.power for m in sizes]
        else:
            w.say("Here $q(0)$ is not $0$.")
            moved = [x for m in sizes for x in (Value(m) + 1, Value(m) - 1)]
        w.say("The sizes become")
        each(w, moved)
        sizes = [x.value for x in moved]
    w.say(f"\nThe power ${k}$ leaves all but ${k}$ vectors of each chain, so its rank is")
    return _shortened(w, sizes, k)


def _order(w: Work, T: DifferenceOperator) -> None:
    w.variable = "n"
    w.say(
        "Let $D$ be differentiation. By Taylor's formula, $p(x + h)$ is the sum of the "
        "$h^j D^j p / j!$. So $T$ is a series in $D$, whose first coefficients are"
    )
    for j in range(T.order + 1):
        weights = [c for c, k, h in T.terms if k == j or (k < j and h)]
        powers = [
            Value(1)
            if k == j
            else Value(h) ** (j - k) / factorial(j - k)
            if j > k + 1
            else Value(h)
            for _, k, h in T.terms
            if k == j or (k < j and h)
        ]
        x = total(Value(c) * power if j else c for c, power in zip(weights, powers))
        w.equate(Name(f"c_{j}", T.taylor(j)), x, x.value)
    size = latex.linear([T.slope, T.offset + 1], ["n", ""])
    w.say(
        f"So $T$ is ${latex.power('D', T.order)}$ times an invertible operator that commutes with "
        f"it, and has the same blocks. Now $D$ is one nilpotent block, of size ${size}$."
    )
    if T.order > 1:
        w.say(f"Its power ${T.order}$ splits this into ${T.order}$, as equal in size as can be.")


def _sizes(w: Work, T: DifferenceOperator) -> list[Polynomial]:
    _order(w, T)
    sizes = [
        Polynomial([(T.offset + 1 + j) // T.order, T.slope // T.order]) for j in range(T.order)
    ]
    if T.order > 1:
        w.say("Their sizes are the terms of")
        w.equate(total(sizes), Polynomial([T.offset + 1, T.slope]))
    return sizes


def _shortened(w: Work, sizes: list[Polynomial], k: int) -> Polynomial:
    found: Polynomial = w.compute(total(sizes) - (Value(len(sizes)) * k if sizes[1:] else k))
    return found


def _paired(
    w: Work, sizes: list[Polynomial], step: made.Product | made.OnForms, k: int
) -> Polynomial:
    sign = {"symmetric": 1, "alternating": -1}.get(getattr(step, "forms", ""), 0)

    def square(m: Polynomial) -> Term:
        return Value(m) * (m + sign) / 2 if sign else Value(m) ** 2

    if not step.coefficients[1]:
        w.say(
            f"\nThe power ${k}$ applies the old operator's power ${k}$ on both sides, whose rank is"
        )
        r = _shortened(w, sizes, k)
        w.say("So its range is the space of the same kind on a space of that dimension:")
        found: Polynomial = w.compute(square(r))
        return found
    w.say("\nThe new space has dimension")
    dimension = w.compute(square(total(sizes).value))
    offsets = [int(m(0)) for m in sizes]
    pairs = [*(combinations(offsets, 2) if sign else product(offsets, offsets))]
    slope = sizes[0].coefficient(1)
    counts = [Polynomial([min(pair), slope]) for pair in pairs]
    short = [m for a, b in pairs for m in range(abs(a - b) + 1, k, 2)]
    for a in offsets if sign else ():
        counts.append(Polynomial([(a + (sign > 0)) // 2, slope / 2]))
        short += range((2 * a + sign - 2) % 4, k, 4)
    alone = f", and a single block half its size, rounded {'up' if sign > 0 else 'down'}"
    w.say(f"A pair gives as many blocks as its smaller size{alone * abs(sign)}. In all, that is")
    count = w.compute(total(counts))
    w.say(f"The power ${k}$ sends ${k}$ vectors of each chain to $0$, or all of a shorter one.")
    x = Value(dimension) - Value(k) * count
    if short:
        tally = {m: short.count(m) for m in sorted(short)}
        w.say(
            "The lists of sizes end in the same way for every large $n$. Those below "
            f"${k}$ are ${blocks.Form.of({(0, m): i for m, i in tally.items()}).write()}$, with "
            "$J_m(0)$ for a block of size $m$, and they fall short by"
        )
        x += w.compute(total(Value(i) * (Value(k) - m) for m, i in tally.items()))
    w.say("So the rank is")
    result: Polynomial = w.compute(x)
    return result


def commutant(w: Work, T: DifferenceOperator, steps: Steps, samples: range) -> Polynomial:
    """Of the operator at the end, from its values at some large n."""
    _order(w, T)
    for j, step in enumerate(steps, 1):
        w.say(f"\nFor $T_{j}$: {rule(step, NILPOTENT, NILPOTENT)}")
    w.say(
        "\nThe dimension of the commutant is the sum over $k$ of the square of the number of "
        "blocks of size at least $k$. By these rules that is piecewise linear in $k$ and $n$, in "
        f"each class of $k$ modulo $4$. So the polynomial has degree at most ${len(samples) - 1}$, "
        f"and ${len(samples)}$ values fix it. Let $C$ give that sum from the blocks of $T$, with "
        f"$J_m(0)$ for one of size $m$. From ${samples[0]}$ on, $n$ is so large that no two of the "
        f"linear pieces change places. For $n$ from ${samples[0]}$ to ${samples[-1]}$,"
    )

    def measure(N: Blocks) -> int:
        return jordan_types.commutant(reduce(by_theorem, steps, N))

    values = []
    for n in samples:
        x = blocks.measured("C(#1)", measure, blocks.shown(T.at(n)))
        values.append(x.value)
        w.equate(x, values[-1])
    weights, products = [Fraction(values[0])], list[Term]([Value(Polynomial([1]))])
    for k, n in enumerate(samples[:-1], 1):
        w.say("Their differences are" if k == 1 else "The next differences are")
        each(w, differences := [Value(b) - a for a, b in pairwise(values)])
        values, factor = [x.value for x in differences], Value(Polynomial([-n, 1]))
        weights.append(Fraction(values[0], factorial(k)))
        products.append(products[-1] * factor if k > 1 else factor)
    w.say("By Newton's formula, the first of each row over a factorial is a coefficient:")
    x = Value(weights[0]) + combined(weights[1:], products[1:])
    found: Polynomial = w.compute(x, x.value)
    return found
