"""Requests for a batch, its results as a run, and a run's replies as training rows."""

import json
from pathlib import Path

import pytest

import ladr_axler as la
from tests.server import completion, failure

from .batches import TASKS, command, read, results, right, scripted_run, summary, write, wrong

EXPORT = f"export requests.jsonl --overwrite --format batch --model m {TASKS} --count 4"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def answered():
    command(EXPORT, "--out", "run")
    return results("requests.jsonl", "run", right)


def take(rows, out="run"):
    write("results.jsonl", rows)
    return command("calibrate --batch results.jsonl", *["--out", out] * bool(out))


def test_a_batch_asks_and_reports_as_a_live_run_does(bench):
    options = ["--system-prompt", "Be brief.", "--top-p", "0.9", "--extra-body", '{"top_k": 5}']
    bench.run("--n", 2, *options, respond=bench.wrong)
    asked = {request.prompt: bench.wrong(request) for request in bench.requests}
    options += ["--model", "org/model"]
    tasks = "--suite exact-determinant --count 2"
    assert scripted_run("b", lambda task, _: asked[task.prompt], *options, tasks=tasks) == 0
    for request in read("b.jsonl"):
        assert (request["method"], request["url"]) == ("POST", "/v1/chat/completions")
        request["body"]["max_tokens"] = request["body"].pop("max_completion_tokens")
        assert request["body"] in [live.body for live in bench.requests]
    assert summary("b") | {"settings": None} == bench.summary | {"settings": None}
    assert Path("b/mix.toml").read_text() == bench.read("mix.toml")


def test_failed_calls_are_left_out_and_asked_for_again(answered):
    answered[0] |= {"response": None, "error": {"code": "batch_expired", "message": "Too late."}}
    answered[1]["response"] = dict(zip(["status_code", "body"], failure(400, "No.")))
    answered[2]["response"]["body"]["choices"][0]["finish_reason"] = "abort"
    answered[3]["response"]["body"]["choices"][0]["finish_reason"] = "length"
    assert take(answered[:-1]) == 1
    overall = summary("run")["overall"]
    assert (overall["accuracy"], overall["errors"], overall["missing"]) == (7 / 8, 3, 1)
    command(EXPORT, "--out", "run")
    again = results("requests.jsonl", "run", right)
    assert len(again) == 4 and take(again) == 0
    saved = Path("run/rollouts.jsonl").read_bytes()
    assert take(answered) == 0 and Path("run/rollouts.jsonl").read_bytes() == saved


def test_results_find_their_own_folder_and_one_file_serves_two_checkpoints(capsys):
    command(EXPORT)
    (home,) = Path("outputs/calibration").iterdir()
    assert take(results("requests.jsonl", home, right), out=None) == 0
    others = results("requests.jsonl", home, wrong)
    assert take(others, out=None) == 2 and "already has another reply" in capsys.readouterr().err
    assert take(others, out="second") == 0
    assert [summary(run)["overall"]["accuracy"] for run in (home, "second")] == [1, 0]


def test_a_batch_under_way_keeps_its_tasks_and_takes_no_other_results(answered, capsys):
    assert command(EXPORT, "--out", "run", "--model", "other") == 2
    assert command(EXPORT, "--out", "other", "--model", "other") == 0
    assert take(answered, out="other") == 2 and "not a request of" in capsys.readouterr().err
    assert take(answered) == 0


@pytest.mark.parametrize(
    "spoil, cause",
    [
        (lambda row: read("requests.jsonl")[0], "this is a request"),
        (lambda row: row | {"custom_id": "request-1"}, "no custom_id such as 'request-1'"),
        (lambda row: {"custom_id": row["custom_id"]}, '"response"'),
        (lambda row: row | {"response": {"status_code": 200}}, '"body"'),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_taken(answered, spoil, cause, capsys):
    assert take([*answered[:2], spoil(answered[2])]) == 2
    error = capsys.readouterr().err
    assert "line 3: " in error and cause in error and not Path("run/rollouts.jsonl").exists()


def test_results_are_read_as_people_save_them(answered):
    text = "\r\n\r\n".join(map(json.dumps, answered)).replace(": 10,", ": 10.0,")
    Path("saved.jsonl").write_bytes(text.encode("utf-8-sig"))
    assert command("calibrate --batch saved.jsonl --out run") == 0
    assert summary("run")["overall"]["tokens"]["prompt"] == 120


@pytest.mark.parametrize(
    "text, cause",
    [
        ("export a.jsonl --format batch", "needs --model"),
        ("export a.parquet --format batch --model m", ".jsonl"),
        ("export a.jsonl --temperature 0.5", "--temperature does not apply"),
        ("export a.jsonl --format preference", "need --run"),
        ("export a.jsonl --run run", "--format sft or preference"),
        ("export a.jsonl --run run --format sft --count 5", "--count does not apply"),
        ("export a.jsonl --run run --format sft", "not a saved run"),
        ("calibrate --batch a.jsonl --exclude 7", "--exclude does not apply"),
    ],
)
def test_no_option_is_ignored(text, cause, capsys):
    assert command(text) == 2 and cause in capsys.readouterr().err
    assert not list(Path().iterdir())


def varied(task, index):
    """Two right replies, of which one is repeated, a cut-off one, one with no box, a wrong one."""
    first, second = right(task, 0), right(task, 1, reasoning="Hm. \ud83d")
    replies = (
        first,
        first,
        second,
        right(task, 3, finish="length"),
        completion("No."),
        wrong(task, 5),
    )
    return replies[index]


def test_right_replies_become_sft_rows_and_pairs():
    scripted_run("run", varied, "--rollouts", 6, "--count", 2, "--system-prompt", "Be brief.")
    assert command("export sft.jsonl --run run --format sft") == 0
    rows = read("sft.jsonl")
    assert [row["completion"][0]["reasoning_content"] for row in rows] == 2 * ["", "Hm. ?"]
    assert all(la.grade(row["problem"], row["completion"][0]["content"]).reward for row in rows)
    assert all(row["prompt"][0] == {"role": "system", "content": "Be brief."} for row in rows)

    assert command("export pairs.jsonl --run run --format preference --exclude 4") == 0
    reasons = [
        [
            la.grade(row["problem"], row[side][0]["content"]).reason
            for side in ("chosen", "rejected")
        ]
        for row in read("pairs.jsonl")
    ]
    assert reasons == [["correct", "wrong"], ["correct", "no_answer"]]


@pytest.mark.parametrize(
    "split, format, cause",
    [
        ("eval", "sft", "contaminate"),
        ("eval", "preference", "contaminate"),
        ("train", "preference", "both"),
    ],
)
def test_no_rows_come_from_the_eval_split_or_from_nothing(split, format, cause, capsys):
    scripted_run("run", right, "--split", split, "--count", 1)
    assert command(f"export rows.parquet --run run --split train --format {format}") == 2
    assert cause in capsys.readouterr().err and not Path("rows.parquet").exists()
