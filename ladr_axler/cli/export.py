"""Write tasks, requests for a batch, or a run's replies to a Parquet or JSON Lines file."""

import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count as naturals
from pathlib import Path

from ..calibration.text import counted
from ..integrations.files import write_rows
from ..integrations.rows import FORMATS, Row, rows
from ..tasks.minting import Task
from ..tasks.parallel import stream_in_parallel
from ..tasks.selection import Scope, parse_levels, parse_topics, select
from .asking import add_asking, run_settings
from .options import add_selection, add_system_prompt, positive, refuse, selection_options


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="ending in .parquet or .jsonl")
    add(
        "--format",
        choices=[*FORMATS, "preference", "batch"],
        default="plain",
        help="default: plain",
    )
    add(
        "--run",
        dest="source",
        type=Path,
        metavar="DIR",
        help="write the replies of a train-split calibration run, as sft or preference rows",
    )
    _add_thinking(parser)
    add_system_prompt(parser)
    add("--overwrite", action="store_true", help="replace FILE if it exists")
    add("--workers", type=positive, help="processes; default: one for each core")
    add_selection(parser)
    _add_batch(parser)


def _add_thinking(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--thinking",
        action="store_true",
        help="pay only after the reasoning is closed: for a chat template that opens it",
    )


def _add_batch(parser: ArgumentParser) -> None:
    add_asking(parser, "the model, for --format batch")
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="a batch's run; default: in outputs/calibration"
    )


def run(arguments: Namespace) -> int:
    if arguments.format != "batch":
        refuse(arguments, _add_batch, "without --format batch")
    if arguments.source or arguments.format not in FORMATS:
        refuse(arguments, _add_thinking, "to a batch or to a run's replies")
    with _stopping_cleanly():
        if arguments.source or arguments.format == "preference":
            print(_export_replies(arguments))
        elif arguments.format == "batch":
            print(_export_requests(arguments))
        else:
            print(_export_tasks(arguments))
    return 0


def _export_tasks(arguments: Namespace) -> str:
    selection = select(**selection_options(arguments))
    with (
        closing(stream_in_parallel(selection, arguments.workers)) as tasks,
        closing(_with_progress(tasks, selection.count)) as shown,
    ):
        _write(
            rows(shown, arguments.format, arguments.thinking, arguments.system_prompt), arguments
        )
    return f"Wrote {selection.count:,} tasks of the {selection.split} split to {arguments.file}"


def _export_requests(arguments: Namespace) -> str:
    from ..calibration.commands import batch_requests
    from ..calibration.run import default_folder

    if not arguments.model or arguments.file.suffix.lower() != ".jsonl":
        raise ValueError("--format batch needs --model NAME, and a FILE that ends in .jsonl")
    settings = run_settings(arguments, base_url=None)
    count = _write(batch_requests(settings, selection_options(arguments), arguments.out), arguments)
    folder = arguments.out or default_folder(settings)
    return (
        f"Wrote {counted(count, 'request')} to {arguments.file}, and their tasks to {folder}\n"
        f"When the batch is done: ladr-axler calibrate --batch RESULTS --out {folder}"
    )


def _export_replies(arguments: Namespace) -> str:
    from ..calibration.run import Run
    from ..calibration.training_data import reply_rows

    if not arguments.source or arguments.format not in ("sft", "preference"):
        raise ValueError("a run's replies need --run DIR, and --format sft or preference")
    narrowing = "topics", "sections", "exclude", "levels", "split"
    refuse(arguments, add_selection, "with --run, whose tasks are saved", but=narrowing)
    topics, levels = parse_topics(arguments.topics), parse_levels(arguments.levels)
    scope, saved = Scope.of(arguments.sections, arguments.exclude), Run.load(arguments.source)

    def wanted(task: Task) -> bool:
        named = task.topic in (topics or [task.topic]) and task.level in (levels or [task.level])
        return named and scope.holds(task.topic, task.section)

    given = arguments.system_prompt
    system_prompt = saved.settings.get("system_prompt") if given is None else given
    count = _write(reply_rows(saved, arguments.format, wanted, system_prompt), arguments)
    return f"Wrote {counted(count, 'row')} from {arguments.source} to {arguments.file}"


def _write(table: Iterable[Row], arguments: Namespace) -> int:
    numbers = naturals()
    write_rows(
        (row for row, _ in zip(table, numbers)), arguments.file, overwrite=arguments.overwrite
    )
    return next(numbers)


def _with_progress(tasks: Iterable[Task], total: int) -> Generator[Task]:
    """With a bar, if tqdm is there: an install without dependencies can export too."""
    with suppress(ModuleNotFoundError):
        from tqdm import tqdm

        pause = 0.1 if sys.stderr.isatty() else 10
        tasks = tqdm(tasks, total=total, unit=" tasks", delay=0.5, mininterval=pause)
    yield from tasks


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """A scheduler's stop or a closed terminal clears away the unfinished file, as Ctrl-C does."""
    received: list[signal.Signals] = []

    def stop(number: int, _: object) -> None:
        received.append(signal.Signals(number))
        if len(received) == 1:  # a second one must not interrupt the clearing
            sys.exit(128 + number)

    stops = [s for s in signal.Signals if s.name in ("SIGTERM", "SIGHUP")]
    # Under nohup, SIGHUP is ignored and stays so.
    previous = {s: signal.signal(s, stop) for s in stops if signal.getsignal(s) != signal.SIG_IGN}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
        if received:
            with suppress(OSError):  # the terminal may be gone
                print(f"ladr-axler: the export was stopped by {received[0].name}", file=sys.stderr)
