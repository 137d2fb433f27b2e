"""The commands that list, show and grade."""

import json
import subprocess
import sys

import pytest

from ladr_axler import catalogue, explain, generate
from ladr_axler.cli import main

(TASK,) = generate(topics="eigenvalues", levels=2, count=1)
ROWS = [
    json.dumps({"problem": TASK.problem, **row}, ensure_ascii=False)
    for row in [
        {"reply": f"λ\u2028\\boxed{{{TASK.answer}}}"},
        {"reply": f"\\boxed{{{TASK.answer}}}", "truncated": True},
        {"reply": "\\boxed{99}"},
        {"reply": None},
    ]
]


@pytest.fixture
def grade_file(tmp_path, capsys):
    def run(text, *options, encoding="utf-8"):
        path = tmp_path / "replies.jsonl"
        path.write_bytes(text.encode(encoding, errors="surrogateescape"))
        return main(["grade", str(path), *options]), *capsys.readouterr()

    return run


def test_grade_counts_the_reasons(grade_file):
    status, out, _ = grade_file("\n".join(ROWS))
    counts = "correct 1 wrong 1 no_answer 1 truncated 1"
    assert status == 0 and " ".join(out.split()) == f"1 of 4 correct (25.0%) {counts}"


def test_grade_reads_a_file_as_people_save_it(grade_file):
    assert grade_file("\ufeff\r\n" + "\r\n \r\n".join(ROWS) + "\r\n") == grade_file("\n".join(ROWS))


def test_grade_can_print_each_verdict(grade_file):
    _, out, _ = grade_file("\n" + ROWS[0], "--verdicts")
    why = explain(**json.loads(ROWS[0]))
    assert json.loads(out) == {"line": 2, "reward": 1.0, "reason": "correct", "explanation": why}


@pytest.mark.parametrize(
    "row, cause",
    [
        (ROWS[0][:-5], "not JSON"),
        ("[]", "JSON object"),
        ('{"problem": "{}"}', '"reply"'),
        ('{"problem": "{}", "reply": ""}', "damaged"),
        (ROWS[3].replace("null", "7"), "reply must be a string"),
        (ROWS[1].replace("true", '"no"'), "truncated"),
        (ROWS[3].replace("null", '"", "thinking": "Let me see."'), '"thinking" must be'),
        ("\udcff", "UTF-8"),
    ],
)
def test_grade_names_the_line_of_a_bad_row(grade_file, row, cause):
    status, _, error = grade_file(f"{ROWS[0]}\n\n{row}\n")
    assert status == 2 and "line 3: " in error and cause in error


@pytest.mark.parametrize(
    "reason, fields",
    [
        ("truncated", {"finish_reason": "length"}),
        ("truncated", {"finishReason": "MAX_TOKENS"}),
        ("truncated", {"finish_reason": "abort", "truncated": False}),
        ("truncated", {"stop_reason": "max_tokens"}),
        ("truncated", {"Truncated": True, "truncated": False}),
        ("truncated", {"is_truncated": "TRUE", "finish_reason": "stop"}),
        ("no_answer", {"Thinking": "True"}),
        ("correct", {"thinking": "false", "truncated": 0}),
        ("correct", {"finish_reason": "STOP", "stop_reason": 151645}),
        ("correct", {"finish_reason": None, "truncated": None, "thinking": None}),
    ],
)
def test_grade_reads_how_a_reply_ended(grade_file, reason, fields):
    status, out, _ = grade_file(json.dumps(json.loads(ROWS[0]) | fields), "--verdicts")
    assert (status, json.loads(out)["reason"]) == (0, reason)


RIGHT = rf"\boxed{{{TASK.answer}}}"
USER = {"role": "user", "content": RIGHT}


def said(content, **fields):
    return {"role": "assistant", "content": content, **fields}


