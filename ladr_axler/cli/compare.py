"""Pair two calibration runs by task, and show where the second differs from the first."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("a", type=Path, metavar="A", help="a run's folder")
    add("b", type=Path, metavar="B", help="another; each difference is B − A")
    add("--out", type=Path, metavar="DIR", help="default: a folder in outputs/comparisons")


def run(arguments: Namespace) -> int:
    from ..calibration.commands import compare

    return compare(arguments.a, arguments.b, arguments.out)
