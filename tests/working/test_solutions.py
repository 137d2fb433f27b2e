"""Every problem has a worked solution that earns 1."""

import json
import re
from pathlib import Path

import pytest

from ladr_axler import generate, grade, solution
from ladr_axler.tasks.catalogue import all_topics

STORED = [
    json.loads(line)["problem"]
    for name in ("format_1.jsonl", "sides.jsonl")
    for line in (Path(__file__).parents[1] / "tasks" / name).read_bytes().splitlines()
]


@pytest.mark.parametrize("name", all_topics())
def test_a_solution_earns_1_and_is_well_formed(name):
    fresh = [
        task.problem for task in generate(2, topics=name, levels="1-10", count=10, split="train")
    ]
    for problem in fresh + [p for p in STORED if json.loads(p)["topic"] == name]:
        text = solution(problem)
        assert grade(problem, text).reward == 1 and text.count(r"\boxed") == 1
        assert text.count("$") % 2 == 0 and text.count("{") == text.count("}")
        assert len(re.findall(r"\\left\b", text)) == len(re.findall(r"\\right\b", text))
        assert not re.search(r"\+ -|- -|None|Fraction|Vector\(|#\d|[\x00-\x09]", text)
