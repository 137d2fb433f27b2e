"""The options that choose tasks, defined once for all commands."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Container
from typing import Any

from ..tasks.selection import DEFAULT_SEED
from ..tasks.suites import SUITES

SELECTION: dict[str, dict[str, Any]] = {
    "suite": {"choices": SUITES, "default": "core", "help": "default: %(default)s"},
    "split": {"choices": ("eval", "train"), "default": "eval", "help": "default: %(default)s"},
    "count": {"type": int, "help": "how many tasks; default: the suite's size"},
    "topics": {"help": "names from any suite, separated by commas"},
    "sections": {"help": "only these chapters and sections, such as 5,7A or 1-4"},
    "exclude": {"help": "none of these chapters, sections and topics, such as 7,5E,eigenvalues"},
    "levels": {"help": "from 1 to 10, such as 4, 3-7 or 1,5,10; default: the suite's spread"},
    "seed": {"type": int, "default": DEFAULT_SEED, "help": "default: %(default)s"},
    "mix": {"metavar": "FILE", "help": "weights for topics and levels, as calibrate writes them"},
}


def add_selection(parser: ArgumentParser, *names: str, **aliases: str) -> None:
    """Add the named options, or all of them. `count="--n"` gives that option a second flag."""
    group = parser.add_argument_group("choosing tasks")
    for name in names or SELECTION:
        flags = [f"--{name}", aliases[name]] if name in aliases else [f"--{name}"]
        group.add_argument(*flags, **SELECTION[name])


def selection_options(arguments: Namespace) -> dict[str, Any]:
    """The keyword arguments for `select` or `generate`."""
    return {name: value for name, value in vars(arguments).items() if name in SELECTION}


def add_system_prompt(parser: ArgumentParser) -> None:
    parser.add_argument("--system-prompt", metavar="TEXT", help="sent before each task")


def refuse(
    arguments: Namespace,
    add: Callable[[ArgumentParser], None],
    where: str,
    but: Container[str] = (),
) -> None:
    """Raise if one of the options that `add` makes was given, so that none is ignored."""
    add(parser := ArgumentParser())
    for name, default in vars(parser.parse_args([])).items():
        if name not in but and getattr(arguments, name) != default:
            raise ValueError(f"--{name.replace('_', '-')} does not apply {where}")


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"expected a positive integer, not {text!r}")
    return int(text)
