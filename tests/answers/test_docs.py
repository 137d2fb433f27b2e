"""The examples and limits in docs/grading.md are those of the reader."""

import doctest
import re
from pathlib import Path

import pytest

from ladr_axler.answers import check, limits

PAGE = Path(__file__).parents[2] / "docs" / "grading.md"
TEXT = PAGE.read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^\| (\w+) \| `(.+)` \| `(.+)` \| (\w+) \|$", TEXT, re.MULTILINE)


@pytest.mark.parametrize(("kind", "expected", "text", "reason"), EXAMPLES)
def test_example(kind, expected, text, reason):
    reply = text if r"\boxed" in text else rf"\boxed{{{text}}}"
    assert check(kind, expected, reply).reason == reason


def test_the_python_example_runs():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_the_limits_are_stated():
    stated = re.findall(r"^\| `([A-Z_]+)` \| ([\d,]+) \|", TEXT, re.MULTILINE)
    assert stated and all(f"{getattr(limits, name):,}" == value for name, value in stated)
