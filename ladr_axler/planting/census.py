"""Every direct sum of some blocks, and which of the sums have a property, without building one.

A set of sums is an integer, with a bit for each. That is the second route to a verdict: the judge
computes with whole matrices, and a census only combines what it knows of the summands.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from operator import add, and_, eq, or_
from typing import Any

from ..exact import Matrix, Polynomial, Scalar
from ..exact.scalars import Integers
from ..givens.polynomials import ProductOfPowers
from ..givens.properties import MEASURES, Quantity
from ..givens.terms import Example
from ..theory.polynomials import ONE, linear_factor

Value = bool | int | ProductOfPowers
Rule = Callable[[int, int], int]
Digit = tuple[int, int, int]
"""A modulus, a power of 2, and the sums whose remainders have that binary digit."""

_PRIMES = [linear_factor(λ) for λ in range(9, -10, -1)] + [
    Polynomial([c, b, 1]) for c in range(-4, 5) for b in range(-3, 4)
]
"""Tried in this order, a reducible quadratic never divides what is left."""


class Census:
    """The direct sums of dimension n. Those of only the first k blocks come first, for each k."""

    def __init__(self, blocks: Sequence[Example], n: int) -> None:
        self.blocks, self.n = blocks, n
        # Entry [m][k] counts the sums of dimension m that use only the first k blocks.
        self._counts = [[int(m == 0)] for m in range(n + 1)]
        for block in blocks:
            for m, row in enumerate(self._counts):
                row.append(row[-1] + (self._counts[m - block.n][-1] if m >= block.n else 0))
        self.everything = self.of_first(len(blocks))
        self._known: dict[tuple[str, Value], int] = {}
        self._digits: dict[str, tuple[range, list[Digit]]] = {}

    def of_first(self, k: int) -> int:
        return (1 << self._counts[self.n][k]) - 1

    def member(self, sums: int) -> list[Example]:
        """The summands of the first of these sums."""
        place, m, summands = (sums & -sums).bit_length() - 1, self.n, []
        while m:
            k = bisect_right(self._counts[m], place) - 1
            summands.append(self.blocks[k])
            place, m = place - self._counts[m][k], m - self.blocks[k].n
        return summands

    def having(self, quantity: Quantity, value: Value) -> int:
        if (key := (quantity.key, value)) not in self._known:
            if isinstance(value, ProductOfPowers):
                sums = self._with_polynomial(quantity, value)
            else:
                sums = self._with_total(quantity, 0 if isinstance(value, bool) else value)
            self._known[key] = self.everything ^ sums if value is False else sums
        return self._known[key]

    @cache  # noqa: B019 (a census lives as long as its catalogue)
    def _values(self, quantity: Quantity) -> list[Any]:
        key = quantity.key
        return [b.known[key] if key in b.known else quantity.of(b) for b in self.blocks]

    def _with_polynomial(self, quantity: Quantity, p: ProductOfPowers) -> int:
        """Each power in p is some summand's, and every summand's polynomial divides p."""
        divisors = _divisors(p)
        marks = [divisors.get(m.numerators, 255) for m in self._values(quantity)]
        totals = self._totals(marks, or_, 256)
        return _where(totals, _table(eq, (1 << len(p.powers)) - 1, 2))

    def _with_total(self, quantity: Quantity, total: int) -> int:
        if quantity.key not in self._digits:
            self._digits[quantity.key] = self._binary(quantity)
        possible, digits = self._digits[quantity.key]
        sums = self.everything if total in possible else 0
        for modulus, place, ones in digits:
            sums = sums & ones if total % modulus & place else sums ^ sums & ones
        return sums

    def _binary(self, quantity: Quantity) -> tuple[range, list[Digit]]:
        """Bounds on the quantity's totals, and enough of their binary digits to tell them apart.

        The total of a statement is 1 if some summand denies it. Totals are held in bytes, so any
        that could be too far apart are taken modulo 255 as well as 256.
        """
        values = self._values(quantity)
        if MEASURES[quantity.measure].denial:
            weights, combine, possible = [int(not v) for v in values], or_, range(2)
        else:
            weights, combine = list(map(int, values)), add
            ends = [w * self.n // block.n for w, block in zip(weights, self.blocks)]
            possible = range(min(ends), max(ends) + 1)
        places = [1 << k for k in range(8) if 1 << k < len(possible)]
        digits: list[Digit] = []
        for modulus in (256, 255) if len(possible) > 256 else (256,):
            totals = self._totals(weights, combine, modulus)
            digits += [(modulus, k, _where(totals, _table(and_, k, 256))) for k in places]
        return possible, digits

    def _totals(self, weights: Sequence[int], combine: Rule, modulus: int) -> bytearray:
        """A byte for each sum, last first. `translate` joins a block to many sums at once."""
        totals = [bytearray(m == 0) for m in range(self.n + 1)]
        for block, weight in zip(self.blocks, weights):
            joined = _table(combine, weight % modulus, modulus)
            for m in range(block.n, self.n + 1):
                totals[m] += totals[m - block.n].translate(joined)
        totals[-1].reverse()
        return totals[-1]


@cache
def _table(rule: Rule, y: int, modulus: int) -> bytes:
    return bytes([rule(x, y) % modulus for x in range(256)])


def _where(totals: bytearray, test: bytes) -> int:
    """The sums whose totals the table does not send to 0."""
    return int(totals.translate(test.translate(b"0".ljust(256, b"1"))), 2)


@cache
def _divisors(p: ProductOfPowers) -> dict[Integers, int]:
    """The monic divisors, by their coefficients. Each has a bit for every power that it shares."""
    found = {ONE: 0}
    for place, (q, k) in enumerate(p.powers):
        found = {
            m * q**j: bits | (j == k) << place for m, bits in found.items() for j in range(k + 1)
        }
    return {m.numerators: bits for m, bits in found.items()}


def joining(quantity: Quantity) -> Callable[[Iterable[Any]], Any]:
    """What a direct sum keeps of its summands' values."""
    if quantity.measure == "minimal polynomial":
        return frozenset
    return all if MEASURES[quantity.measure].denial else sum


def stated(joined: bool | Scalar | frozenset[Polynomial]) -> Value | None:
    """The value on the direct sum, unless that is too large to state."""
    if isinstance(joined, bool):
        return joined
    if not isinstance(joined, frozenset):
        return joined.numerator if abs(joined.numerator) <= 20 else None
    powers = dict(sorted([f for p in joined for f in factored(p).powers], key=lambda f: f[1]))
    # What `factored` leaves is known to be irreducible only up to degree 3.
    if any(q.degree > 3 or max(map(abs, q.numerators)) > 4 for q in powers):
        return None
    if sum(q.degree * k for q, k in powers.items()) > 5:
        return None
    in_order = sorted(powers.items(), key=lambda f: (f[0].degree, abs(f[0](0)), f[0].numerators))
    return ProductOfPowers(tuple(in_order))


@cache
def factored(p: Polynomial) -> ProductOfPowers:
    """The small factors of a monic integer polynomial, and then what is left."""
    powers = []
    for q in _PRIMES:
        k = 0
        while (q.degree == 1 or p.degree > 3 or p == q) and p.degree and not p % q:
            p, k = p // q, k + 1
        powers += [(q, k)] if k else []
    return ProductOfPowers(tuple(powers + ([] if p == ONE else [(p, 1)])))


def direct_sum(summands: Sequence[Example]) -> Example:
    parts = {
        name: Matrix.block_diagonal(*[block.parts[name] for block in summands])
        for name in summands[0].parts
    }
    return Example(sum(block.n for block in summands), parts)
