"""A curriculum in a folder, as trainers share it."""

import json
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from itertools import islice
from statistics import fmean
from types import SimpleNamespace

import pytest

import ladr_axler as la
from ladr_axler.cli import main
from ladr_axler.integrations import sampler as module
from ladr_axler.integrations import trl, verl
from ladr_axler.integrations.outcomes import report
from ladr_axler.integrations.sampler import Sampler

pytestmark = pytest.mark.filterwarnings("ignore:resuming", "ignore:compute_score")
QUICK = {"seed": 1, "topics": "exact_determinant,polynomial_division"}


def rewards(level, ability):
    return [level <= ability] * 2 + [level < ability] * 2


def train(stream, count, ability=8):
    drawn = []
    for task, ticket in islice(stream, count):
        report((ticket, reward) for reward in rewards(task.level, ability))
        drawn.append(task)
    return drawn


def level_of(tasks):
    return fmean(task.level for task in tasks)


def groups_of(sampler):
    return sampler.curriculum.state_dict()["groups"]


def test_the_levels_follow_the_outcomes_and_reach_the_rewards(tmp_path):
    stream = iter(Sampler(tmp_path, **QUICK))
    assert level_of(train(stream, 70, ability=2)[-20:]) == 2
    metrics = report([(next(stream)[1], 1)])
    assert metrics["curriculum/level/exact_determinant"] == metrics["curriculum/level"] == 2
    assert 0.5 < metrics["curriculum/mixed"] < 1


def test_ranks_that_race_get_the_same_stream(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(lambda _: train(Sampler(tmp_path, **QUICK), 40, 2), range(4))
    assert others == [first] * 3 and len({task.id for task in first}) == 40


@pytest.mark.parametrize("torn", [b"", b'[43, [], {}, {"id": "exa', b"\0\xff\n[1]\n"])
def test_a_restart_goes_on_as_if_nothing_had_happened(tmp_path, torn):
    expected = train(whole := Sampler(tmp_path / "whole", **QUICK), 80, 3)
    train(Sampler(folder := tmp_path / "killed", **QUICK), 43, 3)
    for path in folder.rglob("*.jsonl"):
        path.write_bytes(path.read_bytes() + torn)
    with pytest.warns(UserWarning, match="resuming"):
        stream = iter(resumed := Sampler(folder, **QUICK))
    replayed = [task for task, _ in islice(stream, 43)]
    assert replayed + train(stream, 37, 3) == expected
    assert resumed.curriculum.state_dict() == whole.curriculum.state_dict()


def test_outcomes_once_read_outlive_their_files(tmp_path):
    train(first := Sampler(tmp_path, **QUICK), 17, 2)
    shutil.rmtree(*tmp_path.glob("outcomes-*"))
    (second := Sampler(tmp_path, **QUICK)).fresh()
    assert groups_of(second) == groups_of(first) == 16


def test_a_group_waits_for_its_slow_rollouts_but_not_for_ever(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "PATIENCE", 24)
    stream = iter(sampler := Sampler(tmp_path, **QUICK, levels=1))
    (_, slow), (_, lost) = islice(stream, 2)
    report([(slow, 1), (slow, 1), (lost, 1)])
    train(stream, 6)
    list(islice(stream, 8))
    assert groups_of(sampler) == 6
    report([(slow, 0), (slow, 0)])
    list(islice(stream, 8))
    assert groups_of(sampler) == 7
    assert sampler.curriculum.metrics()["curriculum/mixed"] == 1 / 7
    list(islice(stream, 16))
    assert groups_of(sampler) == 8


def test_with_no_writer_tasks_still_come_and_a_warning_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "SILENCE", 10)
    with pytest.warns(UserWarning, match="no reward has reached"):
        assert len(list(islice(Sampler(tmp_path, **QUICK, levels=1), 20))) == 20


def test_a_writer_of_another_run_only_gets_a_warning(tmp_path):
    _, stale = Sampler(tmp_path, **QUICK).fresh()
    shutil.rmtree(tmp_path)
    Sampler(tmp_path, **QUICK)
    with pytest.warns(UserWarning, match="cannot use the curriculum's folder"):
        assert report([(stale, 1)]) == {}
    assert not list(tmp_path.glob("*/*"))


@pytest.mark.parametrize("other", [{"seed": 2}, {"levels": "1-5"}, {"topics": "eigenvalues"}])
def test_another_runs_folder_is_refused(tmp_path, other):
    Sampler(tmp_path, **QUICK)
    with pytest.raises(ValueError, match=f"another run's.*{next(iter(other))}"):
        Sampler(tmp_path, **QUICK | other)


def test_a_folder_of_other_files_is_left_alone(tmp_path, capsys):
    (tmp_path / "report.html").write_text("mine")
    with pytest.raises(ValueError, match="holds other files"):
        Sampler(tmp_path)
    assert main(["curriculum", str(tmp_path)]) == 2
    assert "not a curriculum's folder" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_trl_follows_its_rewards_even_if_it_shuffles(tmp_path):
    logs = {}
    for row in islice(la.dataset(format="trl", curriculum=tmp_path, **QUICK).shuffle(seed=1), 70):
        replies = [rf"\boxed{{{row['answer']}}}" * paid for paid in rewards(row["level"], 2)]
        columns = {name: [value] * 4 for name, value in row.items()}
        trl.reward(completions=replies, log_metric=logs.__setitem__, **columns)
    assert row["level"] == logs["curriculum/level"] == 2
    again = next(islice(la.dataset(format="trl", curriculum=tmp_path, **QUICK), 69, None))
    assert again == row


def test_verl_follows_its_rewards_in_any_order_of_indices(tmp_path, monkeypatch, capsys):
    base = SimpleNamespace(RLHFDataset=object)
    monkeypatch.setitem(sys.modules, "verl.utils.dataset.rl_dataset", base)
    name = "ladr_axler.integrations.verl_dataset"
    draws = import_module(name).Draws(str(tmp_path), 1000, 64, dict(QUICK))
    del sys.modules[name]
    for index in range(999, 935, -1):
        about, problem = (row := draws[index])["extra_info"], row["reward_model"]["ground_truth"]
        for paid in rewards(about["level"], 2):
            verl.compute_score("", rf"\boxed{{{about['answer']}}}" * paid, problem, about)
    assert (about["index"], about["level"]) == (63, 2)
    assert "curriculum/level/exact_determinant:2" in capsys.readouterr().out


def test_the_command_plots_the_run_and_shows_names_as_text(tmp_path, capsys):
    stream = iter(Sampler(folder := tmp_path / "<b>", **QUICK))
    next(stream)
    assert main(["curriculum", str(folder)]) == 0
    assert "No reward has reached" in (folder / "report.html").read_text(encoding="utf-8")
    train(stream, 63, 2)
    assert main(["curriculum", str(folder)]) == 0
    assert capsys.readouterr().out.splitlines()[-2].split() == ["64", "2.0", "100%", "50%"]
    page = (folder / "report.html").read_text(encoding="utf-8")
    assert "exact_determinant" in page and "&lt;b&gt;" in page and "<b>" not in page
    assert json.loads((folder / "levels.json").read_bytes())["curriculum/level"] == 2
