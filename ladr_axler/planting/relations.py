"""The short equations that some matrices happen to satisfy."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from operator import mul

from ..exact import Matrix, Scalar
from ..exact.words import Expression, Word
from .draws import Rng

PRIME = 2**61 - 1
_GENERIC = [pow(37, 2**k + 11, PRIME) for k in range(16)]
_RATIOS: tuple[Scalar, ...] = (1, -1, 2, -2, Fraction(1, 2), Fraction(-1, 2))


def _residue(c: Scalar) -> int:
    return c.numerator * pow(c.denominator, -1, PRIME)


_INVERSES = [(c, _residue(1 / Fraction(c))) for c in _RATIOS]


class _Images(dict[Word, Sequence[int]]):
    """The image of one vector under each word, found when it is first asked for."""

    def __init__(self, symbols: Mapping[str, Matrix], v: Sequence[int]) -> None:
        self[""] = v
        self._symbols = {
            x: (M.numerators, pow(M.denominator, -1, PRIME)) for x, M in symbols.items()
        }

    def __missing__(self, word: Word) -> Sequence[int]:
        (rows, scale), v = self._symbols[word[0]], self[word[1:]]
        self[word] = image = [sum(map(mul, row, v)) * scale % PRIME for row in rows]
        return image


class Relations:
    """Equations of two or three terms that these matrices satisfy.

    A word W is known by its `value` uᵀWv, for fixed generic u and v, modulo a large prime. The
    `values` are those of the words up to some degree with none of the factors that are `avoided`.
    """

    def __init__(
        self, symbols: Mapping[str, Matrix], degree: int, avoided: tuple[Word, ...]
    ) -> None:
        n = next(iter(symbols.values())).order
        self._right = _Images(symbols, _GENERIC[:n])
        self._left = _Images({x: M.transpose() for x, M in symbols.items()}, _GENERIC[-n:])
        self._half = (degree + 1) // 2
        self.values, layer = {"": self.value("")}, [""]
        for _ in range(degree):
            longer = [x + word for x in symbols for word in layer if self.values[word]]
            layer = [word for word in longer if not word.startswith(avoided)]
            self.values.update(zip(layer, map(self.value, layer)))
        self.words: dict[int, list[Word]] = defaultdict(list)
        """Those with each value, shortest first."""
        for word, value in self.values.items():
            self.words[value].append(word)

    def value(self, word: Word) -> int:
        """Half of the word acts on u and half on v, as there are far fewer halves than words."""
        u, v = self._left[word[: -self._half][::-1]], self._right[word[-self._half :]]
        return sum(map(mul, u, v)) % PRIME

    def hold(self, E: Expression) -> bool:
        return not sum([_residue(c) * self.value(word) for word, c in E.items()]) % PRIME

    def binomials(self, word: Word) -> list[Expression]:
        """Those with this word and another that is no longer."""
        if not (value := self.values[word]):
            return [Expression({word: 1})]
        return [Expression({word: 1, w: -c}) for w, c in self._equal(value, word, halves=True)]

    def trinomials(self, word: Word, rng: Rng) -> Iterator[Expression]:
        """Those that are no sum of binomials, in a random order."""
        value, multiples = self.values[word], self._multiples
        parallel = {0, value, -value % PRIME}
        seconds = [
            (other, a, rest)
            for part, words in self.words.items()
            if value and len(words[0]) <= len(word) and part not in parallel
            for a in (1, -1)
            if (rest := (value - a * part) % PRIME) in multiples
            for other in words
            if len(other) <= len(word)
        ]
        while seconds:
            other, a, rest = seconds.pop(rng.integer(0, len(seconds) - 1))
            if thirds := [(w, c) for w, c in self._equal(rest, other) if self.values[w] != value]:
                w, c = rng.choice(thirds[:2])
                yield Expression({word: 1, other: -a, w: -c})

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

    @cached_property
    def _multiples(self) -> set[int]:
        return {c * value % PRIME for value in self.words if value for c in (1, -1, 2, -2)}

    def _equal(self, value: int, word: Word, halves: bool = False) -> list[tuple[Word, Scalar]]:
        """The multiples, with this nonzero value, of other words that are no longer."""
        found = [
            (w, c)
            for c, inverse in (_INVERSES if halves else _INVERSES[:4])
            for w in self.words.get(value * inverse % PRIME or -1, ())
            if len(w) <= len(word) and w != word
        ]
        return sorted(found, key=lambda term: len(term[0])) if len(found) > 1 else found
