"""Sets of tasks: topics interleaved by weight, with no prompt twice."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import count as naturals
from itertools import islice, tee

from ..planting.draws import Rng
from .minting import Address, Task, mint
from .selection import DEFAULT_SEED, Levels, MixPath, Selection, Topics, select
from .suites import Quota

MAX_REPEATS = 100

Mapper = Callable[[Callable[[Address], Task], Iterable[Address]], Iterable[Task]]


def generate(
    seed: int = DEFAULT_SEED,
    scale: float = 1.0,
    topics: Topics = None,
    *,
    suite: str = "core",
    levels: Levels = None,
    count: int | None = None,
    split: str = "eval",
    mix: MixPath = None,
) -> Iterator[Task]:
    """Certified tasks, minted as they are asked for. The arguments are checked at once."""
    return stream(
        select(seed, scale, topics, suite=suite, levels=levels, count=count, split=split, mix=mix)
    )


def stream(selection: Selection, mapper: Mapper = map) -> Iterator[Task]:
    """The selection's tasks. Any `mapper` that keeps order, such as a pool's, gives the same."""
    seen: set[str] = set()
    ahead, behind = tee(addresses(selection))
    for task, address in zip(mapper(mint, ahead), behind):
        while task.id in seen:
            address = address._replace(retry=address.retry + 1)
            if address.retry > MAX_REPEATS:
                raise ValueError(
                    f"count or scale is too large: {address.topic} at level {address.level} ran "
                    f"out of {address.split} problems after {address.place:,}"
                )
            task = mint(address)
        seen.add(task.id)
        yield task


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
