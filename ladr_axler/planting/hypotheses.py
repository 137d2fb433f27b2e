"""Hypotheses for a statement: relations of some matrices, so that they can hold."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from ..exact import Matrix, Scalar
from ..exact.words import Expression, Word, adjoint
from .draws import Rng
from .operators import Sort
from .prover import MAX_OVERLAP, Method, Prover, lead, swaps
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
    reach: int = MAX_OVERLAP
    """The longest word that the prover rewrites in two ways."""
    lean: int = 1
    """Of so many words that equal a given one, a relation takes the shortest."""


class Setting(NamedTuple):
    """Hypotheses on X and Y, and the lemmas to try. They are a `choice` from the `model`."""

    hypotheses: tuple[Expression, ...]
    lemmas: list[Expression]
    model: "Model"
    choice: tuple[int, ...]
    """The number of a key, and those of the other relations."""


Key = tuple[list[Expression], list[Expression]]
"""Hypotheses on which a topic's method acts, and the lemmas to which it leads."""


@dataclass
class Supply:
    """Models without end. `work` is in the prover's units, and stands in for a clock."""

    rng: Rng
    recipe: Recipe
    wanted: Callable[[Sequence[Expression]], bool]
    ruled_out: Small | None
    """The small matrices that are not to refute a false claim."""
    work: int = 0

    def __iter__(self) -> Iterator["Model"]:
        rng = self.rng
        while True:
            sorts = dict(zip("XY", rng.shuffled(rng.choice(self.recipe.sorts))))
            n = rng.choice(self.recipe.dimensions)
            operators = {x: sort.draw(rng, n) for x, sort in sorts.items()}
            self.work += 30
            if self._are_rich(*operators.values()):
                yield Model(self, sorts, operators)

    def _are_rich(self, A: Matrix, B: Matrix) -> bool:
        """Whether they might refute what no matrices that are ruled out refute.

        For 2-by-2 matrices (AB − BA)² is a scalar, and so commutes with A (Hall's identity).
        """
        if A @ B == B @ A:
            return False
        if not self.ruled_out or (self.ruled_out == "monomial" and not _monomial(A, B)):
            return True
        if "adjoint" in self.recipe.methods:
            A, B = A + 2 * B.transpose(), B + 3 * A.transpose()
        square = (A @ B - B @ A) ** 2
        return square @ A != A @ square or square @ B != B @ square


