"""The commands that list, show and grade."""

import json
import subprocess
import sys

import pytest

from ladr_axler import catalogue, generate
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
    def run(text, *options):
        path = tmp_path / "replies.jsonl"
        path.write_bytes(text.encode(errors="surrogateescape"))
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
    assert json.loads(out) == {"line": 2, "reward": 1.0, "reason": "correct"}


@pytest.mark.parametrize(
    "row, cause",
    [
        (ROWS[0][:-5], "not JSON"),
        ("[]", "JSON object"),
        ('{"problem": "{}"}', '"reply"'),
        ('{"problem": "{}", "reply": ""}', "damaged"),
        (ROWS[3].replace("null", "7"), "reply must be a string"),
        (ROWS[1].replace("true", '"no"'), "truncated"),
        ("\udcff", "utf-8"),
    ],
)
def test_grade_names_the_line_of_a_bad_row(grade_file, row, cause):
    status, _, error = grade_file(f"{ROWS[0]}\n\n{row}\n")
    assert status == 2 and "line 3: " in error and cause in error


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
