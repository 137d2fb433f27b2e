"""Plot the levels over a curriculum's run, as report.html in its folder."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="the one that the trainer got")


def run(arguments: Namespace) -> int:
    from ..calibration.progress import Progress
    from ..calibration.text import percent
    from ..integrations.files import write_whole

    progress = Progress(arguments.folder)
    write_whole(page := arguments.folder / "report.html", progress.page())
    print(f"{'tasks':>10}  level  mixed  accuracy")
    for s in progress.stretches:
        print(f"{s.end:>10,}  {s.level:5.1f}  {percent(s.mixed):>5}  {percent(s.accuracy):>8}")
    print(f"Wrote {page}")
    return 0