class Model:
    """Two matrices, and a growing stock of their relations from which to choose hypotheses."""

    def __init__(
        self, supply: Supply, sorts: dict[str, Sort], operators: dict[str, Matrix]
    ) -> None:
        self.supply, self.sorts, self.operators = supply, sorts, operators
        self.rng, self.recipe = supply.rng, supply.recipe
        self.named = [E for x, sort in sorts.items() for E in sort.hypotheses(x)]
        self.starred = [method for method in self.recipe.methods if method == "adjoint"]
        adjoints = {x.lower(): M.transpose() for x, M in operators.items() if self.starred}
        lengths = self.recipe.lengths
        self.relations = Relations(operators | adjoints, lengths[-1], tuple(map(lead, self.named)))
        supply.work += 2 * len(self.relations.values)
        self.words = [word for word in self.relations.values if len(word) in lengths]
        self.lemmas: list[Expression] = []
        self.keys: list[Key] = []
        self._unused = list(self.words)
        self.pool: list[Expression] = []
        self._more_keys = self._keys() if self.recipe.methods else iter([([], [])])
        self._tried: set[tuple[int, ...]] = set()

    def settings(self) -> Iterator[Setting]:
        rng, recipe, relations = self.rng, self.recipe, self.relations
        if not rng.chance(len(relations.words), recipe.variety):
            return
        if self.starred:
            short = (word for word in relations.values if len(word) < recipe.lengths[-1])
            self.lemmas = [*islice((E for w in short for E in relations.binomials(w)[:1]), 16)]
        for k in range(10):
            self.keys += islice(self._more_keys, 1)
            if not self.keys:
                return
            self._stock(any(recipe.relations) if k else 2 * max(recipe.relations))
            # One set of hypotheses in eight is in eval, and a choice is cheaper than new matrices.
            choices = (
                (k % len(self.keys), *rng.sample(range(len(self.pool)), count))
                for _ in range(8)
                if (count := rng.choice(recipe.relations)) <= len(self.pool)
            )
            yield from islice(filter(None, map(self._setting, choices)), 1)

    def near(self, choice: tuple[int, ...]) -> Iterator[Setting]:
        """Those that differ from this one in a single relation, or in the key."""
        self.keys += islice(self._more_keys, 1)
        self._stock(4 * (len(choice) > 1))
        others = [(key, *choice[1:]) for key in range(len(self.keys))] + [
            (*choice[:k], j, *choice[k + 1 :])
            for k in range(1, len(choice))
            for j in range(len(self.pool))
            if j not in choice[1:]
        ]
        return filter(None, map(self._setting, self.rng.shuffled(others)))

    def _setting(self, choice: tuple[int, ...]) -> Setting | None:
        if (choice := (choice[0], *sorted(choice[1:]))) in self._tried:
            return None
        self._tried.add(choice)
        (key, aims), drawn = self.keys[choice[0]], [self.pool[k] for k in choice[1:]]
        self.supply.work += 10
        if not _are_apart(self.named + drawn):
            return None
        if key and drawn:
            # Rewritten by the others, a key no longer shows where the method applies.
            prover = Prover(self.named + drawn, self.starred)
            key = [prover.simplified(E) for E in key]
            self.supply.work += prover.work
        hypotheses = (*self.named, *self.rng.shuffled(drawn + key))
        if not any(len(E.letters) > 1 for E in hypotheses) or (key and not _are_apart(hypotheses)):
            return None
        self.supply.work += 20
        wanted = self.supply.wanted(hypotheses)
        return Setting(hypotheses, aims + self.lemmas, self, choice) if wanted else None

    def _stock(self, count: int) -> None:
        """Try so many more words for a relation."""
        rng, relations = self.rng, self.relations
        for _ in range(min(count, len(self._unused))):
            word = self._unused.pop(rng.integer(0, len(self._unused) - 1))
            three = rng.chance(self.recipe.trinomials, 10)
            self.supply.work += 10 + three * len(relations.words) // 3
            found = (
                relations.trinomials(word, rng)
                if three
                else rng.shuffled(relations.binomials(word))
            )
            if few := [*islice(filter(_is_new, found), self.recipe.lean)]:
                self.pool.append(min(few, key=lambda E: sum(map(len, E))))

    def _keys(self) -> Iterator[Key]:
        """Those that the matrices satisfy, and on which the method acts at once."""
        rng, recipe, named = self.rng, self.recipe, Prover(self.named)
        alone, tried = not any(recipe.relations), []
        for _ in range((48 if alone else 10) if self.words else 0):
            key, aims = [], []
            self.supply.work += 15
            if self.lemmas:
                D = rng.choice(self.lemmas)
                key, aims = [*map(named.simplified, self._disguised(D))], [D, D.adjoint()]
            elif recipe.methods[-1] == "inverse":
                three = rng.chance(recipe.trinomials, 10)
                found = self.relations.with_identity(rng.choice(self.words), three)
                found = [E for E in found if any(swaps(E))]
                key = [rng.choice(found)] if found else []
            given = [*self.named, *key]
            if not key or not _are_apart(given) or any(E.degree > recipe.lengths[-1] for E in key):
                continue
            if key in tried or not all(map(self.relations.hold, key)):
                continue
            if alone and not self.supply.wanted(given):
                continue
            tried.append(key)
            prover = Prover(given, recipe.methods, aims)
            facts = prover.consequences(60 if aims else 40)
            acts = any(recipe.methods[-1] in fact.grounds for fact in facts)
            self.supply.work += prover.work
            if acts:
                yield key, aims
            if len(tried) == 8:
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


def _is_new(E: Expression) -> bool:
    """Whether it is about both operators, and not plainly a multiple of a shorter equation."""
    multiple = len(E) > 1 and len({w[:1] for w in E}) == len({w[-1:] for w in E}) == 1
    return len(E.letters) > 1 and not multiple


def _monomial(*matrices: Matrix) -> bool:
    """Whether no row or column has two nonzero entries."""
    lines = [line for M in matrices for line in (*M.numerators, *zip(*M.numerators))]
    return all(line.count(0) >= len(line) - 1 for line in lines)


def is_short(E: Mapping[Word, Scalar]) -> bool:
    return 0 < len(E) <= 3 and all(c.denominator <= 2 and -3 <= c <= 3 for c in E.values())


def _are_apart(hypotheses: Sequence[Expression]) -> bool:
    """Whether each is short, and none rewrites another."""
    words = "|".join([word for E in hypotheses for word in E])
    return all(map(is_short, hypotheses)) and all(words.count(lead(E)) == 1 for E in hypotheses)
