"""What the benchmarks share."""

import gc
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple


class Row(NamedTuple):
    """Seconds for the same work, here and in the peer."""

    work: str
    peer: str
    ours: float
    theirs: float

    def cells(self) -> list[str]:
        ratio = self.theirs / self.ours
        times = [duration(self.ours), duration(self.theirs)]
        return [self.work, self.peer, *times, f"{ratio:.3g}×"]


def seconds(work: Callable[..., object], *arguments: Any) -> float:
    """CPU time, which other processes disturb less than they do the clock."""
    gc.freeze()  # One collection over all that was made before would outweigh a short row.
    start = time.process_time()
    work(*arguments)
    elapsed = time.process_time() - start
    gc.unfreeze()
    return elapsed


def duration(s: float) -> str:
    return f"{s * 1e6:.0f} µs" if s < 1e-3 else f"{s * 1e3:.3g} ms" if s < 1 else f"{s:.3g} s"


def print_table(heading: list[str], rows: Iterable[list[str]]) -> None:
    print("|", " | ".join(heading), "|\n" + "|---" * len(heading) + "|")
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)
    print()
