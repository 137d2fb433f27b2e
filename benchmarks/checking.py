"""`check` beside Math-Verify: speed on ordinary replies, and errors on the hard cases."""

import json
import logging
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from math_verify import LatexExtractionConfig, parse, verify

from ladr_axler import check, generate

from .timing import Row, print_table, seconds

CASES = Path(__file__).parents[1] / "tests" / "answers" / "cases.jsonl"
KINDS = ("bool", "int", "rational", "multiset", "vector", "vectors", "matrix", "polynomial")
WORKING = "We write the operator in the standard basis and reduce $T - 2I$ row by row.\n\n" * 8

logging.getLogger("math_verify").setLevel(logging.CRITICAL)


class MathVerify(NamedTuple):
    boxed_match_priority: int = 0
    boxed: str = "all"
    float_rounding: int = 6

    def __call__(self, kind: str, expected: str, reply: str) -> bool:
        config = LatexExtractionConfig(boxed_match_priority=self.boxed_match_priority)
        normalization = replace(config.normalization_config, boxed=self.boxed)
        configs = [replace(config, normalization_config=normalization)]
        gold, given = parse(rf"$\boxed{{{expected}}}$", configs), parse(reply, configs)
        return bool(verify(gold, given, float_rounding=self.float_rounding))


def ordinary_replies(seed: int, each: int) -> list[tuple[str, str, str]]:
    """As many of each kind, from core tasks. Every other reply gives another task's answer."""
    tasks = list(generate(seed, scale=each / 3, split="train"))
    cases = []
    for kind in KINDS:
        answers = [task.answer for task in tasks if task.kind == kind]
        for k in range(each):
            expected, given = answers[2 * k], answers[2 * k + k % 2]
            cases.append((kind, expected, rf"{WORKING}So the answer is $\boxed{{{given}}}$."))
    return cases


def rows(seed: int) -> Iterator[Row]:
    warm_up, cases = ordinary_replies(seed + 1, 6), ordinary_replies(seed, 60)
    times = []
    for grader in check, MathVerify():
        for case in warm_up:
            grader(*case)
        times.append([seconds(grader, *case) for case in cases])
    yield Row("`check`, median reply", "Math-Verify", *map(median, times))
    yield Row("`check`, in total (mean reply)", "Math-Verify", *map(fmean, times))


def print_errors() -> None:
    """Math-Verify gets whichever of eight settings makes the fewest errors on these cases."""
    cases = list(map(json.loads, CASES.read_text(encoding="utf-8").splitlines()))
    totals = Counter(bool(case["reward"]) for case in cases)

    def errors(grader: Callable[[str, str, str], bool]) -> Counter[bool]:
        pays = [grader(case["kind"], case["expected"], case["reply"]) for case in cases]
        return Counter(bool(c["reward"]) for c, paid in zip(cases, pays) if paid != c["reward"])

    tried = {s: errors(MathVerify(*s)) for s in product((0, 50), ("all", "last"), (6, 30))}
    best = min(tried, key=lambda settings: tried[settings].total())
    found = {
        "`check`": errors(lambda *case: check(*case).reward == 1),
        f"`{MathVerify(*best)}`": tried[best],
    }
    print_table(
        ["Grader", "Right answers refused", "Wrong answers paid"],
        ([name, *[f"{n[k]} of {totals[k]}" for k in (True, False)]] for name, n in found.items()),
    )