@pytest.mark.parametrize(
    "row, reasons",
    [
        ({"replies": [RIGHT, None], "truncated": False}, ["correct", "no_answer"]),
        ({"reply": [RIGHT, RIGHT], "finish_reason": ["length", "stop"]}, ["truncated", "correct"]),
        ({"replies": [RIGHT, RIGHT], "finish_reasons": "length"}, ["truncated", "truncated"]),
        (
            {"replies": [said(RIGHT, finish_reason="length"), [USER, said(RIGHT)]]},
            ["truncated", "correct"],
        ),
        ({"replies": [{"message": said(RIGHT), "finish_reason": "length"}]}, ["truncated"]),
        ({"messages": [USER, said("No."), USER, said(RIGHT)]}, ["correct"]),
        ({"completion": [said([{"type": "text", "text": RIGHT}])]}, ["correct"]),
        ({"reply": said(None, reasoning_content=RIGHT)}, ["no_answer"]),
        ({"reply": said(RIGHT, reasoning=r"\boxed{9}"), "thinking": True}, ["correct"]),
        ({"reply": said(RIGHT, thinking="Let me see."), "thinking": True}, ["correct"]),
        ({"reply": said(RIGHT, reasoning=None), "thinking": True}, ["no_answer"]),
    ],
)
def test_grade_takes_several_replies_and_messages(grade_file, row, reasons):
    status, out, _ = grade_file(json.dumps({"id": 7, "problem": TASK.problem} | row), "--verdicts")
    verdicts = [
        (v["id"], v.get("index", 0), v["reason"]) for v in map(json.loads, out.splitlines())
    ]
    assert (status, verdicts) == (0, [(7, k, reason) for k, reason in enumerate(reasons)])


@pytest.mark.parametrize(
    "row, cause",
    [
        ({"messages": [USER]}, "end with the assistant's"),
        ({"reply": {"text": RIGHT}}, "end with the assistant's"),
        ({"replies": []}, "empty list"),
        ({"replies": [RIGHT, RIGHT], "truncated": [True]}, "one value for each reply"),
        ({"reply": said([{"type": "image"}])}, "unknown form"),
    ],
)
def test_grade_refuses_replies_that_it_would_have_to_guess_at(grade_file, row, cause):
    status, _, error = grade_file(json.dumps({"problem": TASK.problem} | row))
    assert status == 2 and "line 1: " in error and cause in error


def test_a_command_names_its_missing_package(tmp_path, monkeypatch, capsys):
    for module in "tqdm", "pyarrow", "pyarrow.parquet":
        monkeypatch.setitem(sys.modules, module, None)
    assert main(["export", "--count", "1", str(tmp_path / "rows.jsonl")]) == 0
    assert main(["export", "--count", "1", str(tmp_path / "rows.parquet")]) == 2
    assert "pip install pyarrow\n" in capsys.readouterr().err


def test_grade_names_a_finish_reason_that_it_does_not_know(grade_file):
    _, out, error = grade_file(json.dumps(json.loads(ROWS[0]) | {"finish_reason": "halt"}))
    assert "0 of 1 correct" in out and '"halt" is no normal stop' in error


@pytest.mark.parametrize(
    "text, encoding, cause",
    [
        ("\n".join(ROWS), "utf-16", "UTF-16"),
        (f"[{','.join(ROWS)}]", "utf-8", "JSON array"),
        (f"[\n{ROWS[0]}\n]", "utf-8-sig", "JSON array"),
    ],
    ids=["UTF-16", "array", "indented array"],
)
def test_grade_names_the_form_of_a_file_that_it_cannot_read(grade_file, text, encoding, cause):
    status, _, error = grade_file(text, encoding=encoding)
    assert status == 2 and cause in error


def test_a_mix_in_utf_16_is_named_as_such(tmp_path):
    (mix := tmp_path / "mix.toml").write_text("[weights.eigenvalues]\n2 = 1", encoding="utf-16")
    with pytest.raises(ValueError, match="UTF-16"):
        generate(mix=mix)


def test_topics_lists_the_catalogue(capsys):
    assert main(["topics"]) == 0
    rows = capsys.readouterr().out.splitlines()[1:]
    assert [row.split()[:2] for row in rows] == [[t.section, t.name] for t in catalogue()]


def test_show_prints_a_task_and_its_answer(capsys):
    assert main(["show", "eigenvalues", "--level", "2"]) == 0
    assert f"{TASK.prompt}\n\nAnswer: {TASK.answer}" in capsys.readouterr().out
    assert main(["show", "eigenvalue"]) == 2
    assert "the nearest is 'eigenvalues'" in capsys.readouterr().err


def test_help_and_minting_load_only_the_standard_library():
    program = """
import contextlib, sys
before = set(sys.modules)
import ladr_axler, ladr_axler.cli
with contextlib.suppress(SystemExit):
    ladr_axler.cli.main(["--help"])
list(ladr_axler.generate(suite="book", split="train", levels=2, scale=0.1))
print({m.split(".")[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output.splitlines()[-1] == "{'ladr_axler'}"
