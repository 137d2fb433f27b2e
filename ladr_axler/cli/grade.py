"""Score a JSON Lines file of problems and replies."""

import json
import re
import sys
import warnings
from argparse import ArgumentParser, Namespace
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from ..answers import REASONS
from ..integrations.endings import ending
from ..integrations.rows import whole_reply
from ..tasks.grading import explain, grade

BOOLEANS = {"true": True, "1": True, "1.0": True}
BOOLEANS |= dict.fromkeys(["false", "0", "0.0", ""], False)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        help='rows with "problem", "reply" and optionally "finish_reason", "truncated" and '
        '"thinking"; - for standard input',
    )
    parser.add_argument(
        "--verdicts",
        action="store_true",
        help="print each row's verdict, explained, as JSON, and the counts on standard error",
    )


def run(arguments: Namespace) -> int:
    reasons: Counter[str] = Counter()
    with sys.stdin.buffer if arguments.file == "-" else open(arguments.file, "rb") as lines:
        for verdict in _verdicts(lines, arguments.file, explained=arguments.verdicts):
            reasons[verdict["reason"]] += 1
            if arguments.verdicts:
                print(json.dumps(verdict))
    if not (total := reasons.total()):
        raise ValueError(f"{arguments.file} has no rows")
    print(
        f"{reasons['correct']} of {total} correct ({reasons['correct'] / total:.1%})",
        *[f"  {reason:<11}{reasons[reason]:>8}" for reason in REASONS if reasons[reason]],
        sep="\n",
        file=sys.stderr if arguments.verdicts else sys.stdout,
    )
    return 0


def _verdicts(lines: Iterable[bytes], name: str, explained: bool) -> Iterator[dict[str, Any]]:
    for number, line in enumerate(lines, 1):
        try:
            if line.removeprefix(BOM_UTF8).strip():
                yield {"line": number} | _verdict(_row(line), explained)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"{name}, line {number}: {error}") from error


def _row(line: bytes) -> dict[str, Any]:
    try:
        text = line.decode("utf-8-sig").strip()
        if text.startswith("["):
            raise ValueError("a JSON array; write one JSON object a line, as `jq -c '.[]'` does")
        row = json.loads(text)
    except UnicodeDecodeError as error:
        raise ValueError("not UTF-8 (UTF-16, perhaps); save the file as UTF-8") from error
    except json.JSONDecodeError as error:
        cause = f"not JSON at column {error.colno}: {error.msg}"
        raise ValueError(f"{cause}; each line must be one JSON object, in UTF-8") from error
    if not isinstance(row, dict) or not {"problem", "reply"} <= row.keys():
        raise ValueError('a row must be a JSON object with "problem" and "reply"')
    return row


def _verdict(row: dict[str, Any], explained: bool) -> dict[str, Any]:
    thinking = truncated = False
    for key, value in row.items():
        match re.sub("[^a-z]", "", key.lower()):
            case "thinking":
                thinking |= _boolean(key, value)
            case "truncated" | "istruncated":
                truncated |= _boolean(key, value)
            case "finishreason" | "donereason":
                truncated |= ending(value) != "finished"
                if ending(value) == "failed":
                    cause = f"{json.dumps(key)}: {json.dumps(value):.40} is no normal stop"
                    warnings.warn(f"{cause}, so such rows count as truncated", stacklevel=1)
            case "stopreason":  # vLLM keeps the stop string or token here, which may be anything
                truncated |= ending(value) == "cut_off"
    problem, reply = row["problem"], whole_reply(row["reply"], thinking)
    verdict = asdict(grade(problem, reply, truncated=truncated))
    if explained:
        verdict["explanation"] = explain(problem, reply, truncated=truncated)
    return verdict


def _boolean(key: str, value: object) -> bool:
    word = "" if value is None else str(value).strip().lower()
    if word not in BOOLEANS:
        raise ValueError(f"{json.dumps(key)} must be true or false, not {json.dumps(value):.40}")
    return BOOLEANS[word]
