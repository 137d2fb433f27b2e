"""Every condition of every witness has a stored near miss, which fails there and nowhere earlier.

So a condition cannot be deleted or weakened unnoticed. After adding or rewording one, run
`python -m tests.topics.test_conditions`, which only ever appends.
"""

import json
from pathlib import Path

import pytest

from ladr_axler import explain, grade
from ladr_axler.audit.near_misses import idle_conditions, probes, without_numbers
from ladr_axler.tasks.catalogue import all_topics
from ladr_axler.topics.base import Topic

FILE = Path(__file__).with_name("near_misses.jsonl")
ROWS = list(map(json.loads, FILE.read_bytes().splitlines()))
STATED = [
    name
    for name, T in all_topics().items()
    if T.conditions is not Topic.conditions and not T.reasoning
]


def stored(name):
    return {without_numbers(row["condition"]) for row in ROWS if row["topic"] == name}


@pytest.mark.parametrize("row", ROWS, ids=[f"{row['topic']}: {row['condition']}" for row in ROWS])
def test_a_near_miss_fails_at_its_condition(row):
    reply = rf"\boxed{{{row['answer']}}}"
    assert grade(row["problem"], reply).reason == "wrong"
    assert f"the condition that {row['condition']}." in explain(row["problem"], reply)


@pytest.mark.parametrize("name", STATED)
def test_every_condition_has_a_near_miss(name):
    assert not idle_conditions(name)
    stated = {text for s in probes(name) for text, _ in s.problem.conditions(s.value)}
    assert set(map(without_numbers, stated)) <= stored(name)


def missing_rows(name):
    known = stored(name)
    for sample in probes(name):
        problem, task = sample.problem, sample.task
        stated = [text for text, _ in problem.conditions(sample.value)]
        for miss in problem.near_misses(sample.value):
            if (text := problem.unmet(miss)) in stated and without_numbers(text) not in known:
                known.add(without_numbers(text))
                answer = problem.kind.write(miss)
                yield {"topic": name, "condition": text, "answer": answer, "problem": task.problem}


if __name__ == "__main__":
    with FILE.open("a", encoding="utf-8") as file:
        for name in STATED:
            file.writelines(json.dumps(row) + "\n" for row in missing_rows(name))
