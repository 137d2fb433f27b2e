"""Arithmetic on expressions that come from outside, and so may be of any size."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from math import lcm

from .elimination import Echelon, eliminate
from .matrix import Matrix
from .scalars import Scalar
from .words import IDENTITY, Expression

MAX_TERMS, MAX_DEGREE, MAX_BITS = 4_000, 1_000, 400
MAX_WORK = 2_000_000
"""In units of about one operation on small numbers. A line of a proof takes about 200."""


class TooLarge(Exception):
    """A calculation would pass a limit on size."""


class Calculator:
    """Each method charges for its work before doing it, so no clock is needed."""

    def __init__(self) -> None:
        self._left = MAX_WORK

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise TooLarge("the calculation is too long")

    def product(self, factors: Iterable[Expression]) -> Expression:
        result = IDENTITY
        for factor in factors:
            if factor is IDENTITY:
                continue
            if (terms := len(result) * len(factor)) > MAX_TERMS:
                raise TooLarge(f"a product has more than {MAX_TERMS:,} terms")
            result = factor if result is IDENTITY else result * factor
            work = 8 + 4 * terms
            for word, c in result.items():
                if len(word) > MAX_DEGREE:
                    raise TooLarge(f"a word has more than {MAX_DEGREE:,} letters")
                if type(c) is not int or not -1024 < c < 1024:
                    work += 30 * terms // len(result)
                    if _bits(c) > MAX_BITS:
                        raise TooLarge(f"a coefficient has more than {MAX_BITS} bits")
            self.spend(work)
        return result

    def sum(self, parts: Sequence[Expression]) -> Expression:
        if len(parts) == 1:
            return parts[0]
        self.spend(4 * sum(map(len, parts)))
        self._common_denominator(parts)
        return Expression.sum(chain(*[part.items() for part in parts]))

    def adjoint(self, A: Expression) -> Expression:
        self.spend(4 * len(A) + sum(map(len, A)) // 20)
        return A.adjoint()

    def trace(self, A: Expression) -> Expression:
        self.spend(4 * sum(map(len, A)))
        return A.trace()

    def substituted(self, A: Expression, meanings: Mapping[str, Expression]) -> Expression:
        if meanings.keys().isdisjoint("".join(A)):
            return A
        spelled = (
            [Expression({"": c}), *[meanings.get(x, Expression({x: 1})) for x in word]]
            for word, c in A.items()
        )
        return self.sum([*map(self.product, spelled)])

    def value(self, A: Expression, operators: Mapping[str, Matrix]) -> Matrix:
        n = max(M.height for M in operators.values())
        size = max(
            _bits(a) for M in operators.values() for a in chain([M.denominator], *M.numerators)
        )
        self.spend(sum([len(w) * (20 + n**3) * (1 + len(w) * size**2 // 50_000) for w in A]))
        return A.at(operators)

    def solve(self, D: Expression, parts: Sequence[Expression]) -> tuple[list[int], Expression]:
        """Positive multiples of each cₖ and of R in D = Σ cₖ·partsₖ + R. R is 0 if it can be."""
        n, columns = len(parts), [self._whole(part) for part in (*parts, D)]
        words = sorted(dict.fromkeys(chain(*columns)), key=len, reverse=True)
        size = max(map(abs, chain(*[A.values() for A in columns])), default=0).bit_length() * n
        self.spend(20 + len(words) * (n + 1) ** 2 * (1 + size**2 // 40_000))
        echelon = eliminate([[column.get(word, 0) for column in columns] for word in words])
        if n in echelon.pivots:
            rows, pivots = echelon.rows[:-1], echelon.pivots[:-1]
            echelon = Echelon(rows, pivots, rows[-1][pivots[-1]] if rows else 1, 1)
        weights = [0] * n + [-abs(echelon.minor)]
        for k, c in zip(echelon.pivots, echelon.solve(n)):
            weights[k] = c if echelon.minor > 0 else -c
        # R is computed afresh, so that a fault in the elimination could not make it 0.
        terms = [(w, -c * a) for c, column in zip(weights, columns) for w, a in column.items()]
        return weights[:n], Expression.sum(terms)

    def _whole(self, A: Expression) -> dict[str, int]:
        """A positive multiple with integer coefficients."""
        d = self._common_denominator([A])
        return {word: c.numerator * (d // c.denominator) for word, c in A.items()}

    def _common_denominator(self, parts: Sequence[Expression]) -> int:
        d = 1
        for e in {c.denominator for part in parts for c in part.values()}:
            if (d := lcm(d, e)).bit_length() > MAX_BITS:
                raise TooLarge(f"a denominator has more than {MAX_BITS} bits")
        return d


def _bits(c: Scalar) -> int:
    return c.numerator.bit_length() + c.denominator.bit_length()
