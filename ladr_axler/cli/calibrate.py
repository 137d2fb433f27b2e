"""Measure a model, see where it fails, and get the training mix that suits it."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..calibration.endpoint import PRIME_KEY, PRIME_URL, Endpoint
from ..tasks.stream import generate
from .asking import DEFAULT, add_asking, run_settings
from .options import add_selection, add_system_prompt, positive, refuse, selection_options


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", type=Path, metavar="DIR", help="default: a folder in outputs/calibration")
    add_system_prompt(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--dry-run", action="store_true", help="call no model: grade right answers and near misses")
    add("--report", type=Path, metavar="DIR", help="call no model: grade and report a saved run")
    add(
        "--batch",
        type=Path,
        nargs="+",
        metavar="RESULTS",
        help="call no model: take the results of the requests from `export --format batch`",
    )
    add_asking(parser)
    add_selection(parser, count="--n")

    add = parser.add_argument_group("the server").add_argument
    add("--base-url", default=PRIME_URL, metavar="URL", help=DEFAULT)
    add(
        "--api-key-var",
        metavar="NAME",
        help=f"the variable that holds the key; default: {PRIME_KEY} for Prime, none elsewhere",
    )
    add("--concurrency", type=positive, default=16, help=f"calls at a time; {DEFAULT}")
    add("--retries", type=_natural, default=3, help=f"for each call; {DEFAULT}")
    add("--timeout", type=positive, default=1800, metavar="SECONDS", help=f"of each try; {DEFAULT}")


def run(arguments: Namespace) -> int:
    from ..calibration import commands

    options = selection_options(arguments)
    if arguments.dry_run:
        return commands.try_the_grader(generate(**options))
    if arguments.report:
        if arguments.out:
            raise ValueError("--report writes into the run's own folder, and takes no --out")
        return commands.report_again(arguments.report)
    if arguments.batch:
        for add in add_asking, add_selection, add_system_prompt:
            refuse(arguments, add, "with --batch, whose settings were saved by export")
        return commands.take_batch(arguments.batch, arguments.out)
    if not arguments.model:
        raise ValueError("give --model NAME, --dry-run, --report DIR or --batch RESULTS")
    endpoint = Endpoint.named(arguments.base_url, arguments.api_key_var)
    pace = commands.Pace(arguments.concurrency, arguments.retries, arguments.timeout)
    settings = run_settings(arguments, endpoint.url)
    return commands.measure(endpoint, settings, options, arguments.out, pace)


def _natural(text: str) -> int:
    return 0 if text == "0" else positive(text)
