"""Rows stored in format 1 are graded the same for ever. Never regenerate the file; add to it."""

import json
from pathlib import Path

import pytest

from ladr_axler import grade

LINES = Path(__file__).with_name("format_1.jsonl").read_bytes().splitlines()
ROWS = list(map(json.loads, LINES))


@pytest.mark.parametrize("row", ROWS, ids=[row["id"] for row in ROWS])
def test_a_stored_row_is_graded_the_same(row):
    assert grade(row["problem"], rf"\boxed{{{row['answer']}}}").reason == "correct"
    assert grade(row["problem"], rf"\boxed{{{row['wrong_answer']}}}").reason == "wrong"
