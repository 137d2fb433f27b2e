"""A saved run: `run.json` holds its settings and tasks, and `rollouts.jsonl` its replies."""

import json
import re
import shutil
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from hashlib import blake2b
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, Self

from filelock import FileLock, Timeout

from ..integrations.endings import ending
from ..integrations.files import write_whole
from ..tasks.minting import Task
from ..tasks.mix import read_mix
from ..tasks.selection import Scope, parse_levels, parse_topics, select
from ..tasks.stream import stream

FORMAT = 1
MANIFEST, ROLLOUTS = "run.json", "rollouts.jsonl"
SUMMARY, PAGE, MIX = "summary.json", "report.html", "mix.toml"
RUNS = Path("outputs", "calibration")
SAMPLING = ("max_tokens", "temperature", "top_p", "reasoning_effort")

Settings = dict[str, Any]
"""All that decides what is asked, and of whom: runs that differ here are never mixed.

An absent setting is the same as None, so a later release can add one and still resume old runs.
"""


@dataclass(frozen=True)
class Rollout:
    """One call: a reply, or the `error` that came in its place or broke it off."""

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
        return ending(self.finish_reason) == "cut_off"

    def checked(self) -> Self:
        """A reply that the server broke off is a failed call, whatever its text."""
        if self.error is not None or ending(self.finish_reason) != "failed":
            return self
        error = f"the server ended the reply with {self.finish_reason!r:.80}, not a normal stop"
        return replace(self, reason=None, error=error)

    @classmethod
    def parse(cls, line: bytes) -> Self:
        record = _json_object(line)
        values = {f.name: record[f.name] for f in fields(cls) if f.name in record}
        for name, value in values.items():
            if not isinstance(value, list if name == "refused" else cls.__annotations__[name]):
                raise ValueError(f"{name} has the wrong type")
        values["refused"] = tuple(map(str, values.get("refused", ())))
        return cls(**values).checked()


