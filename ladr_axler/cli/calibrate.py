"""Measure a model, see where it fails, and get the training mix that suits it."""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from math import inf, nan
from pathlib import Path
from typing import Any

from ..calibration.endpoint import PRIME_KEY, PRIME_URL
from ..tasks.stream import generate
from .options import add_selection, add_system_prompt, positive, selection_options

SETTINGS = (
    "model",
    "rollouts",
    "max_tokens",
    "temperature",
    "top_p",
    "reasoning_effort",
    "extra_body",
)
MAX_ROLLOUTS = 1024
DEFAULT = "default: %(default)s"


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--model", help="the name that the server knows it by")
    add("--rollouts", type=positive, default=3, help=f"replies to each task; {DEFAULT}")
    add("--out", type=Path, metavar="DIR", help="default: a folder in outputs/calibration")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--dry-run", action="store_true", help="call no model: grade right answers and near misses")
    add("--report", type=Path, metavar="DIR", help="call no model: grade and report a saved run")
    add_system_prompt(parser)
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

    add = parser.add_argument_group("sampling").add_argument
    add("--max-tokens", type=positive, default=8192, help=f"reasoning included; {DEFAULT}")
    add("--temperature", type=_number, default=1.0, help=DEFAULT)
    add("--top-p", type=_number, help="default: the server's")
    add("--reasoning-effort", metavar="EFFORT", help="such as low or high; default: the server's")
    add("--extra-body", type=_fields, metavar="JSON", help="more fields for each request")


def run(arguments: Namespace) -> int:
    from ..calibration import commands
    from ..calibration.endpoint import Endpoint
    from ..calibration.run import selection_settings

    options = selection_options(arguments)
    if arguments.dry_run:
        return commands.try_the_grader(generate(**options))
    if arguments.report:
        if arguments.out:
            raise ValueError("--report writes into the run's own folder, and takes no --out")
        return commands.report_again(arguments.report)
    if not arguments.model:
        raise ValueError("give --model NAME, --dry-run or --report DIR")
    if arguments.rollouts > MAX_ROLLOUTS:
        raise ValueError(f"--rollouts can be at most {MAX_ROLLOUTS:,}")
    settings = {name: getattr(arguments, name) for name in SETTINGS} | selection_settings(options)
    endpoint = Endpoint.named(arguments.base_url, arguments.api_key_var)
    pace = commands.Pace(arguments.concurrency, arguments.retries, arguments.timeout)
    settings["system_prompt"] = arguments.system_prompt or None
    settings["base_url"] = endpoint.url
    return commands.measure(endpoint, settings, options, arguments.out, pace)


def _natural(text: str) -> int:
    return 0 if text == "0" else positive(text)


def _number(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = nan
    if not 0 <= value < inf:
        raise ArgumentTypeError(f"expected a number, 0 or more, not {text!r}")
    return value


def _fields(text: str) -> dict[str, Any]:
    try:
        fields = {**json.loads(text)}
        json.dumps(fields, allow_nan=False)
    except (ValueError, TypeError, RecursionError):
        raise ArgumentTypeError("""expected a JSON object, such as '{"top_k": 20}'""") from None
    if taken := sorted(
        fields.keys() & {"messages", "stream", "n", "max_completion_tokens", *SETTINGS}
    ):
        raise ArgumentTypeError(f"{taken[0]!r} is set by calibrate or by one of its options")
    return fields
