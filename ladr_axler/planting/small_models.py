"""Which pairs of small matrices satisfy an equation, for every pair at once.

Each pair has a lane, a field of bits within one long integer, so a few operations on such integers
multiply out a word in thousands of lanes. It is exact.
"""

from functools import cache, lru_cache
from itertools import product
from typing import Literal

from ..answers.equations import read_equation
from ..exact import Matrix
from ..exact.words import Expression, Word
from .operators import ORTHOGONAL_PROJECTION

Small = Literal["monomial", "all"]
"""Of the 2-by-2 matrices with entries 0 and ±1: the diagonal and antidiagonal ones, or all."""

Equations = tuple[str, ...]
"""Those of a sort of operator."""

MAX_DEGREE = 8
_PLACES = tuple(product(range(2), repeat=2))


@cache
def _pool(sort: Equations, which: Small) -> list[Matrix]:
    """The small matrices of this sort. An orthogonal projection may also have halves."""
    matrices = [Matrix.over([row[:2], row[2:]]) for row in product((-1, 0, 1), repeat=4)]
    if which == "monomial":
        matrices = [M for M in matrices if not (M[0, 0] or M[1, 1]) or M.is_diagonal()]
    elif sort == ORTHOGONAL_PROJECTION.equations:
        matrices += [Matrix.over([[1, c], [c, 1]], 2) for c in (1, -1)]
    return [M for M in matrices if not any(E.at({"X": M}) for E in map(read_equation, sort))]


def _is_first_of_its_class(M: Matrix) -> bool:
    (a, b), (c, d) = M.numerators
    return (a, b, c, d) <= min((a, -b, -c, d), (d, c, b, a), (d, -c, -b, a))


class SmallModels:
    """Each X of one sort with each Y of another, up to the order and signs of the basis."""

    def __init__(self, first: Equations, second: Equations, which: Small) -> None:
        Xs, Ys = _pool(first, which), _pool(second, which)
        Xs = [M for M in Xs if _is_first_of_its_class(M)]
        d = max(M.denominator for M in Xs + Ys)
        # A lane must hold an entry of a short equation, times the common denominator.
        width = 2 if d == 1 else 3
        empty, full = b"\0" * width, b"\xff" * width

        def lanes(letter: str, chosen: list[bool]) -> int:
            each, rounds = (len(Ys), 1) if letter == "X" else (1, len(Xs))
            return int.from_bytes(
                b"".join([(full if c else empty) * each for c in chosen]) * rounds
            )

        ones = lanes("X", [True] * len(Xs)) // (256**width - 1)
        self._offset: int = ones << (8 * width - 1)
        self._below: int = self._offset - ones
        self._identity = [[ones * d**MAX_DEGREE, 0], [0, ones * d**MAX_DEGREE]]
        self._entries = {
            letter: [
                (j, k, c.numerator > 0, c.denominator, lanes(letter, [a == c for a in values]))
                for j, k in _PLACES
                for values in [[M[j, k] for M in pool]]
                for c in sorted(set(values) - {0})
            ]
            for letter, pool in (("X", Xs), ("Y", Ys))
        }
        """Each value ±1/d that a letter has at (j, k), and the lanes in which it has it."""
        for letter in "XY":
            self._entries[letter.lower()] = [
                (k, j, positive, d, mask) for j, k, positive, d, mask in self._entries[letter]
            ]
        self._value = lru_cache(maxsize=64)(self._multiply_out)

    def _multiply_out(self, word: Word) -> list[list[int]]:
        if not word:
            return self._identity
        rows = []
        for before in self._value(word[:-1]):
            # With the offset no lane is negative, so none borrows from the next.
            shifted, row = [a + self._offset for a in before], [0, 0]
            for j, k, positive, d, mask in self._entries[word[-1]]:
                part = (shifted[j] & mask) - (self._offset & mask)
                part = part if d == 1 else part // d
                row[k] = row[k] + part if positive else row[k] - part
            rows.append(row)
        return rows

    def failing(self, equation: Expression) -> int:
        """A bit in each lane where the equation fails."""
        terms = [(c.numerator, self._value(word)) for word, c in equation.primitive().items()]
        nonzero = 0
        for j, k in _PLACES:
            nonzero |= sum([c * M[j][k] for c, M in terms], self._offset) ^ self._offset
        return (((nonzero & self._below) + self._below) | nonzero) & self._offset


small_models = cache(SmallModels)
