"""Minting on several cores, with the same tasks in the same order as on one.

Each worker has a pipe to itself, so its death ends that pipe. The standard pools share one, and
wait for good on the rest of a message whose sender was killed.
"""

import os
import signal
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from .minting import Task
from .selection import Selection
from .stream import stream

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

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
    with ExitStack() as stack:
        pool = [stack.enter_context(closing(Worker())) for _ in range(workers)]
        yield from stream(selection, partial(ordered_map, pool))


class Worker:
    """A process that maps a function over one chunk at a time."""

    def __init__(self) -> None:
        from multiprocessing import get_context

        # A fork is unsafe beside the threads of pyarrow and of a progress bar.
        context = get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=[far_end], daemon=True)
        with far_end:
            self.process.start()

    def send(self, function: Callable[[Any], object], chunk: list[Any]) -> None:
        with suppress(ConnectionError):  # `receive` reports the death
            self.pipe.send((function, chunk))

    def receive(self) -> Any:
        try:
            return self.pipe.recv()
        except (EOFError, OSError):
            self.process.join()
            code = self.process.exitcode or 0
            fate = f"was killed by signal {-code}" if code < 0 else f"exited with status {code}"
            raise ChildProcessError(f"worker process {self.process.pid} {fate}") from None

    def close(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def ordered_map(
    pool: Sequence[Worker], function: Callable[[A], B], items: Iterable[A]
) -> Iterator[B]:
    """Like `map`, but shared among the workers, who keep only a few chunks ahead of the reader."""
    from multiprocessing.connection import wait

    chunks, ahead = enumerate(batched(items, CHUNK)), CHUNKS_AHEAD_PER_WORKER * len(pool)
    busy: dict[Worker, int] = {}
    done: dict[int, list[B] | Exception] = {}
    due = 0
    while True:
        idle = [worker for worker in pool if worker not in busy]
        for worker, (number, chunk) in zip(idle[: ahead - len(busy) - len(done)], chunks):
            worker.send(function, chunk)
            busy[worker] = number
        if due in done:
            if isinstance(results := done.pop(due), Exception):
                raise results
            yield from results
            due += 1
        elif not busy:
            return
        ready = wait([worker.pipe for worker in busy], 0 if due in done or not busy else None)
        for worker in [worker for worker in busy if worker.pipe in ready]:
            done[busy.pop(worker)] = worker.receive()


def batched(items: Iterable[A], size: int) -> Iterator[list[A]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, size)), [])


def _serve(pipe: "Connection") -> None:
    """A worker leaves Ctrl-C to its parent, and ends when the parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        while True:
            function, chunk = pipe.recv()
            try:
                results: object = list(map(function, chunk))
            except Exception as error:
                results = error
            pipe.send(results)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
