"""Paid work is never lost, asked for twice, or mixed with another run's."""

import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from threading import Event

import pytest

from ladr_axler import generate
from ladr_axler.calibration import run
from ladr_axler.cli import main

HERE = Path(__file__).parent


@pytest.fixture
def saved(bench):
    """A run from the first release: 5 determinants, 2 rollouts, and one failed call."""
    shutil.copytree(HERE / "format_1", bench.folder)
    return bench


def report(bench):
    return main(["calibrate", "--report", str(bench.folder)])


def edit(path, old, new):
    content = path.read_bytes()
    assert old in content
    path.write_bytes(content.replace(old, new))


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_run_resumes_and_keeps_others_out_until_then(bench, capsys, stop):
    stalled, over = Event(), Event()

    def stall_after_ten(request):
        if request.number == 10:
            stalled.set()
            over.wait(60)
        return bench.right(request)

    bench.server.respond = stall_after_ten
    script = HERE.parents[1] / "calibrate.py"
    with subprocess.Popen(
        [sys.executable, script, *bench.arguments("--concurrency", 1)],
        stderr=subprocess.PIPE,
        # A test runner in the background hands down an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert stalled.wait(60)
            assert (bench.run(), bench.requests) == (2, [])
            assert "another process" in capsys.readouterr().err
            process.send_signal(stop)
            assert b"Traceback" not in process.communicate(timeout=60)[1]
        finally:
            over.set()
            process.kill()
    assert (bench.run(), len(bench.requests)) == (0, 14)
    assert len({(r["task"], r["index"]) for r in bench.records}) == len(bench.records) == 24


@pytest.mark.parametrize(("lost", "asked"), [(0, 0), (1, 0), (40, 1)])
def test_only_a_torn_last_line_is_asked_again(bench, lost, asked):
    bench.run()
    path = bench.folder / "rollouts.jsonl"
    _, *lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(lines)[: -lost or None])
    assert (bench.run(), len(bench.requests), len(bench.records)) == (0, 1 + asked, 24)


def test_a_run_with_no_out_is_saved_and_found_again(bench):
    assert (bench.run(out=False), len(bench.requests)) == (0, 24)
    assert (bench.run("--concurrency", 2, out=False), bench.requests) == (0, [])
    assert (
        bench.run("--seed", 1, "--n", 1, out=False, respond=lambda r: (500, "")),
        len(bench.requests),
    ) == (1, 3)
    assert len(list(Path("outputs").glob("calibration/org-model-*/rollouts.jsonl"))) == 2


@pytest.mark.parametrize("change", [("--model", "b"), ("--seed", 1), ("--temperature", 0)])
def test_other_settings_are_refused(bench, capsys, change):
    bench.run()
    before = bench.read("run.json"), bench.read("rollouts.jsonl")
    assert (bench.run(*change), bench.requests) == (2, [])
    assert f"{change[0][2:]} was" in capsys.readouterr().err
    assert (bench.read("run.json"), bench.read("rollouts.jsonl")) == before


def test_files_that_are_not_a_runs_are_left_alone(bench):
    bench.folder.mkdir()
    (bench.folder / "mix.toml").write_text("mine")
    assert (bench.run(), bench.read("mix.toml")) == (2, "mine")


def test_a_resumed_run_keeps_its_tasks_when_the_generators_change(bench, monkeypatch):
    bench.run(respond=lambda r: bench.right(r) if r.number else (500, ""))
    monkeypatch.setattr(run, "stream", lambda selection: generate(1, suite="exact-determinant"))
    assert (bench.run(), len(bench.requests), bench.overall["accuracy"]) == (0, 1, 1)


def assert_whole(bench):
    overall = bench.overall
    assert (overall["tasks"], overall["replies"], overall["errors"]) == (5, 9, 1)
    reasons = {reason: count for reason, count in overall["reasons"].items() if count}
    assert reasons == {"correct": 5, "wrong": 2, "truncated": 1, "no_answer": 1}
    assert bench.read("report.html").count("A right answer") == 4


def test_a_run_in_format_1_opens_whole(saved):
    assert report(saved) == 1
    assert_whole(saved)


def test_a_run_saved_again_by_an_editor_is_the_same_run(saved):
    for path in saved.folder.iterdir():
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n\r\n"))
    report(saved)
    assert_whole(saved)


