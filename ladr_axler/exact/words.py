"""Polynomials in operators that need not commute, and in their adjoints.

A word is a product of operators: a capital is an operator, the same letter in lower case is its
adjoint, and the empty word is I. So "sT" is S*T.
"""

from collections.abc import Iterable, Mapping
from functools import reduce
from math import gcd
from operator import matmul

from .matrix import Matrix
from .scalars import Scalar, over_one_denominator

Word = str


def adjoint(word: Word) -> Word:
    return word[::-1].swapcase()


def necklace(word: Word) -> Word:
    """The first of the words that have this one's trace: its rotations, and its adjoint's.

    >>> necklace("TSR") == necklace("SRT") == necklace("rst") != necklace("RST")
    True
    """
    n, twice = len(word), (word * 2, adjoint(word) * 2)
    return min((w[k : k + n] for w in twice for k in range(n)), default="")


class Expression(dict[Word, Scalar]):
    """The nonzero coefficient of each word. It is never changed once made.

    >>> S, T = Expression(S=1), Expression(T=1)
    >>> (S + T) * (S - T).adjoint()
    {'Ss': 1, 'St': -1, 'Ts': 1, 'Tt': -1}
    """

    __slots__ = ()

    @staticmethod
    def sum(terms: Iterable[tuple[Word, Scalar]]) -> "Expression":
        total = Expression()
        for word, c in terms:
            if c := c + total.pop(word, 0):
                total[word] = c
        return total

    def __add__(self, other: "Expression") -> "Expression":
        return Expression.sum([*self.items(), *other.items()])

    def __neg__(self) -> "Expression":
        return Expression({word: -c for word, c in self.items()})

    def __sub__(self, other: "Expression") -> "Expression":
        return self + -other

    def __mul__(self, other: "Expression") -> "Expression":
        terms = [(u + v, a * b) for u, a in self.items() for v, b in other.items()]
        return Expression(terms) if len(self) == 1 or len(other) == 1 else Expression.sum(terms)

    def adjoint(self) -> "Expression":
        return Expression({adjoint(word): c for word, c in self.items()})

    def trace(self) -> "Expression":
        """This expression with words of equal trace identified."""
        return Expression.sum([(necklace(word), c) for word, c in self.items()])

    def renamed(self, names: Mapping[str, str]) -> "Expression":
        table = {ord(x): y for old, new in names.items() for x, y in _with_adjoints(old, new)}
        return Expression({word.translate(table): c for word, c in self.items()})

    def primitive(self) -> "Expression":
        """The positive multiple whose coefficients are coprime integers."""
        if all(type(c) is int and c * c == 1 for c in self.values()):
            return self
        numerators, _ = over_one_denominator(self.values())
        g = gcd(*numerators)
        return Expression(zip(self, [a // g for a in numerators]))

    def letter_by_letter(self) -> list["Expression"]:
        """Factors whose product is this: a single term is cut into its coefficient and letters."""
        if len(self) != 1:
            return [self]
        ((word, c),) = self.items()
        return [Expression({"": c}), *[Expression({x: 1}) for x in word]]

    @property
    def degree(self) -> int:
        return max(map(len, self), default=0)

    @property
    def letters(self) -> frozenset[str]:
        return frozenset("".join(self).upper())

    def at(self, operators: Mapping[str, Matrix]) -> Matrix:
        """The value at square matrices of one size. The adjoint is the transpose."""
        n = next(iter(operators.values())).order
        total = Matrix.zero(n, n)
        for word, c in self.items():
            factors = [
                operators[x] if x.isupper() else operators[x.upper()].transpose() for x in word
            ]
            total += c * (reduce(matmul, factors) if word else Matrix.identity(n))
        return total


IDENTITY = Expression({"": 1})


def _with_adjoints(old: str, new: str) -> tuple[tuple[str, str], ...]:
    return (old, new), (old.swapcase(), new.swapcase())
