"""Score a JSON Lines file of problems and replies."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from dataclasses import asdict
from functools import partial

from ..answers import REASONS
from ..calibration.stored import replies_in
from ..integrations.files import read_rows
from ..integrations.rows import Row
from ..tasks.grading import explain, grade


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        help='rows with "problem", and "reply", "replies" or "messages", and optionally "id", '
        '"finish_reason", "truncated" and "thinking"; - for standard input',
    )
    parser.add_argument(
        "--verdicts",
        action="store_true",
        help="print each reply's verdict, explained, as JSON, and the counts on standard error",
    )


def run(arguments: Namespace) -> int:
    reasons: Counter[str] = Counter()
    read = partial(_verdicts, explained=arguments.verdicts)
    with sys.stdin.buffer if arguments.file == "-" else open(arguments.file, "rb") as lines:
        for number, verdicts in read_rows(lines, arguments.file, read):
            for verdict in verdicts:
                reasons[verdict["reason"]] += 1
                if arguments.verdicts:
                    print(json.dumps({"line": number} | verdict))
    total = reasons.total()
    print(
        f"{reasons['correct']} of {total} correct ({reasons['correct'] / total:.1%})",
        *[f"  {reason:<11}{reasons[reason]:>8}" for reason in REASONS if reasons[reason]],
        sep="\n",
        file=sys.stderr if arguments.verdicts else sys.stdout,
    )
    return 0


def _verdicts(row: Row, explained: bool) -> list[Row]:
    replies, several = replies_in(row)
    verdicts = []
    for index, (text, truncated) in enumerate(replies):
        verdict = {"id": row["id"]} if "id" in row else {}
        if several:
            verdict["index"] = index
        verdict |= asdict(grade(row["problem"], text, truncated=truncated))
        if explained:
            verdict["explanation"] = explain(row["problem"], text, truncated=truncated)
        verdicts.append(verdict)
    return verdicts
