"""A hidden example, and a few of its properties that no plainer example has all of."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, reduce
from itertools import islice, tee
from operator import and_
from typing import NamedTuple

from ..exact import Matrix
from ..givens.properties import MEASURES, Property, Quantity, equation
from ..givens.terms import ZERO, Example, I, Term
from .binding import Candidate, excluding, independent, tightened
from .census import Census, property_of
from .draws import Level, Rng

Block = Sequence[Matrix]
"""A matrix for each of a catalogue's objects."""
Tier = Callable[[Rng], Iterable[Block]]

TIGHTENED = 7
"""From this level there are more properties than a census can show to be independent."""


@dataclass(frozen=True, eq=False)
class Catalogue:
    """What can be said of some objects, and the blocks of their examples, plainest first."""

    objects: tuple[Term, ...]
    vocabulary: Sequence[Quantity]
    tiers: Sequence[Tier]
    subject: Callable[[Property], bool] | None = None
    """If there is one, every problem lists a property that it picks."""
    given: Sequence[Quantity] = ()
    """Those that the prompt settles in some other way than by listing them."""

    @cache  # noqa: B019 (there is one catalogue for a topic, and it lives as long)
    def blocks(self, tier: int) -> list[Example]:
        """Those up to this tier, without any whose numbers are all an earlier block's."""
        if tier < 0:
            return []
        names = [term.parts[0] for term in self.objects]
        drawn = self.tiers[tier](Rng(f"{names}/{tier}"))
        blocks = [Example(parts[0].height, dict(zip(names, parts))) for parts in drawn]
        counts = [q for q in (*self.vocabulary, *self.given) if not MEASURES[q.measure].denial]
        distinct: dict[object, Example] = {}
        for block in self.blocks(tier - 1) + blocks:
            distinct.setdefault((block.n, *[q.of(block) for q in counts]), block)
        return list(distinct.values())

    @cache  # noqa: B019
    def census(self, tier: int, n: int) -> Census:
        return Census([block for block in self.blocks(tier) if block.n <= n], n)


class Plan(NamedTuple):
    """A level's problems: on ℝⁿ, with this many properties, which need a block of this tier."""

    catalogue: Catalogue
    n: int
    tier: int
    properties: int


@dataclass(frozen=True, eq=False)
class Planter:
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
    def themes(self) -> list[Quantity]:
        subject = self.plan.catalogue.subject or bool
        statements = [q for q in self.vocabulary if MEASURES[q.measure].denial]
        return [q for q in statements if q.measure == "equation" or subject(Property(q, True))]

    @cached_property
    def plain_blocks(self) -> int:
        earlier = self.plan.catalogue.blocks(self.plan.tier - 1)
        return sum(block.n <= self.plan.n for block in earlier)

    @cached_property
    def plain(self) -> int:
        """The sums that no problem may pay: those of earlier tiers, those in which an operator is
        0, and from level 4 those in which every operator's square is 0 or I."""
        operators = [T for T in self.plan.catalogue.objects if T.operation == "operator"]
        plain = self.census.of_first(self.plain_blocks)
        squares = self.census.everything if operators and self.level >= 4 else 0
        for T in operators:
            sides = (T, ZERO), (T**2, ZERO), (T**2, I)
            zero, square_zero, involution = [self.census.having(equation(*x), True) for x in sides]
            plain |= zero
            squares &= square_zero | involution
        return plain | squares

    def draw(self, rng: Rng) -> tuple[list[Property], list[Example]]:
        """The properties, and the summands of an example that has them."""
        subject = self.plan.catalogue.subject
        while True:
            core = rng.choice(self.census.blocks[self.plain_blocks :])
            # A sum seldom has a property by chance, so some of the core's are kept for all of it.
            true = rng.shuffled([q for q in self.themes if q.of(core) is True])
            if subject:
                true.sort(key=lambda q: not subject(Property(q, True)))
            kept = true[: rng.integer(0, 2) + bool(subject)]
            if summands := self._filled(rng, core, kept):
                chosen = self._chosen(kept + rng.shuffled(self.vocabulary), summands)
                named = {x for p in chosen for x in p.quantity.letters}
                if named == self._letters and any(map(subject or bool, chosen)):
                    return sorted(chosen, key=lambda p: self._places[p.quantity.key]), summands

    def _filled(self, rng: Rng, core: Example, kept: Sequence[Quantity]) -> list[Example]:
        summands, room = [core], self.plan.n - core.n
        blocks = [b for b in self.census.blocks if b.n <= room and all(q.of(b) for q in kept)]
        while blocks := [b for b in blocks if b.n <= room]:
            summands.append(rng.choice(blocks))
            room -= summands[-1].n
        return [] if room else summands

    def _chosen(self, asked: Sequence[Quantity], hidden: list[Example]) -> list[Property]:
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
            chosen = tightened(chosen, islice(more, 3 * count), rivals, count)
        paid = reduce(and_, [sums for _, sums in chosen], rivals).bit_count()
        return [p for p, _ in chosen] if len(chosen) == count and paid <= self._most else []

    def _candidates(self, asked: Iterable[Quantity], hidden: list[Example]) -> Iterator[Candidate]:
        """Those that most sums have say little. Denials abound, and polynomials say too much."""
        denials, polynomials = 1 + self.plan.properties // 3, 1
        common = self.census.everything.bit_length() * self.level.between(90, 65) // 100
        for quantity in asked:
            if not polynomials and quantity.measure == "minimal polynomial":
                continue
            found = property_of(quantity, hidden)
            if not found or (found.value is False and not denials):
                continue
            if (sums := self.census.having(quantity, found.value)).bit_count() <= common:
                denials -= found.value is False
                polynomials -= quantity.measure == "minimal polynomial"
                yield found, sums

    @cached_property
    def _most(self) -> int:
        """How many sums a problem may pay, so that no example learnt by heart answers many."""
        return 1 + (self.census.everything ^ self.plain).bit_count() // self.level.pick(
            100, 100, 500
        )

    @cached_property
    def _letters(self) -> set[str]:
        return {x for q in self.vocabulary for x in q.letters}

    @cached_property
    def _places(self) -> dict[str, int]:
        return {q.key: k for k, q in enumerate(self.vocabulary)}
