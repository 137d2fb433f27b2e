"""Proof tasks are exported and calibrated like any other. tests/integrations has `vf-eval`."""

import json
from contextlib import closing

from ladr_axler import generate, grade
from ladr_axler.cli import main
from tests.server import Server, completion

TOPICS = "proof_words,proof_inverses,proof_adjoints"
FLAGS = ["--topics", TOPICS, "--levels", "1"]


def test_exported_rows_pay_their_own_answers(tmp_path):
    path = tmp_path / "tasks.jsonl"
    assert main(["export", *FLAGS, "--count", "9", "--workers", "1", str(path)]) == 0
    rows = [json.loads(line) for line in path.read_bytes().splitlines()]
    assert {row["kind"] for row in rows} == {"proof"}
    assert [grade(row["problem"], rf"\boxed{{{row['answer']}}}").reward for row in rows] == [1] * 9


def test_calibration_pays_valid_arguments_and_shows_why_others_fail(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    answers = {task.prompt: task.answer for task in generate(topics=TOPICS, levels=1, count=6)}
    failed = next(iter(answers))
    answers[failed] = r"(9)\ I = 0 \text{ by } E_1"
    with closing(Server(lambda request: completion(rf"\boxed{{{answers[request.prompt]}}}"))) as s:
        where = ["--base-url", s.url, "--out", str(tmp_path / "run")]
        assert main(["calibrate", "--model", "scripted", "--n", "6", *FLAGS, *where]) == 0
    lines = (tmp_path / "run" / "rollouts.jsonl").read_bytes().splitlines()
    reasons = [json.loads(line)["reason"] for line in lines]
    assert reasons.count("correct") == 5 * reasons.count("wrong") > 0
    page = (tmp_path / "run" / "report.html").read_text(encoding="utf-8")
    assert "Line (9) does not follow" in page and 'class="source"' not in page
