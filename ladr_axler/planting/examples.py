"""A hidden example, and a few of its properties that no plainer example has all of."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, reduce
from itertools import islice, tee
from operator import and_
from typing import Any, NamedTuple

from ..givens.properties import Property, Quantity
from ..givens.terms import Example
from .binding import Candidate, excluding, independent, tightened
from .catalogues import Catalogue
from .census import Census, joining, stated
from .draws import Level, Rng

TIGHTENED = 7
"""From this level there are more properties than a census can show to be independent."""


class Plan(NamedTuple):
    """A level's problems: on ℝⁿ, with this many properties, which need a block of this tier."""

    catalogue: Catalogue
    n: int
    tier: int
    properties: int


def ladder(
    catalogue: Catalogue, *, n: Sequence[int], tier: Sequence[int], properties: Sequence[int]
) -> list[Plan]:
    """The plans of successive levels."""
    return [Plan(catalogue, *sizes) for sizes in zip(n, tier, properties, strict=True)]


@dataclass(frozen=True, eq=False)
class Planter:
    """It knows each quantity by its place in the level's `vocabulary`."""

    plan: Plan
    level: Level

    @cached_property
    def census(self) -> Census:
        return self.plan.catalogue.census(self.plan.tier, self.plan.n)

    @cached_property
    def vocabulary(self) -> list[Quantity]:
        """Short terms at first. In the end, no dimension that gives a whole unknown away."""
        longest, blunt = self.level.pick(3, 3, 3, 4, 5, 99), self.level >= 9
        return [
            q
            for q in self.plan.catalogue.vocabulary
            if q.size <= longest
            and not (blunt and len(q.letters) == 1 and q.measure == "dimension")
        ]

    @cached_property
    def plain_blocks(self) -> int:
        earlier = self.plan.catalogue.blocks(self.plan.tier - 1)
        return sum(block.n <= self.plan.n for block in earlier)

    @cached_property
    def plain(self) -> int:
        """The sums that no problem may pay: those of earlier tiers, those in which an operator is
        0, and from level 4 those in which every operator's square is 0 or I."""
        operators = self.plan.catalogue.trivialities
        plain = self.census.of_first(self.plain_blocks)
        squares = self.census.everything if operators and self.level >= 4 else 0
        for equations in operators:
            zero, square_zero, involution = [self.census.having(q, True) for q in equations]
            plain |= zero
            squares &= square_zero | involution
        return plain | squares

    def draw(self, rng: Rng) -> tuple[list[Property], list[Example]]:
        """The properties, and the summands of an example that has them."""
        subject, cores = self.plan.catalogue.subject, self.census.blocks[self.plain_blocks :]
        while True:
            core = rng.choice(cores)
            # A sum seldom has a property by chance, so some of the core's are kept for all of it.
            main, others = self._themes(core)
            count = rng.integer(0, 2) + bool(subject)
            kept = rng.sample(main, min(count, len(main)))
            kept += rng.sample(others, min(count - len(kept), len(others)))
            if summands := self._filled(rng, core, kept):
                chosen = self._chosen(kept + rng.shuffled(range(len(self.vocabulary))), summands)
                named = {x for p in chosen for x in p.quantity.letters}
                if named == self._letters and any(map(subject or bool, chosen)):
                    return sorted(chosen, key=lambda p: self._places[p.quantity.key]), summands

    @cache  # noqa: B019 (there is one planter for a level, and it lives as long)
    def _themes(self, core: Example) -> tuple[list[int], list[int]]:
        """The statements true of it that are on the catalogue's subject, and other equations."""
        subject, values = self.plan.catalogue.subject or bool, self._values(core)
        true = [(k, q) for k, q in enumerate(self.vocabulary) if values[k] is True]
        main = [k for k, q in true if subject(Property(q, True))]
        return main, [k for k, q in true if q.measure == "equation" and k not in main]

    @cache  # noqa: B019
    def _values(self, block: Example) -> list[Any]:
        return [block.known[key] for key in self._places]

    def _filled(self, rng: Rng, core: Example, kept: Iterable[int]) -> list[Example]:
        summands, room = [core], self.plan.n - core.n
        blocks = self._fitting(room)
        for key in [self.vocabulary[k].key for k in kept]:
            blocks = [b for b in blocks if b.known[key]]
        while room and (blocks := [b for b in blocks if b.n <= room]):
            summands.append(rng.choice(blocks))
            room -= summands[-1].n
        return [] if room else summands

    @cache  # noqa: B019
    def _fitting(self, room: int) -> list[Example]:
        return [block for block in self.census.blocks if block.n <= room]

    def _chosen(self, asked: Sequence[int], hidden: list[Example]) -> list[Property]:
        """As many properties as the plan has, or none."""
        rivals, count = self.census.everything, self.plan.properties
        for quantity in self.plan.catalogue.given:
            rivals &= self.census.having(quantity, sum(map(quantity.of, hidden)))
        first, more = tee(self._candidates(asked, hidden))
        chosen = excluding(first, rivals & self.plain)
        if chosen is None or len(chosen) > count:
            return []
        if self.level < TIGHTENED:
            chosen = independent(chosen, more, rivals, count, self._most)
        else:
            chosen = tightened(chosen, islice(more, 3 * count), rivals, count, self._most)
        paid = reduce(and_, [sums for _, sums in chosen], rivals).bit_count()
        return [p for p, _ in chosen] if len(chosen) == count and paid <= self._most else []

    def _candidates(self, asked: Iterable[int], hidden: list[Example]) -> Iterator[Candidate]:
        """Denials abound, and polynomials say too much, so few of either are offered."""
        denials, polynomials = 1 + self.plan.properties // 3, 1
        values = list(zip(*map(self._values, hidden)))
        for k in asked:
            join = self._joins[k]
            if join is frozenset and not polynomials:
                continue
            joined = join(values[k])
            if (denials or joined is not False) and (candidate := self._candidate(k, joined)):
                denials -= joined is False
                polynomials -= join is frozenset
                yield candidate

    @lru_cache(maxsize=2**16)  # noqa: B019
    def _candidate(self, k: int, joined: Any) -> Candidate | None:
        """None if it cannot be stated, or if most sums have it, so that it says little."""
        if (value := stated(joined)) is None:
            return None
        sums = self.census.having(self.vocabulary[k], value)
        common = self.census.everything.bit_length() * self.level.between(90, 65) // 100
        return (Property(self.vocabulary[k], value), sums) if sums.bit_count() <= common else None

    @cached_property
    def _joins(self) -> list[Callable[[Iterable[Any]], Any]]:
        return list(map(joining, self.vocabulary))

    @cached_property
    def _most(self) -> int:
        """How many sums a problem may pay, so that no example learnt by heart answers many."""
        allowed = (self.census.everything ^ self.plain).bit_count()
        return 1 + allowed // self.level.pick(100, 100, 500)

    @cached_property
    def _letters(self) -> set[str]:
        return {x for q in self.vocabulary for x in q.letters}

    @cached_property
    def _places(self) -> dict[str, int]:
        return {q.key: k for k, q in enumerate(self.vocabulary)}
