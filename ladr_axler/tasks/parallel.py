"""Minting on several cores, with the same tasks in the same order as on one."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import islice
from threading import Thread
from typing import TYPE_CHECKING, TypeVar

from .minting import Task
from .selection import Selection
from .stream import stream

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

A = TypeVar("A")
B = TypeVar("B")

CHUNK = 128
CHUNKS_AHEAD_PER_WORKER = 4


def stream_in_parallel(selection: Selection, workers: int | None = None) -> Generator[Task]:
    """`stream` on `workers` processes, by default one for each core. Closing it stops them."""
    if workers is not None and (type(workers) is not int or workers < 1):
        raise ValueError(f"workers must be a positive integer, not {workers!r}")
    workers = min(workers or _cores(), selection.count // CHUNK)
    if workers <= 1:
        yield from stream(selection)
        return

    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # A fork is unsafe beside the threads of pyarrow and of a progress bar.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _follow_parent)
    ahead = CHUNKS_AHEAD_PER_WORKER * workers
    try:
        yield from stream(selection, lambda mint, items: ordered_map(pool, mint, items, ahead))
    finally:
        pool.shutdown(cancel_futures=True)


def ordered_map(
    pool: "Executor", function: Callable[[A], B], items: Iterable[A], ahead: int
) -> Iterator[B]:
    """Like `pool.map`, but reading at most `ahead` chunks beyond the one being consumed."""
    pending: deque[Future[list[B]]] = deque()
    for chunk in batched(items, CHUNK):
        pending.append(pool.submit(_map_chunk, function, chunk))
        if len(pending) > ahead:
            yield from pending.popleft().result()
    while pending:
        yield from pending.popleft().result()


def batched(items: Iterable[A], size: int) -> Iterator[list[A]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, size)), [])


def _map_chunk(function: Callable[[A], B], chunk: list[A]) -> list[B]:
    return list(map(function, chunk))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""
    from multiprocessing import parent_process

    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=exit_with_parent, daemon=True).start()
