"""Each family of notation, and each way of not answering, with the reason that it is given."""

from pathlib import Path

import pytest

from ladr_axler.answers import check


def cases(name="boxes.txt"):
    for line in Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines():
        if line.startswith("@"):
            heading = line[2:].split(" | ")
        elif line and not line.startswith("#"):
            yield (*heading, line.replace("⏎", "\n"))


@pytest.mark.parametrize(("kind", "expected", "reason", "box"), [*cases(), *cases("complex.txt")])
def test_reason(kind, expected, reason, box):
    assert check(kind, expected, rf"So the answer is $\boxed{{{box}}}$.").reason == reason


@pytest.mark.parametrize(("kind", "expected", "reason", "reply"), list(cases("replies.txt")))
def test_reason_for_a_whole_reply(kind, expected, reason, reply):
    assert check(kind, expected, reply).reason == reason
