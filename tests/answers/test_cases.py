"""Model-labelled replies, each with the reward that the rules give it."""

import json
from pathlib import Path

import pytest

from ladr_axler.answers import check

# The second file was written from the rules alone, without sight of the reader.
FILES = [
    Path(__file__).with_name(name)
    for name in ("cases.jsonl", "blind.jsonl", "reported.jsonl", "fresh.jsonl", "whole.jsonl")
]
CASES = [json.loads(line) for path in FILES for line in path.read_bytes().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=[f"{c['kind']}-{c['family']}" for c in CASES])
def test_reward(case):
    assert check(case["kind"], case["expected"], case["reply"]).reward == case["reward"]
