"""The short equations that some matrices happen to satisfy."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from operator import mul

from ..exact import Matrix, Scalar
from ..exact.words import Expression, Word

PRIME = 2**61 - 1
_GENERIC = [pow(37, 2**k + 11, PRIME) for k in range(16)]


class Relations:
    """Equations of two or three terms that these matrices satisfy.

    A word W is known by uᵀWv for fixed generic u and v, modulo a large prime. No word has one of
    the factors that are `avoided`.
    """

    def __init__(
        self, symbols: Mapping[str, Matrix], degree: int, avoided: tuple[Word, ...]
    ) -> None:
        n = next(iter(symbols.values())).order
        columns = {x: (M.numerators, pow(M.denominator, -1, PRIME)) for x, M in symbols.items()}
        layer, images = {"": _GENERIC[:n]}, {"": _GENERIC[:n]}
        for _ in range(degree):
            layer = {
                x + word: [sum(map(mul, row, v)) * scale % PRIME for row in rows]
                for x, (rows, scale) in columns.items()
                for word, v in layer.items()
                if any(v) and not (x + word).startswith(avoided)
            }
            images |= layer
        self.values = {w: sum(map(mul, _GENERIC[8:], v)) % PRIME for w, v in images.items()}
        self.multiples: dict[int, list[tuple[Word, Scalar]]] = defaultdict(list)
        for word, value in self.values.items():
            for c in (1, -1, 2, -2) if value else ():
                self.multiples[c * value % PRIME].append((word, c))

    def binomials(self, word: Word) -> list[Expression]:
        """Those with this word and another that is no longer."""
        if not (value := self.values[word]):
            return [Expression({word: 1})]
        halves = [(w, Fraction(c, 2)) for w, c in self._equal(2 * value, word) if c % 2]
        return [Expression({word: 1, w: -c}) for w, c in [*self._equal(value, word), *halves]]

    def trinomials(self, word: Word) -> list[Expression]:
        """Those that are no sum of binomials."""
        value, found = self.values[word], []
        parallel = {0, value, -value % PRIME}
        for other, part in self.values.items() if value else ():
            if len(other) > len(word):
                break
            for a in () if part in parallel else (1, -1):
                if (rest := (value - a * part) % PRIME) in self.multiples:
                    thirds = [
                        (w, c) for w, c in self._equal(rest, other) if self.values[w] != value
                    ]
                    found += [Expression({word: 1, other: -a, w: -c}) for w, c in thirds[:2]]
        return found

    def with_identity(self, word: Word, three: bool) -> list[Expression]:
        """Those with this word and I."""
        if not three:
            return [E for E in self.binomials(word) if "" in E]
        rests = {c: self.values[word] - c * self.values[""] for c in (1, -1, 2, -2)}
        return [
            Expression({word: 1, w: -b, "": -c})
            for c, rest in rests.items()
            for w, b in self._equal(rest, word)
            if w
        ]

    def _equal(self, value: int, word: Word) -> list[tuple[Word, Scalar]]:
        alike = self.multiples.get(value % PRIME, ())
        return [(w, c) for w, c in alike if len(w) <= len(word) and w != word]
