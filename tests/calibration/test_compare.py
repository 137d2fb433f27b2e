import shutil
from pathlib import Path
from random import Random

import pytest

from benchmarks.runs import trial
from ladr_axler.calibration.paired import Pair, difference, student
from ladr_axler.calibration.statistics import Group, Z
from tests.server import completion, failure

from .batches import command, right, scripted_run, summary, wrong
from .test_page import HOSTILE, Page


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def marked(views):
    return {name for view in views.values() for name, s in view.items() if s["significant"]}


def test_a_fall_that_the_total_hides_is_found(capsys):
    scripted_run("a", lambda task, k: (right if task.section == "4" else wrong)(task, k))
    scripted_run("b", lambda t, k: right(t, k) if t.section != "4" and k else completion(HOSTILE))
    capsys.readouterr()
    assert command("compare a b --out out") == 0
    found = summary("out")
    chapters, overall = found["chapters"], found["overall"]
    assert (chapters["4"]["difference"], chapters["2"]["difference"]) == pytest.approx((-1, 2 / 3))
    assert chapters["4"]["significant"] and found["topics"]["polynomial_division"]["significant"]
    assert overall["interval"][0] < 0 < overall["interval"][1] and not overall["significant"]
    accuracies = [summary(run)["overall"]["accuracy"] for run in "ab"]
    assert [overall["a"], overall["b"]] == pytest.approx(accuracies)
    assert summary("a")["chapters"]["4"]["accuracy"] == 1
    assert len(found["flipped"]) == 24 and found["flipped"][0]["topic"] == "polynomial_division"
    assert "chapter 4 -100.0" in capsys.readouterr().out
    page = Page(Path("out/report.html").read_text(encoding="utf-8"))
    assert all(flip["task"] in page.text for flip in found["flipped"])
    assert "<script>alert(1)" in page.text and not page.tags & {"script", "img", "link"}


def test_only_tasks_answered_in_both_are_compared():
    scripted_run("a", right, "--count", 9)
    first = next(iter(summary("a")["topics"]))
    scripted_run(
        "b",
        lambda t, k: right(t, k) if t.topic == first else failure(500, "No."),
        "--count",
        6,
        "--rollouts",
        2,
        "--temperature",
        0.5,
    )
    assert command("compare a b") == 0
    (folder,) = Path("outputs/comparisons").iterdir()
    found = summary(folder)
    assert (found["overall"]["tasks"], found["overall"]["difference"]) == (4, 0)
    notes = " ".join(found["notes"])
    assert "6 in common: 3 are only in A, and 0 only in B" in notes
    assert "one of the runs: 2 tasks" in notes and "temperature is 1.0 in A, and 0.5" in notes


def test_runs_with_nothing_in_common_are_refused(capsys):
    scripted_run("a", right, "--count", 2)
    scripted_run("b", right, "--count", 2, "--seed", 5)
    assert command("compare a b") == 2 and "no task in common" in capsys.readouterr().err


def test_it_replaces_only_a_comparison():
    scripted_run("a", right, "--count", 2)
    Path("other").mkdir()
    Path("other/report.html").write_text("Mine.")
    statuses = [command("compare a a --out", out) for out in ("a", "other", "new", "new")]
    assert statuses == [2, 2, 0, 0] and "bands" in summary("a")


def test_runs_of_the_first_release_compare():
    stored = Path(__file__).parent / "format_1"
    rollouts = shutil.copytree(stored, Path("b")) / "rollouts.jsonl"
    rollouts.write_text(rollouts.read_text(encoding="utf-8").replace("boxed{", "boxed{1+"))
    assert command("compare", stored, "b", "--out", "out") == 0
    overall = summary("out")["overall"]
    assert overall["difference"] == pytest.approx(-overall["a"]) and overall["a"] > 0


@pytest.mark.parametrize("alike", [False, True], ids=["independent", "rollouts agree"])
def test_two_runs_of_one_model_are_seldom_marked(alike):
    rng = Random(1)
    assert sum(bool(marked(trial(rng, 3, alike, lambda task: 0))) for _ in range(30)) <= 3


def test_a_planted_fall_is_marked_where_it_is():
    views = trial(Random(1), 3, False, lambda task: 0.6 * (task.section == "7"))
    assert marked({"chapters": views["chapters"]}) == {"7"}


@pytest.mark.parametrize("tasks", [10, 100])
def test_the_interval_covers_the_true_difference(tasks):
    rng, covered = Random(1), 0

    def group(p):
        return Group(sum(rng.random() < p for _ in range(3)), 3)

    for _ in range(200):
        chances = [rng.random() for _ in range(tasks)]
        low, high = difference([Pair(group(p), group(p * p)) for p in chances]).interval
        covered += low <= 1 / 3 - 1 / 2 <= high
    assert covered >= 186


@pytest.mark.parametrize("freedom, t", [(2, 4.303), (5, 2.571), (30, 2.042), (10**6, 1.96)])
def test_students_quantiles(freedom, t):
    assert student(Z, freedom) == pytest.approx(t, rel=0.05)
