"""Hypotheses for a statement: relations of some matrices, so that they can hold."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from ..exact import Matrix, Scalar
from ..exact.words import Expression, Word, adjoint
from .draws import Rng
from .operators import Sort
from .prover import ORDERS, Method, Prover
from .relations import Relations
from .small_models import Small


class Recipe(NamedTuple):
    """The hypotheses of a topic at one level."""

    sorts: Sequence[tuple[Sort, Sort]]
    dimensions: Sequence[int]
    relations: Sequence[int]
    """How many there are, beside those of the sorts and those that call for the last method."""
    lengths: range
    """Of the longest word of each."""
    trinomials: int = 0
    """How many of them in ten have three terms."""
    methods: tuple[Method, ...] = ()
    """Every proof needs the last."""
    variety: int = 1
    """Matrices with fewer different products than this are drawn less often, in proportion."""


class Setting(NamedTuple):
    """Hypotheses on X and Y, matrices that satisfy them, and more of their relations to try."""

    hypotheses: tuple[Expression, ...]
    sorts: dict[str, Sort]
    operators: dict[str, Matrix]
    lemmas: list[Expression]


Key = tuple[list[Expression], list[Expression]]
"""Hypotheses on which a topic's method acts, and the lemmas to which it leads."""


@dataclass
class Settings:
    """An endless supply. `work` is in the prover's units, and stands in for a clock."""

    rng: Rng
    recipe: Recipe
    wanted: Callable[[Sequence[Expression]], bool]
    ruled_out: Small | None
    """The small matrices that are not to refute a false claim."""
    work: int = 0

    def __iter__(self) -> Iterator[Setting]:
        rng = self.rng
        while True:
            sorts = dict(zip("XY", rng.shuffled(rng.choice(self.recipe.sorts))))
            n = rng.choice(self.recipe.dimensions)
            operators = {x: sort.draw(rng, n) for x, sort in sorts.items()}
            self.work += 30
            if self._are_rich(*operators.values()):
                yield from self._of(sorts, operators)

    def _are_rich(self, A: Matrix, B: Matrix) -> bool:
        """For 2-by-2 matrices (AB − BA)² is a scalar, and so commutes with A (Hall's identity)."""
        if A @ B == B @ A:
            return False
        if self.ruled_out != "all":
            return True
        if "adjoint" in self.recipe.methods:
            A, B = A + 2 * B.transpose(), B + 3 * A.transpose()
        square = (A @ B - B @ A) ** 2
        return square @ A != A @ square or square @ B != B @ square

    def _of(self, sorts: dict[str, Sort], operators: dict[str, Matrix]) -> Iterator[Setting]:
        rng, recipe = self.rng, self.recipe
        named = [E for x, sort in sorts.items() for E in sort.hypotheses(x)]
        starred = [method for method in recipe.methods if method == "adjoint"]
        adjoints = {x.lower(): M.transpose() for x, M in operators.items() if starred}
        relations = Relations(operators | adjoints, recipe.lengths[-1], tuple(map(lead, named)))
        self.work += 2 * len(relations.values)
        if not rng.chance(len(set(relations.values.values())), recipe.variety):
            return
        words = [word for word in relations.values if len(word) in recipe.lengths]
        lemmas: list[Expression] = []
        if starred:
            shortest = (E for word in relations.values for E in relations.binomials(word)[:1])
            lemmas = [E for E in islice(shortest, 16) if E.degree < recipe.lengths[-1]]
        bare = Setting(tuple(named), sorts, operators, lemmas)
        keys = list(self._keys(bare, relations, words)) if recipe.methods else [([], [])]
        pool = self._pool(relations, words) if keys and any(recipe.relations) else []
        tried: set[tuple[int, ...]] = set()
        left = max(len(pool), len(keys))
        # One set of hypotheses in eight is in eval, and a draw is cheaper than new matrices.
        for k in range(8 * left if keys else 0):
            count, (key, aims) = rng.choice(recipe.relations), keys[k % len(keys)]
            if count > len(pool) or not left:
                continue
            places = rng.sample(range(len(pool)), count)
            if (choice := (k % len(keys), *sorted(places))) in tried:
                continue
            tried.add(choice)
            drawn = [pool[place] for place in places]
            self.work += 10
            if not _are_apart(named + drawn):
                continue
            if key and drawn:
                # Rewritten by the others, a key no longer shows where the method applies.
                prover = Prover(named + drawn, starred)
                key = [prover.simplified(E) for E in key]
                self.work += prover.work
            hypotheses = (*named, *rng.shuffled(drawn + key))
            if any(len(E.letters) > 1 for E in hypotheses) and _are_apart(hypotheses):
                self.work += 20
                if self.wanted(hypotheses):
                    left -= 1
                    yield Setting(hypotheses, sorts, operators, aims + lemmas)

    def _pool(self, relations: Relations, words: list[Word]) -> list[Expression]:
        """Each is about both operators, and not plainly a multiple of a shorter one."""
        pool = []
        for word in self.rng.sample(words, min(len(words), 10)):
            three = self.rng.chance(self.recipe.trinomials, 10)
            self.work += 10 + three * len(relations.values) // 3
            found = [
                E
                for E in (relations.trinomials(word) if three else relations.binomials(word))
                if len(E) == 1 or len({w[:1] for w in E}) > 1 or len({w[-1:] for w in E}) > 1
                if len(E.letters) > 1
            ]
            pool += [self.rng.choice(found)] if found else []
        return pool

    def _keys(self, bare: Setting, relations: Relations, words: list[Word]) -> Iterator[Key]:
        rng, recipe, named = self.rng, self.recipe, Prover(bare.hypotheses)
        alone, probes = not any(recipe.relations), 0
        for _ in range((48 if alone else 10) if words else 0):
            key, aims = [], []
            self.work += 15
            if bare.lemmas:
                D = rng.choice(bare.lemmas)
                key, aims = [*map(named.simplified, self._disguised(D))], [D, D.adjoint()]
            elif recipe.methods[-1] == "inverse":
                three = rng.chance(recipe.trinomials, 10)
                found = relations.with_identity(rng.choice(words), three)
                key = [rng.choice(found)] if found else []
            given = [*bare.hypotheses, *key]
            if not key or not _are_apart(given) or any(E.degree > recipe.lengths[-1] for E in key):
                continue
            if alone and not self.wanted(given):
                continue
            prover = Prover(given, recipe.methods, aims)
            facts = prover.consequences(40 * len(recipe.methods))
            acts = any(recipe.methods[-1] in fact.grounds for fact in facts)
            self.work += prover.work + 20 * acts
            if acts and not any(E.at(bare.operators) for E in key):
                yield key, aims
            if (probes := probes + 1) == 8:
                return

    def _disguised(self, D: Expression) -> list[Expression]:
        """Equations from which tr D*D = 0 may follow.

        They are multiples of D by pieces of the words of D*, or D with an operator's stars changed.
        """
        rng = self.rng
        if rng.chance(1, 3):
            x = rng.choice(sorted(D.letters))
            return [D.renamed({x: x.lower()})]
        multiples, on_the_left = [], rng.chance()
        for star in map(adjoint, rng.sample(D, rng.integer(1, len(D)))):
            cut = 0 if on_the_left else len(star)
            cut = rng.integer(0, len(star)) if "trace" in self.recipe.methods else cut
            length = rng.integer(1, 2)
            a, b = star[cut:][-length:], star[:cut][:length]
            a, b = (a.swapcase(), b.swapcase()) if rng.chance(1, 4) else (a, b)
            multiples.append(Expression({a + word + b: c for word, c in D.items()}))
        return multiples


def lead(E: Expression) -> Word:
    return max(E, key=ORDERS[0])


def is_short(E: Mapping[Word, Scalar]) -> bool:
    return 0 < len(E) <= 3 and all(c.denominator <= 2 and -3 <= c <= 3 for c in E.values())


def _are_apart(hypotheses: Sequence[Expression]) -> bool:
    """Whether each is short, and none rewrites another."""
    words = "|".join([word for E in hypotheses for word in E])
    return all(map(is_short, hypotheses)) and all(words.count(lead(E)) == 1 for E in hypotheses)
