"""A run that 0.1.0 left unfinished, on tasks that no seed need give any longer.

It has 6 tasks and 2 rollouts. Every reply has the right answer, and 0.1.0 paid all six: three that
stopped normally, two that were cut off, and one that was interrupted. One call failed.
"""

import json
import shutil
from pathlib import Path

import pytest

from ladr_axler.calibration import run
from ladr_axler.cli import main
from tests.server import completion

STORED = Path(__file__).parent / "format_1_unfinished"
MANIFEST = json.loads((STORED / "run.json").read_text(encoding="utf-8"))
ANSWERS = {task["prompt"]: task["answer"] for task in MANIFEST["tasks"]}


@pytest.fixture
def old(bench, monkeypatch):
    """The run, where 0.1.0 would have put it had it asked this server."""
    settings = MANIFEST["settings"] | {"base_url": bench.server.url}
    bench.folder = shutil.copytree(STORED, run.default_folder(settings))
    (bench.folder / "run.json").write_text(json.dumps(MANIFEST | {"settings": settings}))
    bench.server.respond = lambda request: completion(rf"\boxed{{{ANSWERS[request.prompt]}}}")
    monkeypatch.setattr(run, "stream", lambda selection: pytest.fail("a task was minted"))
    return bench


def resume(bench):
    options = "--model scripted-server --suite book --n 6 --rollouts 2 --retries 0"
    return main(["calibrate", *options.split(), "--base-url", bench.server.url])


def counts(bench):
    overall = bench.overall
    reasons = overall["reasons"]
    return reasons["correct"], reasons["truncated"], overall["errors"], overall["missing"]


def test_its_folder_has_the_same_name():
    assert run.default_folder(MANIFEST["settings"]).name == "scripted-server-f23a53e5"


def test_only_its_finished_replies_are_paid(old):
    assert main(["calibrate", "--report", str(old.folder)]) == 1
    assert counts(old) == (3, 2, 2, 5)
    assert "keeps the tasks that 0.1.0 made" in old.read("report.html")


def test_the_same_command_resumes_it_with_the_saved_prompts(old):
    manifest, rollouts = old.read("run.json"), old.read("rollouts.jsonl")
    assert (resume(old), len(old.requests), counts(old)) == (0, 7, (10, 2, 0, 0))
    assert old.read("run.json") == manifest and old.read("rollouts.jsonl").startswith(rollouts)


def test_with_problems_that_cannot_be_read_it_is_refused_and_still_opens(old, capsys):
    rollouts = old.read("rollouts.jsonl")
    (old.folder / "run.json").write_text(old.read("run.json").replace("checksum", "retired"))
    assert (resume(old), old.requests, old.read("rollouts.jsonl")) == (2, [], rollouts)
    assert "cannot be resumed" in capsys.readouterr().err
    main(["calibrate", "--report", str(old.folder)])
    assert counts(old) == (3, 2, 2, 5)
