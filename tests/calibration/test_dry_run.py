import pytest

from ladr_axler import Verdict, generate
from ladr_axler.calibration import dry_run
from ladr_axler.tasks.catalogue import topic_named
from ladr_axler.topics.ch08_jordan import consequences

TOPICS = "--topics", "eigenvalues,null_space_basis,exact_determinant"


def test_a_dry_run_calls_nothing_and_says_so(bench, capsys):
    assert bench.run("--dry-run", *TOPICS, "--n", 30) == 0
    out = capsys.readouterr().out
    assert all(
        text in out for text in ("no model was called", "null_space_basis", "30/30", " 0/30")
    )
    assert not bench.requests
    assert not bench.folder.exists()


@pytest.mark.parametrize(("reason", "fault"), [("correct", "paid for"), ("wrong", "refused as")])
def test_a_faulty_grader_fails_it(bench, capsys, monkeypatch, reason, fault):
    monkeypatch.setattr(dry_run, "grade", lambda problem, reply: Verdict.of(reason))
    assert bench.run("--dry-run", *TOPICS) == 1
    assert fault in capsys.readouterr().out


def test_a_predicate_that_accepts_everything_fails_it(bench, monkeypatch):
    monkeypatch.setattr(topic_named("null_space_basis"), "accepts", lambda self, answer: True)
    assert bench.run("--dry-run", "--topics", "null_space_basis") == 1


def test_a_condition_that_always_holds_fails_it(bench, capsys, monkeypatch):
    monkeypatch.setattr(consequences, "is_jordan_form", lambda M: True)
    assert bench.run("--dry-run", "--topics", "jordan_basis") == 1
    assert "no near miss fails at: the list is made of chains" in capsys.readouterr().out


def test_every_topic_has_a_near_miss_that_is_well_formed_and_wrong():
    for task in generate(suite="book", levels="1,4", scale=0.2):
        reply = rf"\boxed{{{dry_run.near_miss(task)}}}"
        assert dry_run.grade(task.problem, reply).reason == "wrong", task.id
