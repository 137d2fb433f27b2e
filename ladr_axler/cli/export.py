"""Write tasks to a Parquet or JSON Lines file, for TRL, verl or any other trainer."""

import signal
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from ..integrations.files import write_rows
from ..integrations.rows import FORMATS, rows
from ..tasks.parallel import stream_in_parallel
from ..tasks.selection import select
from .options import add_selection, positive, selection_options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="ending in .parquet or .jsonl")
    add_selection(parser)
    parser.add_argument("--format", choices=FORMATS, default="plain", help="default: plain")
    parser.add_argument(
        "--thinking",
        action="store_true",
        help="pay only after </think>: for a chat template that opens <think> for the model",
    )
    parser.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")
    parser.add_argument("--workers", type=positive, help="processes; default: one for each core")


def run(arguments: Namespace) -> int:
    from tqdm import tqdm

    selection = select(**selection_options(arguments))
    # A scheduler's stop then clears away the unfinished file, as Ctrl-C does.
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        with (
            closing(stream_in_parallel(selection, arguments.workers)) as tasks,
            tqdm(
                tasks,
                total=selection.count,
                unit=" tasks",
                delay=0.5,
                mininterval=0.1 if sys.stderr.isatty() else 10,
            ) as counted,
        ):
            table = rows(counted, arguments.format, arguments.thinking)
            write_rows(table, arguments.file, overwrite=arguments.overwrite)
    finally:
        signal.signal(signal.SIGTERM, previous)
    print(f"Wrote {selection.count:,} tasks of the {selection.split} split to {arguments.file}")
    return 0
