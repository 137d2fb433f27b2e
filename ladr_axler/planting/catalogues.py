"""The stock of small blocks from which examples are summed, and what is true of each block."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from typing import Any

from ..exact import Matrix
from ..givens.lazy_subspaces import LazySubspace
from ..givens.properties import MEASURES, Property, Quantity, equation
from ..givens.terms import OPERATIONS, ZERO, Example, I, Term
from .census import Census
from .draws import Rng

Block = Sequence[Matrix]
"""A matrix for each of a catalogue's objects."""
Tier = Callable[[Rng], Iterable[Block]]


@dataclass(frozen=True, eq=False)
class Catalogue:
    """What can be said of some objects, and the blocks of their examples, plainest first.

    A stored problem is solved from these blocks, so a released one is never taken away.
    """

    objects: tuple[Term, ...]
    vocabulary: Sequence[Quantity]
    tiers: Sequence[Tier]
    subject: Callable[[Property], bool] | None = None
    """If there is one, every problem lists a property that it picks."""
    given: Sequence[Quantity] = ()
    """Those that the prompt settles in some other way than by listing them."""

    @cached_property
    def trivialities(self) -> list[list[Quantity]]:
        """For each operator: that it is 0, that its square is 0, and that its square is I."""
        operators = [T for T in self.objects if T.operation == "operator"]
        return [[equation(T, ZERO), equation(T**2, ZERO), equation(T**2, I)] for T in operators]

    @cache  # noqa: B019 (there is one catalogue for a topic, and it lives as long)
    def blocks(self, tier: int) -> list[Example]:
        """Those up to this tier, without any whose numbers are all an earlier block's."""
        if tier < 0:
            return []
        names = [term.parts[0] for term in self.objects]
        drawn = dict.fromkeys(map(tuple, self.tiers[tier](Rng(f"{names}/{tier}"))))
        blocks = [Example(parts[0].height, dict(zip(names, parts))) for parts in drawn]
        quantities = *self.vocabulary, *self.given, *chain(*self.trivialities)
        for n in {block.n for block in blocks}:
            Batch([block for block in blocks if block.n == n]).measure(quantities)
        counts = [q.key for q in quantities if not MEASURES[q.measure].denial]
        distinct: dict[object, Example] = {}
        for block in self.blocks(tier - 1) + blocks:
            distinct.setdefault((block.n, *map(block.known.get, counts)), block)
        return list(distinct.values())

    @cache  # noqa: B019
    def census(self, tier: int, n: int) -> Census:
        return Census([block for block in self.blocks(tier) if block.n <= n], n)


class Batch:
    """Blocks of one dimension, worked on side by side.

    Small sparse matrices have few products, and fewer null spaces and ranges. So equal values are
    made one object, and no operation is done twice on the same objects.
    """

    def __init__(self, blocks: Sequence[Example]) -> None:
        self.blocks = blocks
        # Given its operands, an operation looks only at the block's inner product.
        by_gram: dict[Matrix, Example] = {}
        self._spaces = [by_gram.setdefault(block.gram, block) for block in blocks]
        self._columns: dict[str, list[Any]] = {}
        self._objects: dict[object, Any] = {}
        self._done: defaultdict[object, dict[tuple[int, ...], Any]] = defaultdict(dict)

    def measure(self, quantities: Iterable[Quantity]) -> None:
        """Leave each block knowing these."""
        for q in quantities:
            key, values = q.key, self._apply(MEASURES[q.measure].value, q.parts)
            for block, value in zip(self.blocks, values):
                block.known[key] = value

    def _column(self, x: Term | int) -> list[Any]:
        """The term's value on each block."""
        if not isinstance(x, Term):
            return [x] * len(self.blocks)
        if x.text not in self._columns:
            rule = OPERATIONS[x.operation].value
            self._columns[x.text] = (
                [self._shared(rule(block, *x.parts)) for block in self.blocks]
                if x.is_unknown
                else self._apply(rule, x.parts)
            )
        return self._columns[x.text]

    def _apply(self, rule: Callable[..., Any], parts: Sequence[Term | int]) -> list[Any]:
        columns, done = [self._spaces, *map(self._column, parts)], self._done[rule]
        keys = list(zip(*[map(id, column) for column in columns]))
        for key, operands in zip(keys, zip(*columns)):
            if key not in done:
                done[key] = self._shared(rule(*operands))
        return list(map(done.__getitem__, keys))

    def _shared(self, x: Any) -> Any:
        if type(x) is LazySubspace:
            return self._objects.setdefault((x.equations, frozenset(x.rows)), x)
        if type(x) is Matrix:
            return self._objects.setdefault((x.numerators, x.denominator), x)
        return x
