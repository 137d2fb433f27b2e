"""A curriculum that lives in a folder, so that processes can share it and a run can resume.

Whichever process first needs a draw makes it, under a lock, and writes it in the journal with the
outcomes that it had read. Every other process, and every restart, follows the journal.
"""

import json
import os
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path
from statistics import multimode
from typing import Any, NamedTuple, Self
from uuid import uuid4

from ..tasks.curriculum import Curriculum
from ..tasks.minting import Task
from .files import write_whole
from .outcomes import METRICS, Outcome, Ticket, append, lines, read_outcomes

ABOUT, JOURNAL = "curriculum.json", "draws.jsonl"
READING = 8
"""The outcomes are read once in this many draws."""
PATIENCE = 128
"""A group that lacks rollouts is taken as it is, when none has come for this many draws."""
HEARD = 1024
"""The usual size of a group is the commonest among this many."""
SILENCE = 4096
"""This many draws with no outcome earn a warning."""

Folder = str | os.PathLike[str]


class Entry(NamedTuple):
    """A line of the journal. `read` holds how far each file of outcomes had been read."""

    draw: int
    outcomes: list[Outcome]
    read: dict[str, int]
    task: Task

    @classmethod
    def of(cls, fields: Any) -> Self:
        draw, outcomes, read, task = fields
        return cls(int(draw), list(map(Outcome.of, outcomes)), dict(read), Task(**task))


class Sampler:
    """Tasks, each with the ticket by which its rewards come back. `options` are `Curriculum`'s."""

    def __init__(self, folder: Folder, **options: Any) -> None:
        if not isinstance(folder, str | os.PathLike) or not os.fspath(folder):
            raise ValueError(f"curriculum must be the path of a folder, not {folder!r}")
        self.folder = Path(folder).expanduser().absolute()
        self.curriculum = Curriculum(**options)
        self._journal, self._followed = self.folder / JOURNAL, 0
        self._read: dict[str, int] = {}
        self._waiting: dict[int, tuple[Outcome, int]] = {}
        self._sizes: dict[int, int] = {}
        self._last_heard = 0
        self._outcomes = self._open()

    def __iter__(self) -> Iterator[tuple[Task, str]]:
        """The run's stream from its start, the same for every reader. Old tasks are not minted."""
        start = 0
        while True:
            with self._lock():
                found = list(islice(lines(self._journal, start, Entry.of), 256))
                found = found or [(self._draw(), self._followed)]
            start = found[-1][1]
            yield from (self._with_ticket(entry) for entry, _ in found if entry)

    def fresh(self) -> tuple[Task, str]:
        """A task that no reader has had."""
        with self._lock():
            return self._with_ticket(self._draw())

    def _open(self) -> Path:
        """Claim the folder, or check that it is this run's. Return where the outcomes go."""
        self.folder.mkdir(parents=True, exist_ok=True)
        about = self.folder / ABOUT
        if any(p.name[0] != "." for p in self.folder.iterdir()) and not about.exists():
            raise ValueError(f"{self.folder} holds other files; give the curriculum a new folder")
        with self._lock():
            if not about.exists():
                write_whole(about, json.dumps(self.curriculum.identity() | {"run": uuid4().hex}))
                self._publish()
            saved, outcomes = read_about(self.folder)
            try:
                self.curriculum.check_identity(saved)
            except ValueError as error:
                advice = "Repeat that run's options to resume it, or name a new folder."
                raise ValueError(f"cannot use {self.folder}: {error}. {advice}") from None
            self._journal.touch()
            outcomes.mkdir(exist_ok=True)
        if any(outcomes.iterdir()):
            news = f"resuming the curriculum in {self.folder}; a new run needs a new folder"
            warnings.warn(news, stacklevel=1)
        return outcomes

    def _lock(self) -> AbstractContextManager[object]:
        from filelock import FileLock

        return FileLock(self.folder / ".lock").acquire(poll_interval=0.005)

    def _draw(self) -> Entry:
        """Catch up with the journal, and add a line to it."""
        for entry, end in lines(self._journal, self._followed, Entry.of):
            self._followed = end
            if entry:
                self._hear(entry.outcomes, entry.read)
                self.curriculum.draws = entry.draw
                self.curriculum.choose()
                self.curriculum.remember(entry.task)
        os.truncate(self._journal, self._followed)  # half a line is a task that nobody had
        draw = self.curriculum.draws
        outcomes, read = ([], {}) if draw % READING else read_outcomes(self._outcomes, self._read)
        self._hear(outcomes, read)
        if draw - self._last_heard == SILENCE:
            news = f"no reward has reached {self.folder} in {SILENCE:,} draws, so no level moves"
            warnings.warn(news, stacklevel=1)
        task = next(self.curriculum)
        append(self._journal, [[draw, outcomes, read, vars(task)]])
        self._followed = self._journal.stat().st_size
        if outcomes:
            self._publish()
        return Entry(draw, outcomes, read, task)

    def _hear(self, outcomes: list[Outcome], read: dict[str, int]) -> None:
        """Rollouts come singly, and no reward knows how many make a group. The others tell."""
        now = self.curriculum.draws
        self._read |= read
        for outcome in outcomes:
            if outcome.draw < now and outcome.topic in self.curriculum.cells:
                earlier, _ = self._waiting.get(outcome.draw, (None, None))
                self._waiting[outcome.draw] = outcome.joined(earlier), now
                self._sizes[outcome.draw] = self._sizes.get(outcome.draw, 0) + outcome.size
                self._last_heard = now
        if now % READING or not self._waiting:
            return
        for old in list(islice(self._sizes, max(0, len(self._sizes) - HEARD))):
            del self._sizes[old]
        usual = max(multimode(self._sizes.values()))
        for group, heard in list(self._waiting.values()):
            if group.size >= usual or now - heard >= PATIENCE:
                del self._waiting[group.draw]
                self.curriculum.record(group.topic, group.level, group.right, group.size)

    def _publish(self) -> None:
        write_whole(self.folder / METRICS, json.dumps(self.curriculum.metrics()))

    def _with_ticket(self, entry: Entry) -> tuple[Task, str]:
        task = entry.task
        return task, json.dumps(Ticket(str(self._outcomes), entry.draw, task.topic, task.level))


def read_about(folder: Path) -> tuple[dict[str, Any], Path]:
    """The run's identity, and its outcomes' folder, which a stray writer of another run lacks."""
    try:
        saved = json.loads((folder / ABOUT).read_bytes())
        return saved, folder / f"outcomes-{saved['run']}"
    except FileNotFoundError:
        raise ValueError(f"{folder} is not a curriculum's folder: it has no {ABOUT}") from None
    except (ValueError, TypeError, KeyError) as error:
        raise ValueError(f"{folder / ABOUT} is damaged") from error
