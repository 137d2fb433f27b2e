"""Classical theorems, unsound steps and whole replies by a model. The labels are a model's."""

import json
from pathlib import Path

import pytest

from ladr_axler import check_proof

LINES = Path(__file__).with_name("cases.jsonl").read_bytes().splitlines()
CASES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["family"])
def test_a_case_earns_its_label(case):
    assert check_proof(case["hypotheses"], case["claim"], case["reply"]).reward == case["reward"]
