"""Score a JSON Lines file of problems and replies."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict

from ..answers import REASONS, Verdict
from ..integrations.rows import grade_row


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", help='rows with "problem", "reply" and optionally "truncated"; - for standard input'
    )
    parser.add_argument(
        "--verdicts",
        action="store_true",
        help="print each row's verdict as JSON, and the counts on standard error",
    )


def run(arguments: Namespace) -> int:
    reasons: Counter[str] = Counter()
    with sys.stdin.buffer if arguments.file == "-" else open(arguments.file, "rb") as lines:
        for number, verdict in _verdicts(lines, arguments.file):
            reasons[verdict.reason] += 1
            if arguments.verdicts:
                print(json.dumps({"line": number, **asdict(verdict)}))
    if not (total := reasons.total()):
        raise ValueError(f"{arguments.file} has no rows")
    print(
        f"{reasons['correct']} of {total} correct ({reasons['correct'] / total:.1%})",
        *[f"  {reason:<11}{reasons[reason]:>8}" for reason in REASONS if reasons[reason]],
        sep="\n",
        file=sys.stderr if arguments.verdicts else sys.stdout,
    )
    return 0


def _verdicts(lines: Iterable[bytes], name: str) -> Iterator[tuple[int, Verdict]]:
    for number, line in enumerate(lines, 1):
        try:
            if text := line.decode("utf-8-sig").strip():
                yield number, _verdict(json.loads(text))
        except json.JSONDecodeError as error:
            cause = f"not JSON at column {error.colno}: {error.msg}"
            raise ValueError(f"{name}, line {number}: {cause}") from error
        except (ValueError, RecursionError) as error:
            raise ValueError(f"{name}, line {number}: {error}") from error


def _verdict(row: object) -> Verdict:
    if not isinstance(row, dict) or not {"problem", "reply"} <= row.keys():
        raise ValueError('a row must be a JSON object with "problem" and "reply"')
    if not isinstance(truncated := row.get("truncated"), bool | None):
        raise ValueError('"truncated" must be true or false')
    return grade_row(row["problem"], row["reply"], bool(row.get("thinking")), bool(truncated))