def test_a_report_grades_afresh(saved):
    edit(saved.folder / "rollouts.jsonl", b'"reason": "wrong"', b'"reason": "correct"')
    report(saved)
    assert_whole(saved)
    assert "changed 2 saved verdicts" in saved.read("summary.json")


def test_a_run_outlives_its_topic(saved):
    edit(saved.folder / "run.json", b"exact_determinant\\", b"retired\\")
    edit(saved.folder / "run.json", b'"topic": "exact_determinant"', b'"topic": "retired"')
    report(saved)
    assert_whole(saved)
    assert "9 replies kept the saved verdict" in saved.read("summary.json")


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("run.json", b'"format": 1', b'"format": 2', "upgrade"),
        ("run.json", b'"tasks"', b'"tusks"', "run.json is damaged"),
        ("rollouts.jsonl", b'"index": 1', b'"index": "1"', "line 2 of"),
        ("rollouts.jsonl", b'"task": "', b'"task": "x', "another run"),
    ],
)
def test_a_damaged_or_newer_run_is_named(saved, capsys, name, old, new, message):
    edit(saved.folder / name, old, new)
    assert report(saved) == 2
    assert message in capsys.readouterr().err


def as_array(text, **layout):
    return json.dumps([json.loads(line) for line in text.splitlines()], **layout).encode()


@pytest.mark.parametrize(
    ("name", "convert", "cause"),
    [
        ("rollouts.jsonl", lambda text: text.encode("utf-16"), "UTF-16"),
        ("rollouts.jsonl", lambda text: text.encode("utf-16-le"), "UTF-16"),
        ("rollouts.jsonl", lambda text: ("\ufeff" + text).encode("utf-16-be"), "UTF-16"),
        ("rollouts.jsonl", lambda text: text.splitlines()[0].encode("utf-16"), "UTF-16"),
        ("rollouts.jsonl", as_array, "JSON array"),
        ("rollouts.jsonl", lambda text: as_array(text, indent=1), "JSON array"),
        ("rollouts.jsonl", lambda text: text.replace(", ", ",\n").encode(), "Each line must"),
        ("rollouts.jsonl", lambda text: text.replace("\n", "\r").encode(), "Each line must"),
        ("rollouts.jsonl", lambda text: text.replace("\n", "").encode(), "Each line must"),
        ("rollouts.jsonl", lambda text: b'{"a":' * 100_000 + b"\n", "nested too deeply"),
        ("run.json", lambda text: f"[{text}]".encode(), "JSON array"),
        ("run.json", lambda text: b"[" * 100_000, "nested too deeply"),
    ],
)
def test_a_converted_file_is_named_and_left_as_it_is(bench, capsys, name, convert, cause):
    bench.run("--n", 1)
    (path := bench.folder / name).write_bytes(converted := convert(bench.read(name)))
    for command in (lambda: bench.run("--n", 1), lambda: report(bench)):
        capsys.readouterr()
        assert command() == 2
        message = capsys.readouterr().err
        assert name in message and cause in message and "delete" not in message
    assert (path.read_bytes(), bench.requests) == (converted, [])


def test_a_manifest_in_utf_16_opens_whole(saved):
    (saved.folder / "run.json").write_bytes(saved.read("run.json").encode("utf-16"))
    report(saved)
    assert_whole(saved)


def test_an_edited_mix_is_not_replaced(saved):
    report(saved)
    report(saved)
    written = saved.read("mix.toml")
    assert [path.name for path in saved.folder.glob("*.toml")] == ["mix.toml"]
    (saved.folder / "mix.toml").write_text(mine := written + "[weights.eigenvalues]\n3 = 1\n")
    report(saved)
    assert (saved.read("mix.toml"), saved.read("mix-2.toml")) == (mine, written)


def test_the_system_prompt_is_sent_and_belongs_to_the_run(bench, capsys):
    assert bench.run("--n", 1, "--system-prompt", "Be brief.") == 0
    sent = [request.body["messages"][0] for request in bench.requests]
    assert sent == 3 * [{"role": "system", "content": "Be brief."}]
    assert "Be brief." in bench.read("report.html")
    assert bench.run("--n", 1) == 2
    assert "system_prompt was 'Be brief.'" in capsys.readouterr().err
