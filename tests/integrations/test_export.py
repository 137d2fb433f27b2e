import json

import pytest

import ladr_axler as la
from ladr_axler.cli import main
from ladr_axler.integrations import rows
from ladr_axler.integrations.files import write_rows

OPTIONS = {"topics": "eigenvalues,exact_determinant", "levels": "1-2", "split": "train", "seed": 3}
FLAGS = [f"--{name}={value}" for name, value in OPTIONS.items()]


def export(path, *flags, count=7):
    return main(["export", *FLAGS, f"--count={count}", *flags, str(path)])


def read(path):
    if path.suffix == ".jsonl":
        return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    from pyarrow.parquet import read_table

    return read_table(path).to_pylist()


@pytest.mark.parametrize("ending", [".jsonl", ".parquet"])
@pytest.mark.parametrize("format", rows.FORMATS)
def test_a_file_holds_the_rows_of_the_dataset(tmp_path, monkeypatch, format, ending):
    monkeypatch.setattr(rows, "BATCH", 3)
    path = tmp_path / f"tasks{ending}"
    thinking = format != "sft"
    assert export(path, f"--format={format}", *["--thinking"] * thinking) == 0
    assert read(path) == la.dataset(format=format, thinking=thinking, count=7, **OPTIONS).to_list()
    assert list(tmp_path.iterdir()) == [path]


def test_plain_rows_are_the_tasks(tmp_path):
    export(tmp_path / "tasks.jsonl")
    tasks = la.generate(count=7, **OPTIONS)
    assert read(tmp_path / "tasks.jsonl") == [vars(task) | {"thinking": False} for task in tasks]


@pytest.mark.parametrize("ending", [".jsonl", ".parquet"])
def test_any_number_of_workers_writes_the_same_bytes(tmp_path, ending):
    one, two = tmp_path / f"one{ending}", tmp_path / f"two{ending}"
    assert export(one, "--workers=1", count=1500) == export(two, "--workers=2", count=1500) == 0
    assert one.read_bytes() == two.read_bytes()
    assert len({row["prompt"] for row in read(two)}) == 1500


def test_a_file_is_replaced_only_when_asked(tmp_path, capsys):
    path = tmp_path / "tasks.jsonl"
    path.write_text("mine")
    assert export(path) == 2
    assert "--overwrite" in capsys.readouterr().err
    assert path.read_text() == "mine"
    assert export(path, "--overwrite") == 0
    assert len(read(path)) == 7


def test_a_file_that_appears_meanwhile_is_kept(tmp_path):
    path = tmp_path / "tasks.jsonl"

    def table():
        yield {"a": 1}
        path.write_text("mine")

    with pytest.raises(FileExistsError):
        write_rows(table(), path)
    assert path.read_text() == "mine"


@pytest.mark.parametrize("ending", [".jsonl", ".parquet"])
def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path, ending):
    path = tmp_path / f"tasks{ending}"
    path.write_text("mine")

    def table():
        yield from [{"a": 1}] * (rows.BATCH + 1)
        raise ValueError("ran out")

    with pytest.raises(ValueError, match="ran out"):
        write_rows(table(), path, overwrite=True)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "mine")


def test_a_replaced_file_keeps_its_mode(tmp_path):
    (path := tmp_path / "tasks.jsonl").touch(0o600)
    assert export(path, "--overwrite") == 0
    assert (len(read(path)), path.stat().st_mode & 0o777) == (7, 0o600)


@pytest.mark.parametrize(
    "name, cause",
    [("a.csv", ".parquet or .jsonl"), ("no/a.jsonl", "no folder"), ("d.jsonl", "not a regular")],
)
def test_a_bad_path_is_refused_before_any_work(tmp_path, capsys, name, cause):
    (tmp_path / "d.jsonl").mkdir()
    assert export(tmp_path / name, "--overwrite", count=10**7) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    "name, value", [("format", "csv"), ("thinking", "no"), ("workers", 0), ("split", "test")]
)
def test_dataset_names_a_bad_argument(name, value):
    with pytest.raises(ValueError, match=name):
        la.dataset(**{name: value})


def test_exported_thinking_rows_are_graded_from_the_file_alone(tmp_path, capsys):
    path = tmp_path / "tasks.jsonl"
    export(path, "--thinking")
    replies = [
        row | {"reply": rf"{opening}\boxed{{{row['answer']}}}"}
        for row in read(path)
        for opening in ("", "</think>")
    ]
    path.write_text("\n".join(map(json.dumps, replies)))
    assert main(["grade", str(path)]) == 0
    assert "7 of 14 correct" in capsys.readouterr().out


@pytest.mark.parametrize("endless", [False, True], ids=["table", "curriculum"])
def test_a_dataset_takes_sections_and_a_system_prompt(endless, tmp_path):
    size = {"curriculum": tmp_path / "run"} if endless else {"count": 1}
    table = la.dataset(format="trl", sections=4, levels=2, system_prompt="Be brief.", **size)
    row = next(iter(table))
    assert (row["section"], row["prompt"][0]) == ("4", {"role": "system", "content": "Be brief."})
