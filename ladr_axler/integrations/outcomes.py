"""The rewards' side of a curriculum's folder: they append outcomes, and read the levels to log.

Each process writes a file of its own, so that none waits for another, on any number of machines.
"""

import json
import os
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar
from uuid import uuid4

from ..planting.draws import LEVELS

X = TypeVar("X")
METRICS = "levels.json"


class Ticket(NamedTuple):
    """Goes with a task to its reward, as a JSON string. `outcomes` is the run's own folder."""

    outcomes: str
    draw: int
    topic: str
    level: int


class Outcome(NamedTuple):
    """Of `size` rollouts of the run's draw, `right` were paid."""

    draw: int
    topic: str
    level: int
    right: int
    size: int

    @classmethod
    def of(cls, fields: Any) -> Self:
        draw, topic, level, right, size = fields
        whole = all(type(x) is int and 0 <= x < 2**53 for x in (draw, level, right, size))
        if not (whole and type(topic) is str and level in LEVELS and right <= size and size):
            raise ValueError("not an outcome")
        return cls(*fields)

    def joined(self, other: Self | None) -> Self:
        if other is None:
            return self
        return self._replace(right=self.right + other.right, size=self.size + other.size)


def report(rewards: Iterable[tuple[str | None, float]]) -> dict[str, float]:
    """Append each reward that has a ticket, and return the curriculum's metrics.

    A folder that is out of reach costs these outcomes and a warning, and training goes on.
    """
    by_folder = defaultdict(list)
    for text, reward in rewards:
        if text:
            path, *about = Ticket(*json.loads(text))
            by_folder[Path(path)].append([*about, int(reward), 1])
    metrics: dict[str, float] = {}
    for folder, outcomes in by_folder.items():
        try:
            append(folder / _own_file(os.getpid()), outcomes)
            metrics |= json.loads((folder.parent / METRICS).read_bytes())
        except (OSError, ValueError) as error:
            warnings.warn(
                f"cannot use the curriculum's folder {folder.parent} ({type(error).__name__}). "
                "Every machine must be able to write to it, at that path.",
                stacklevel=1,
            )
    return metrics


def append(path: Path, values: Iterable[object]) -> None:
    """As JSON Lines. They start on a new line, even after a write that was cut short."""
    data = "".join(json.dumps(value) + "\n" for value in values).encode()
    with path.open("a+b") as file:
        file.seek(max(0, file.tell() - 1))
        file.write(data if file.read(1) in b"\n" else b"\n" + data)


def lines(path: Path, start: int, parse: Callable[[Any], X]) -> Iterator[tuple[X | None, int]]:
    """Each whole line from this byte on, or None if it is damaged, and the byte after it."""
    with path.open("rb") as file:
        file.seek(start)
        for line in file:
            if not line.endswith(b"\n"):
                return  # it is still being written, or its writer was killed
            start += len(line)
            try:
                value = parse(json.loads(line))
            except (ValueError, TypeError, KeyError, RecursionError):
                value = None
            yield value, start


def read_outcomes(folder: Path, read: dict[str, int]) -> tuple[list[Outcome], dict[str, int]]:
    """What lies past the bytes already `read` of each file, joined by draw; and the new ends."""
    groups: dict[int, Outcome] = {}
    ends = {}
    for path in sorted(folder.glob("*.jsonl")):
        try:
            if path.stat().st_size > (start := read.get(path.name, 0)):
                for outcome, end in lines(path, start, Outcome.of):
                    ends[path.name] = end
                    if outcome:
                        groups[outcome.draw] = outcome.joined(groups.get(outcome.draw))
        except OSError:
            continue  # it is tried again at the next reading
    return sorted(groups.values()), ends


@cache
def _own_file(process: int) -> str:
    """Process ids repeat across machines and restarts."""
    return f"{process}-{uuid4().hex[:12]}.jsonl"
