"""Model-labelled replies, each with the reward that the rules give it."""

import json
from pathlib import Path

import pytest

from ladr_axler.answers import check

LINES = Path(__file__).with_name("cases.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("case", CASES, ids=[f"{c['kind']}-{c['family']}" for c in CASES])
def test_reward(case):
    assert check(case["kind"], case["expected"], case["reply"]).reward == case["reward"]
