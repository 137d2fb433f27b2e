"""Write tasks to a Parquet or JSON Lines file, for TRL, verl or any other trainer."""

import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ..integrations.files import write_rows
from ..integrations.rows import FORMATS, rows
from ..tasks.parallel import stream_in_parallel
from ..tasks.selection import select
from .options import add_selection, add_system_prompt, positive, selection_options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="ending in .parquet or .jsonl")
    add_selection(parser)
    parser.add_argument("--format", choices=FORMATS, default="plain", help="default: plain")
    parser.add_argument(
        "--thinking",
        action="store_true",
        help="pay only after the reasoning is closed: for a chat template that opens it",
    )
    add_system_prompt(parser)
    parser.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")
    parser.add_argument("--workers", type=positive, help="processes; default: one for each core")


def run(arguments: Namespace) -> int:
    from tqdm import tqdm

    selection = select(**selection_options(arguments))
    with (
        _stopping_cleanly(),
        closing(stream_in_parallel(selection, arguments.workers)) as tasks,
        tqdm(
            tasks,
            total=selection.count,
            unit=" tasks",
            delay=0.5,
            mininterval=0.1 if sys.stderr.isatty() else 10,
        ) as counted,
    ):
        table = rows(counted, arguments.format, arguments.thinking, arguments.system_prompt)
        write_rows(table, arguments.file, overwrite=arguments.overwrite)
    print(f"Wrote {selection.count:,} tasks of the {selection.split} split to {arguments.file}")
    return 0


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
