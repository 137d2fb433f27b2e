"""The options that say which model is asked, and how. They are saved with a run."""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from math import inf, nan
from typing import Any

from .options import positive, selection_options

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


def add_asking(parser: ArgumentParser, title: str = "the model") -> None:
    add = parser.add_argument_group(title).add_argument
    add("--model", help="the name that the server knows it by")
    add("--rollouts", type=positive, default=3, help=f"replies to each task; {DEFAULT}")
    add("--max-tokens", type=positive, default=8192, help=f"reasoning included; {DEFAULT}")
    add("--temperature", type=_number, default=1.0, help=DEFAULT)
    add("--top-p", type=_number, help="default: the server's")
    add("--reasoning-effort", metavar="EFFORT", help="such as low or high; default: the server's")
    add("--extra-body", type=_fields, metavar="JSON", help="more fields for each request")


def run_settings(arguments: Namespace, base_url: str | None) -> dict[str, Any]:
    from ..calibration.run import selection_settings

    if arguments.rollouts > MAX_ROLLOUTS:
        raise ValueError(f"--rollouts can be at most {MAX_ROLLOUTS:,}")
    return {
        **{name: getattr(arguments, name) for name in SETTINGS},
        "system_prompt": arguments.system_prompt or None,
        **selection_settings(selection_options(arguments)),
        "base_url": base_url,
    }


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
