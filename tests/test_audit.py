"""The audit fails topics that leak."""

import pytest

from ladr_axler.answers import BOOL, RATIONAL, VECTOR, latex
from ladr_axler.audit.ceilings import Score
from ladr_axler.cli import main
from ladr_axler.tasks.blind_rates import read_rates
from ladr_axler.tasks.catalogue import all_topics
from ladr_axler.topics.base import Topic, mistake


class Leaky(Topic):
    """The answer is a field, which each subclass gives away in its own manner."""

    name, section, kind = "leaky", "1A", BOOL
    split_by = "noise", "answer"

    noise: int
    answer: object

    def question(self):
        return f"Task {self.noise}."

    def solve(self):
        return self.answer


class MostlyYes(Leaky):
    @classmethod
    def plant(cls, rng, level):
        answer = rng.chance(4, 5)
        return cls(rng.integer(1, 10**9), int(answer)), answer


class YesIsLarger(Leaky):
    @classmethod
    def plant(cls, rng, level):
        answer = rng.chance()
        return cls(rng.integer(10**8, 2 * 10**8) * (1 + answer), int(answer)), answer


class YesHasMoreLargeEntries(Leaky):
    """The length, the largest entry and the zeros are the same for both answers."""

    @classmethod
    def plant(cls, rng, level):
        answer = rng.chance()
        entries = [rng.integer(7, 9) if answer else rng.integer(1, 3) for _ in range(4)]
        entries += [9, *[rng.integer(1, 9) for _ in range(4)]]
        return cls(tuple(rng.shuffled(entries)), int(answer)), answer


class MistakeAlwaysWrong(Leaky):
    @classmethod
    def plant(cls, rng, level):
        answer = rng.chance()
        return cls(rng.integer(1, 10**9), int(answer)), answer

    @mistake
    def contrary(self):
        return not self.answer


class OftenZero(Leaky):
    kind = RATIONAL

    @classmethod
    def plant(cls, rng, level):
        answer = 0 if rng.chance(1, 6) else rng.integer(1, 10**6)
        return cls(rng.integer(1, 10**9), str(answer)), answer

    def solve(self):
        return int(self.answer)


class Echo(Leaky):
    kind = VECTOR

    @classmethod
    def plant(cls, rng, level):
        v = rng.vector(6, 9)
        return cls(0, v), v

    def question(self):
        return latex.vector(self.answer)


@pytest.mark.parametrize(
    "topic, finding",
    [
        (MostlyYes, "best constant earns"),
        (YesIsLarger, "threshold on largest entry earns"),
        (YesHasMoreLargeEntries, "likeness in sizes of entries earns"),
        (MistakeAlwaysWrong, "contrary earns 0 of"),
        (OftenZero, "zero earns"),
        (Echo, "copy answer earns 50 of 50"),
        (Echo, "the work does not grow"),
    ],
)
def test_a_leak_fails_the_audit(topic, finding, monkeypatch, capsys):
    monkeypatch.setitem(all_topics(), "leaky", topic)
    assert main(["audit", "--topics=leaky", "--levels=3,9", "--count=200", "--workers=1"]) == 1
    assert finding in capsys.readouterr().out


def test_a_sound_topic_passes(capsys):
    assert main(["audit", "--topics=exact_determinant", "--levels=1,4", "--count=60"]) == 0
    assert "The audit passes" in capsys.readouterr().out


def test_saving_keeps_the_rates_already_in_the_file(tmp_path):
    path = tmp_path / "rates.json"
    path.write_text('{"other": {"1": 0.5}, "eigenvalues": {"2": 0.25}}')
    main(["audit", "--topics=eigenvalues", "--levels=1", "--count=10", f"--save={path}"])
    saved = read_rates(path)
    assert saved["other"] == {"1": 0.5} and saved["eigenvalues"].keys() == {"1", "2"}


@pytest.mark.parametrize("name", ["notes.txt", "missing/rates.json"])
def test_a_bad_file_to_save_in_is_refused_before_the_run(name, tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("mine")
    assert main(["audit", f"--save={tmp_path / name}"]) == 2
    assert not capsys.readouterr().out and (tmp_path / "notes.txt").read_text() == "mine"


def test_sampling_error_is_allowed_for():
    assert not Score("constant", 15, 500, ceiling=0.02).fails
    assert Score("constant", 30, 500, ceiling=0.02).fails
