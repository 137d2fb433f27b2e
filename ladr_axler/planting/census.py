"""Every direct sum of some blocks, and which of the sums have a property, without building one.

A set of sums is an integer, with a bit for each. That is the second route to a verdict: the judge
computes with whole matrices, and a census only combines what it knows of the summands.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cache, partial
from operator import not_
from typing import Any

from ..exact import Matrix, Polynomial
from ..givens.polynomials import ProductOfPowers
from ..givens.properties import Property, Quantity
from ..givens.terms import Example
from ..theory.polynomials import ONE, Power, linear_factor

_BYTES = bytes(range(256))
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
        self._known: dict[tuple[object, ...], int] = {}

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

    def having(self, quantity: Quantity, value: bool | int | ProductOfPowers) -> int:
        if isinstance(value, ProductOfPowers):
            return self._with_polynomial(quantity, value)
        if isinstance(value, bool):
            sums = self._counting(quantity, "denials", not_, 0)
            return sums if value else self.everything ^ sums
        return self._counting(quantity, "values", int, value)

    def _with_polynomial(self, quantity: Quantity, p: ProductOfPowers) -> int:
        """Every summand's polynomial divides p, and each power in p is some summand's."""
        sums = self._counting(quantity, p.powers, cache(lambda m: bool(p.value % m)), 0)
        for power in p.powers:
            sums &= ~self._counting(quantity, power, partial(_has_factor, power), 0)
        return sums

    def _counting(self, q: Quantity, what: object, count: Callable[[Any], int], total: int) -> int:
        """The sums in which the counts of the summands' values add up to the total."""
        if (key := (q.key, what, total)) not in self._known:
            self._known[key] = self._adding_to([count(q.of(b)) for b in self.blocks], total)
        return self._known[key]

    def _adding_to(self, weights: Sequence[int], total: int) -> int:
        """Totals are held in bytes, so that `translate` adds a block to many sums at once.

        Where they could be too far apart for that, they are compared modulo 255 as well as 256.
        """
        reach = abs(total) + max([abs(w) * self.n // b.n for w, b in zip(weights, self.blocks)])
        sums = self.everything
        for modulus in (256,) if reach < 256 else (256, 255):
            totals = [bytearray(m == 0) for m in range(self.n + 1)]
            for block, weight in zip(self.blocks, weights):
                plus = _BYTES[weight % modulus : modulus] + _BYTES[: weight % modulus]
                for m in range(block.n, self.n + 1):
                    totals[m] += totals[m - block.n].translate(plus.ljust(256))
            digits = (b"0" * (total % modulus) + b"1").ljust(256, b"0")
            sums &= int(totals[self.n].translate(digits)[::-1], 2)
        return sums


def _has_factor(power: Power, p: Polynomial) -> bool:
    return power in factored(p).powers


def property_of(quantity: Quantity, summands: Sequence[Example]) -> Property | None:
    """The quantity's value on a direct sum, unless that is too large to state."""
    values = [quantity.of(block) for block in summands]
    if isinstance(values[0], bool):
        return Property(quantity, all(values))
    if not isinstance(values[0], Polynomial):
        total = int(sum(values))
        return Property(quantity, total) if abs(total) <= 20 else None
    powers = dict(sorted([f for p in values for f in factored(p).powers], key=lambda f: f[1]))
    # What `factored` leaves is known to be irreducible only up to degree 3.
    if any(q.degree > 3 or max(map(abs, q.numerators)) > 4 for q in powers):
        return None
    if sum(q.degree * k for q, k in powers.items()) > 5:
        return None
    in_order = sorted(powers.items(), key=lambda f: (f[0].degree, abs(f[0](0)), f[0].numerators))
    return Property(quantity, ProductOfPowers(tuple(in_order)))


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
