"""The stored form, and what decides the split, are pinned for every topic and every given.

`python -m tests.tasks.test_schema` adds new tags to the snapshot. A released entry never changes,
except to gain a field that has a default and is not in `split_by`.
"""

import json
from dataclasses import MISSING, fields
from pathlib import Path

import pytest

from ladr_axler import generate
from ladr_axler.givens.given import Given
from ladr_axler.tasks.catalogue import all_topics
from ladr_axler.tasks.codec import decode
from ladr_axler.tasks.split import split_of

FILE = Path(__file__).with_name("schema.json")
SNAPSHOT = json.loads(FILE.read_bytes())
SIDES = list(map(json.loads, FILE.with_name("sides.jsonl").read_bytes().splitlines()))


def schema():
    all_topics()
    own = {tag: cls for tag, cls in Given.tagged.items() if cls.__module__.startswith("ladr_axler")}
    return {
        tag: {
            "fields": [
                dict(cls.stored_as).get(f.name, f.name)
                + ("" if f.default is MISSING else f" = {f.default!r}")
                for f in fields(cls)
            ],
            "split_by": list(cls.split_by) if cls.data is Given.data else "its own data()",
        }
        for tag, cls in own.items()
    }


def test_the_schema_is_the_snapshot():
    assert schema() == SNAPSHOT, "for a new tag, run: python -m tests.tasks.test_schema"


@pytest.mark.parametrize("split", ["train", "eval"])
def test_no_released_problem_changes_sides(split):
    assert {split_of(decode(row["problem"])) for row in SIDES if row["split"] == split} == {split}


def test_twins_are_minted_for_one_side_only():
    def families(topic, split, family):
        tasks = generate(topics=topic, levels=1, count=400 if split == "train" else 20, split=split)
        return {family(decode(task.problem)) for task in tasks}

    for topic, family in [
        ("polynomial_zeros", lambda problem: problem.p.monic()),
        ("square_root", lambda problem: tuple(sorted(map(abs, problem.T.matrix.flatten())))),
    ]:
        assert not families(topic, "train", family) & families(topic, "eval", family)


def test_a_new_field_moves_no_problem():
    old = all_topics()["eigenvalues"]

    class New(old):
        hint: int = 3

    problems = [decode(row["problem"]) for row in SIDES if '"eigenvalues"' in row["problem"]]
    assert problems and all(split_of(New(p.T)) == split_of(p) for p in problems)


if __name__ == "__main__":
    rows = sorted((schema() | SNAPSHOT).items())
    lines = [f"{json.dumps(tag)}: {json.dumps(entry, ensure_ascii=False)}" for tag, entry in rows]
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