@dataclass(frozen=True)
class Run:
    folder: Path
    settings: Settings
    tasks: dict[str, Task]
    """In full, because a seed's tasks and a problem's wording change between releases."""
    release: str | None = None
    """The one that made the tasks. The first did not say."""

    @classmethod
    def load(cls, folder: Path) -> Self:
        if not (path := folder / MANIFEST).is_file():
            raise ValueError(f"{folder} is not a saved run: it has no {MANIFEST}")
        try:
            manifest = _json_object(path.read_bytes())
            if (saved := manifest["format"]) <= FORMAT:
                tasks = {task["id"]: Task(**task) for task in manifest["tasks"]}
                return cls(folder, {**manifest["settings"]}, tasks, manifest.get("release"))
        except (ValueError, TypeError, LookupError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise ValueError(f"{path} is damaged: {cause}") from error
        raise ValueError(
            f"{path} is in format {saved}, and this release reads up to format {FORMAT}: "
            "upgrade ladr-axler"
        )

    @classmethod
    def start(cls, folder: Path, settings: Settings, options: dict[str, Any]) -> Self:
        """Resume the run in the folder, or begin one on the tasks that the options choose."""
        if (folder / MANIFEST).exists():
            saved = cls.load(folder)
            if not (differences := _differences(saved.settings, settings)):
                return saved
            # The results of a batch may be on their way, and would need these tasks.
            if saved.is_batch or saved.holds_replies():
                raise ValueError(
                    f"{folder} holds a run with other settings ({differences}): use another --out"
                )
        else:
            _check_unused(folder)
        tasks = {task.id: task for task in stream(select(**options))}
        # All that these can hold is the failed calls of the settings now corrected.
        for name in (ROLLOUTS, SUMMARY, PAGE):
            (folder / name).unlink(missing_ok=True)
        manifest = {"format": FORMAT, "release": this_release(), "settings": settings}
        text = json.dumps(manifest | {"tasks": [*map(vars, tasks.values())]}, indent=1)
        write_whole(folder / MANIFEST, text + "\n")
        return cls(folder, settings, tasks, this_release())

    def copied_to(self, folder: Path) -> Self:
        """The same tasks and settings, with no replies."""
        _check_unused(folder)
        write_whole(folder / MANIFEST, (self.folder / MANIFEST).read_text(encoding="utf-8-sig"))
        return replace(self, folder=folder)

    @property
    def group_size(self) -> int:
        return int(self.settings["rollouts"])

    @property
    def is_batch(self) -> bool:
        """Whether its calls are made elsewhere, from a file of requests."""
        return not self.settings.get("base_url")

    def rollouts(self) -> Iterator[Rollout]:
        """Every saved call in order, without holding the file in memory."""
        path = self.folder / ROLLOUTS
        if not path.exists():
            return
        with path.open("rb") as lines:
            _check_json_lines(path, lines.peek())
            for number, line in enumerate(lines, 1):
                if not line.decode("utf-8-sig", "replace").strip() or _is_torn(line):
                    continue
                try:
                    rollout = Rollout.parse(line)
                    if rollout.task not in self.tasks or not 0 <= rollout.index < self.group_size:
                        raise ValueError("it belongs to another run")
                except (ValueError, TypeError) as error:
                    raise ValueError(
                        f"line {number} of {path} is damaged ({error}). Each line must be one "
                        "JSON object, as calibrate wrote it: repair the line, or move it to "
                        "another file and its rollout will be asked for again"
                    ) from error
                yield rollout

    def holds_replies(self) -> bool:
        """Whether there is anything to lose: the text of a reply that was broken off counts."""
        return any(r.error is None or r.reply or r.reasoning for r in self.rollouts())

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
        with (self.folder / ROLLOUTS).open("ab") as file:
            file.write(self._line(rollout))

    def extend(self, rollouts: Iterable[Rollout]) -> None:
        """Append them all, or none if one of them raises."""
        with TemporaryFile(dir=self.folder) as draft:
            draft.writelines(map(self._line, rollouts))
            draft.seek(0)
            self.mend()
            with (self.folder / ROLLOUTS).open("ab") as file:
                shutil.copyfileobj(draft, file)

    def _line(self, rollout: Rollout) -> bytes:
        task = self.tasks[rollout.task]
        record = {"topic": task.topic, "level": task.level, **vars(rollout)}
        return json.dumps(record).encode() + b"\n"


def sampling(settings: Settings) -> dict[str, Any]:
    """The fields of each request, besides the model and the messages."""
    given = {name: settings[name] for name in SAMPLING if settings[name] is not None}
    return given | dict(settings["extra_body"] or {})


def selection_settings(options: dict[str, Any]) -> Settings:
    """The options that choose tasks, with one spelling for each choice."""
    scope = Scope.of(options["sections"], options["exclude"])
    weights = read_mix(options["mix"]) if options["mix"] else {}
    return options | {
        "topics": sorted(parse_topics(options["topics"])) or None,
        "sections": list(scope.sections) or None,
        "exclude": list(scope.exclude) or None,
        "levels": list(parse_levels(options["levels"])) or None,
        "mix": digest(sorted(weights.items())) if weights else None,
    }


def this_release() -> str:
    try:
        return version("ladr-axler")
    except PackageNotFoundError:
        return "an uninstalled copy"


def default_folder(settings: Settings) -> Path:
    """Named after the settings, so that the same command finds its own run again."""
    model = re.sub(r"[^\w.-]+", "-", settings["model"], flags=re.ASCII).strip(".-")[-60:]
    return RUNS / f"{model}-{stamp(settings)}"


def stamp(settings: Settings) -> str:
    return digest({name: value for name, value in settings.items() if value is not None})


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


def digest(value: object) -> str:
    return blake2b(json.dumps(value, sort_keys=True).encode(), digest_size=4).hexdigest()


def _check_unused(folder: Path) -> None:
    if taken := [name for name in (ROLLOUTS, SUMMARY, PAGE, MIX) if (folder / name).exists()]:
        raise ValueError(f"{folder} has a {taken[0]} but no {MANIFEST}: choose another --out")


def _json_object(data: bytes) -> dict[str, Any]:
    try:
        value = json.loads(data)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(value, dict):
        found = "array" if isinstance(value, list) else "value"
        raise ValueError(f"it holds a JSON {found} where one object should be")
    return value


def _check_json_lines(path: Path, start: bytes) -> None:
    """Name what an editor or a converter did to the whole file. Its replies are all still there."""
    if start.startswith((BOM_UTF16_LE, BOM_UTF16_BE, b"{\0", b"\0{", b"[\0", b"\0[")):
        raise ValueError(f"{path} is in UTF-16 or UTF-32: save it as UTF-8")
    if start.removeprefix(BOM_UTF8).lstrip().startswith(b"["):
        raise ValueError(
            f"{path} is a JSON array: save it as JSON Lines, with one object on each line "
            "(`jq -c '.[]'` prints that)"
        )


def _is_torn(line: bytes) -> bool:
    """Whether this is a last line that `append` began and did not finish. Nothing else is cut."""
    begun = line.removeprefix(BOM_UTF8).rstrip(b"\0")  # A power cut can leave zeros.
    if line.endswith(b"\n") or begun[:1] not in b"{" or not begun.isascii() or b"\r" in begun:
        return False
    try:
        json.JSONDecoder().raw_decode(begun.decode())
    except (ValueError, RecursionError):
        return True
    return False


def _differences(saved: Settings, asked: Settings) -> str:
    names = [name for name in saved | asked if saved.get(name) != asked.get(name)]
    return "; ".join(f"{n} was {saved.get(n)!r}, and is now {asked.get(n)!r}" for n in names)
