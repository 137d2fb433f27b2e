"""What the commands do with a run's folder. An integer returned is the exit status."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..integrations.rows import Row
from ..tasks.codec import ProblemError, decode
from ..tasks.minting import Task
from ..tasks.selection import select
from . import batch
from .comparison import comparison
from .dry_run import dry_run
from .endpoint import Endpoint
from .failures import over_the_limit
from .reports import write_comparison, write_reports
from .results import Results
from .run import MANIFEST, Run, Settings, default_folder, digest, locked
from .terminal import progress, say, show_comparison, show_dry_run, show_summary
from .text import counted

COMPARISONS = Path("outputs", "comparisons")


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
    run = Run.load(folder)
    with locked(folder):
        return _report(run)


def batch_requests(settings: Settings, options: dict[str, Any], out: Path | None) -> Iterator[Row]:
    """Begin or resume a run, and give the calls that it lacks."""
    with locked(folder := _folder_for(settings, options, out)):
        run = Run.start(folder, settings, options)
        if not (missing := run.missing()):
            raise ValueError(f"the run in {folder} has all its replies: use another --out")
    yield from batch.requests(run, missing)


def take_batch(paths: Sequence[Path], out: Path | None) -> int:
    source = out if out and (out / MANIFEST).exists() else batch.home_of(paths[0])
    run = Run.load(source)
    with locked(folder := out or source):
        if folder != source:
            run = run.copied_to(folder)
        run.extend(batch.new_rollouts(run, paths))
        return _report(run)


def compare(first: Path, second: Path, out: Path | None) -> int:
    a, b = (Results.of(Run.load(folder)) for folder in (first, second))
    summary = comparison(a, b)
    places = [str(folder.resolve()) for folder in (first, second)]
    name = "-vs-".join(Path(place).name[-60:] for place in places)
    paths = write_comparison(out or COMPARISONS / f"{name}-{digest(places)}", a, b, summary)
    show_comparison(summary)
    _name(paths)
    return 0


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
    _name(paths)
    return 1 if summary["overall"]["errors"] or summary["overall"]["missing"] else 0


def _name(paths: list[Path]) -> None:
    say()
    for path in paths:
        say(f"Wrote {path}")


def _hint(endpoint: Endpoint, cause: str) -> str:
    if cause.startswith(("HTTP 401", "HTTP 403")) and not endpoint.key:
        return "\nNo key was sent: name the variable that holds it with --api-key-var."
    if over_the_limit(cause):
        return "\nLower --max-tokens: the prompt and the reply must fit in the server's context."
    if cause.startswith("HTTP 404") and "/v1" not in endpoint.url:
        return "\nMost servers need a --base-url that ends in /v1."
    return ""
