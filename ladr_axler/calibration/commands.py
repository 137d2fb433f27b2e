"""The three things that `calibrate` does. Each returns the exit status."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from ..tasks.codec import ProblemError, decode
from ..tasks.minting import Task
from ..tasks.selection import select
from .dry_run import dry_run
from .endpoint import Endpoint
from .failures import over_the_limit
from .reports import write_reports
from .run import MANIFEST, Run, Settings, default_folder, locked
from .terminal import progress, say, show_dry_run, show_summary
from .text import counted


class Pace(NamedTuple):
    """How the calls are made. A run may be resumed at another pace."""

    concurrency: int
    retries: int
    timeout: float


def try_the_grader(tasks: Iterable[Task]) -> int:
    tallies = dry_run(tasks)
    show_dry_run(tallies)
    return 1 if any(tally.faults for tally in tallies.values()) else 0


def report_again(folder: Path) -> int:
    if not (folder / MANIFEST).is_file():
        raise ValueError(f"{folder} is not a saved run: it has no {MANIFEST}")
    with locked(folder):
        return _report(Run.load(folder))


def measure(
    endpoint: Endpoint, settings: Settings, options: dict[str, Any], out: Path | None, pace: Pace
) -> int:
    if endpoint.without_key(text := json.dumps(settings)) != text:
        raise ValueError("the key is also in an option that would be saved with the run")
    folder = _folder_for(settings, options, out)
    with locked(folder):
        run = Run.start(folder, settings, options)
        try:
            cause = _ask(run, endpoint, pace)
        except KeyboardInterrupt:
            say(f"Stopped. The replies are in {folder}: the same command resumes.", stderr=True)
            raise
        status = 1 if cause and not run.holds_replies() else _report(run)
    if cause:
        where = f"{endpoint.url} for {settings['model']!r}"
        raise ValueError(f"stopped asking {where}: {cause}{_hint(endpoint, cause)}")
    return status


def _folder_for(settings: Settings, options: dict[str, Any], out: Path | None) -> Path:
    """Bad options make no folder. A saved run has its tasks, whatever its options now mean."""
    folder = out or default_folder(settings)
    if not (folder / MANIFEST).exists():
        select(**options)
    return folder


def _ask(run: Run, endpoint: Endpoint, pace: Pace) -> str | None:
    # The client takes a second to import, and nothing else needs it.
    from .chat import Chat
    from .collect import Collector

    missing, total = run.missing(), len(run.tasks) * run.group_size
    if not missing:
        return None
    # Pay for no reply that this release could not grade.
    for problem in {task.problem for task, _ in missing}:
        try:
            decode(problem)
        except ProblemError as error:
            raise ValueError(
                f"{run.folder} cannot be resumed ({error}). --report still opens it, and "
                "another --out starts a new run"
            ) from error
    say(
        f"Asking for {len(missing):,} of {counted(total, 'rollout')}, into {run.folder}",
        stderr=True,
    )
    chat = Chat(endpoint, run.settings, pace.timeout, pace.retries)
    with progress(total - len(missing), total) as advance:
        return Collector(run, missing, chat, advance).collect(pace.concurrency)


def _report(run: Run) -> int:
    summary, paths = write_reports(run)
    show_summary(summary)
    say()
    for path in paths:
        say(f"Wrote {path}")
    return 1 if summary["overall"]["errors"] or summary["overall"]["missing"] else 0


def _hint(endpoint: Endpoint, cause: str) -> str:
    if cause.startswith(("HTTP 401", "HTTP 403")) and not endpoint.key:
        return "\nNo key was sent: name the variable that holds it with --api-key-var."
    if over_the_limit(cause):
        return "\nLower --max-tokens: the prompt and the reply must fit in the server's context."
    if cause.startswith("HTTP 404") and "/v1" not in endpoint.url:
        return "\nMost servers need a --base-url that ends in /v1."
    return ""
