"""Sets of tasks: topics interleaved by weight, with no prompt twice."""

import heapq
import warnings
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, islice, tee
from itertools import count as naturals
from typing import Unpack

from ..planting.draws import LEVELS, Rng
from .minting import Address, Task, mint
from .selection import DEFAULT_SEED, Options, Selection, Topics, select
from .suites import Quota

MAX_REPEATS = 100
"""A level has run dry when this many fresh draws in a row repeat earlier tasks."""

Mapper = Callable[[Callable[[Address], Task], Iterable[Address]], Iterable[Task]]


def generate(
    seed: int = DEFAULT_SEED, scale: float = 1.0, topics: Topics = None, **options: Unpack[Options]
) -> Iterator[Task]:
    """Certified tasks, minted as they are asked for. The arguments are checked at once.

    With no `options`, they are the eval split of the suite `core`. docs/tasks.md has the rest.
    """
    return stream(select(seed, scale, topics, **options))


def stream(selection: Selection, mapper: Mapper = map) -> Iterator[Task]:
    """The selection's tasks. Any `mapper` that keeps order, such as a pool's, gives the same."""
    supply = Supply(selection)
    # A mapper that reads ahead may mint at a level that has run dry by the time its turn comes.
    ahead, behind = tee((slot, supply.address(slot)) for slot in addresses(selection))
    minted = mapper(mint, (address for _, address in ahead))
    for task, (slot, address) in zip(minted, behind):
        yield supply.fill(slot, {address: task})


class Supply:
    """The tasks given so far, and the levels of each topic that still have new ones."""

    def __init__(self, selection: Selection) -> None:
        self.seen: set[str] = set()
        self.given: Counter[tuple[str, int]] = Counter()
        self.weights: defaultdict[str, dict[int, float]] = defaultdict(dict)
        for topic, levels, weight in selection.quotas:
            self.weights[topic] |= dict.fromkeys(levels, weight)

    def address(self, slot: Address) -> Address:
        """The slot's own address, or, once its level is dry, one at another level, by weight."""
        weights = self.weights[slot.topic]
        if slot.level in weights:
            return slot
        totals = list(accumulate(weights.values()))
        point = totals[-1] * Rng(f"{tuple(slot)}").integer(0, 999_999) / 1_000_000
        heir = list(weights)[bisect(totals, point, hi=len(totals) - 1)]
        # The heir's own places are the natural numbers, so those it inherits are negative.
        return slot._replace(level=heir, place=-(slot.place * len(LEVELS) + slot.level))

    def fill(self, slot: Address, minted: dict[Address, Task]) -> Task:
        """A new task for the slot. What was `minted` already only saves time."""
        address = self.address(slot)
        while (task := minted.get(address) or mint(address)).id in self.seen:
            if address.retry < MAX_REPEATS:
                address = address._replace(retry=address.retry + 1)
            else:
                self._run_dry(address)
                address = self.address(slot)
        self.seen.add(task.id)
        self.given[task.topic, task.level] += 1
        return task

    def _run_dry(self, address: Address) -> None:
        topic, level = address.topic, address.level
        news = (
            f"{topic} at level {level} ran out of {address.split} problems "
            f"after {self.given[topic, level]:,}"
        )
        if len(self.weights[topic]) == 1:
            raise ValueError(f"count or scale is too large: {news}, and no other level is left")
        del self.weights[topic][level]
        warnings.warn(f"{news}; its share passes to the topic's other levels", stacklevel=4)


def addresses(selection: Selection) -> Iterator[Address]:
    timetables = [_timetable(selection, quota) for quota in selection.quotas]
    return (address for _, address in islice(heapq.merge(*timetables), selection.count))


def _timetable(selection: Selection, quota: Quota) -> Iterator[tuple[float, Address]]:
    """A quota's tasks fall due `weight` times in each unit of time, whatever else is chosen."""
    seed, split = selection.seed, selection.split
    rng = Rng(f"{seed}/{quota.topic}/{quota.levels}")
    phase, levels = rng.integer(1, 9999) / 10000, rng.shuffled(quota.levels)
    for k in naturals():
        place, turn = divmod(k, len(levels))
        yield (k + phase) / quota.weight, Address(seed, split, quota.topic, levels[turn], place)
