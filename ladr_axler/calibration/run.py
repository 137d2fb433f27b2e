"""A saved run: `run.json` holds its settings and tasks, and `rollouts.jsonl` its replies."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields
from hashlib import blake2b
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from ..tasks.minting import Task
from ..tasks.mix import read_mix
from ..tasks.selection import parse_levels, parse_topics, select
from ..tasks.stream import stream

FORMAT = 1
MANIFEST, ROLLOUTS = "run.json", "rollouts.jsonl"
SUMMARY, PAGE, MIX = "summary.json", "report.html", "mix.toml"

Settings = dict[str, Any]
"""All that decides what is asked, and of whom: runs that differ here are never mixed.

An absent setting is the same as None, so a later release can add one and still resume old runs.
"""


@dataclass(frozen=True)
class Rollout:
    """One call: a reply, or the `error` that came in its place."""

    task: str
    index: int
    reply: str | None = None
    reasoning: str | None = None
    finish_reason: str | None = None
    reason: str | None = None
    """The verdict on arrival. Reports grade again, and need this only if they cannot."""
    error: str | None = None
    prompt_tokens: int = 0
    completion_tokens: int = 0
    reasoning_tokens: int = 0
    refused: tuple[str, ...] = ()
    """The sampling settings that the server would not take."""

    @property
    def key(self) -> tuple[str, int]:
        return self.task, self.index

    @property
    def truncated(self) -> bool:
        return self.finish_reason in ("length", "max_tokens")

    @classmethod
    def parse(cls, line: bytes) -> Self:
        record = {**json.loads(line)}
        values = {f.name: record[f.name] for f in fields(cls) if f.name in record}
        for name, value in values.items():
            if not isinstance(value, list if name == "refused" else cls.__annotations__[name]):
                raise ValueError(f"{name} has the wrong type")
        values["refused"] = tuple(map(str, values.get("refused", ())))
        return cls(**values)


@dataclass(frozen=True)
class Run:
    folder: Path
    settings: Settings
    tasks: dict[str, Task]

    @classmethod
    def load(cls, folder: Path) -> Self:
        path = folder / MANIFEST
        try:
            manifest = json.loads(path.read_bytes())
            if (version := manifest["format"]) <= FORMAT:
                tasks = {task["id"]: Task(**task) for task in manifest["tasks"]}
                return cls(folder, manifest["settings"], tasks)
        except (ValueError, TypeError, LookupError) as error:
            raise ValueError(f"{path} is damaged: {error!r}") from error
        raise ValueError(
            f"{path} is in format {version}, and this release reads up to format {FORMAT}: "
            "upgrade ladr-axler"
        )

    @classmethod
    def start(cls, folder: Path, settings: Settings, options: dict[str, Any]) -> Self:
        """Resume the run in the folder, or begin one on the tasks that the options choose."""
        if (folder / MANIFEST).exists():
            saved = cls.load(folder)
            if not (differences := _differences(saved.settings, settings)):
                return saved
            # A run that was stopped before any call was answered has nothing to lose.
            if any(saved.rollouts()):
                raise ValueError(
                    f"{folder} holds a run with other settings ({differences}): use another --out"
                )
        elif taken := [name for name in (ROLLOUTS, SUMMARY, PAGE, MIX) if (folder / name).exists()]:
            raise ValueError(f"{folder} has a {taken[0]} but no {MANIFEST}: choose another --out")
        tasks = {task.id: task for task in stream(select(**options))}
        manifest = {"format": FORMAT, "settings": settings, "tasks": [*map(vars, tasks.values())]}
        write_whole(folder / MANIFEST, json.dumps(manifest, indent=1) + "\n")
        return cls(folder, settings, tasks)

    @property
    def group_size(self) -> int:
        return int(self.settings["rollouts"])

    def rollouts(self) -> Iterator[Rollout]:
        """Every saved call in order, without holding the file in memory."""
        path = self.folder / ROLLOUTS
        if not path.exists():
            return
        with path.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                if not line.decode("utf-8-sig", "replace").strip() or _is_torn(line):
                    continue
                try:
                    rollout = Rollout.parse(line)
                    if rollout.task not in self.tasks or not 0 <= rollout.index < self.group_size:
                        raise ValueError("it belongs to another run")
                except (ValueError, TypeError) as error:
                    raise ValueError(
                        f"line {number} of {path} is damaged ({error}): delete it to go on"
                    ) from error
                yield rollout

    def missing(self) -> list[tuple[Task, int]]:
        """The rollouts that have no reply yet."""
        done = {rollout.key for rollout in self.rollouts() if rollout.error is None}
        wanted = ((task, k) for task in self.tasks.values() for k in range(self.group_size))
        return [(task, k) for task, k in wanted if (task.id, k) not in done]

    def mend(self) -> None:
        """Leave the file ready for another line, after a kill in the middle of one."""
        with (self.folder / ROLLOUTS).open("a+b") as file:
            file.seek(0)
            for line in file:
                if _is_torn(line):
                    file.truncate(file.tell() - len(line))
                elif not line.endswith(b"\n"):
                    file.write(b"\n")

    def append(self, rollout: Rollout) -> None:
        task = self.tasks[rollout.task]
        record = {"topic": task.topic, "level": task.level, **asdict(rollout)}
        with (self.folder / ROLLOUTS).open("ab") as file:
            file.write(json.dumps(record).encode() + b"\n")


def selection_settings(options: dict[str, Any]) -> Settings:
    """The options that choose tasks, checked, and with one spelling for each choice."""
    select(**options)
    weights = read_mix(options["mix"]) if options["mix"] else {}
    return options | {
        "topics": sorted(parse_topics(options["topics"])) or None,
        "levels": list(parse_levels(options["levels"])) or None,
        "mix": digest(sorted(weights.items())) if weights else None,
    }


def default_folder(settings: Settings) -> Path:
    """Named after the settings, so that the same command finds its own run again."""
    model = re.sub(r"[^\w.-]+", "-", settings["model"], flags=re.ASCII).strip(".-")[-60:]
    given = {name: value for name, value in settings.items() if value is not None}
    return Path("outputs", "calibration", f"{model}-{digest(given)}")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other processes out. The system lets go of the lock if this one is killed."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(folder / ".lock").acquire(timeout=0)
    except Timeout:
        raise ValueError(f"another process is writing to {folder}") from None
    with held:
        yield


def write_whole(path: Path, text: str) -> None:
    """A kill leaves the old file or the new one, never a part."""
    draft = path.with_name(f".{path.name}.part")
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)


def digest(value: object) -> str:
    return blake2b(json.dumps(value, sort_keys=True).encode(), digest_size=4).hexdigest()


def _is_torn(line: bytes) -> bool:
    if line.endswith(b"\n"):
        return False
    try:
        json.loads(line)
    except ValueError:
        return True
    return False


def _differences(saved: Settings, asked: Settings) -> str:
    names = [name for name in saved | asked if saved.get(name) != asked.get(name)]
    return "; ".join(f"{n} was {saved.get(n)!r}, and is now {asked.get(n)!r}" for n in names)
