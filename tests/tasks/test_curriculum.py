import json
import warnings
from collections import Counter
from dataclasses import replace
from itertools import islice
from statistics import fmean

import pytest

import ladr_axler as la
from ladr_axler.calibration.simulation import TRAINEES, Pupil
from ladr_axler.tasks import curriculum as module
from ladr_axler.tasks.codec import decode
from ladr_axler.tasks.mix import write_mix
from ladr_axler.tasks.split import split_of

QUICK = {"topics": "exact_determinant,polynomial_division", "levels": "1-4"}


def teach(curriculum, groups, right):
    """`right(topic, level)` of 8 rollouts are paid. Returns the cells that were chosen."""
    cells = []
    for _ in range(groups):
        cells.append(cell := curriculum.choose())
        curriculum.record(*cell, right(*cell), 8)
    return cells


def up_to(ability):
    return lambda topic, level: 8 if level < ability else 4 if level == ability else 0


def play(curriculum, count):
    tasks = []
    for task in islice(curriculum, count):
        curriculum.observe(task, [task.level < 3, task.level < 4, 1.0, 0])
        tasks.append(task)
    return tasks


@pytest.mark.parametrize("pupil, over_rlve", list(zip(TRAINEES.values(), [1.15, 2, 2])))
def test_it_beats_uniform_tasks_and_rlves_rule(pupil, over_rlve):
    uniform, rlve, ours = pupil.variances()
    assert ours >= 2.2 * uniform and ours >= over_rlve * rlve


@pytest.mark.parametrize("ability", [2, 9])
def test_a_model_is_placed_within_three_hundred_late_groups(ability):
    curriculum = la.Curriculum(1, suite="strict")
    Pupil(ability, growth=0).train(curriculum, groups=300)
    assert curriculum.metrics()["curriculum/level"] == pytest.approx(ability, abs=0.6)


def test_a_topic_learns_from_the_others():
    curriculum = la.Curriculum(1, suite="strict")
    tried = {topic for topic, _ in teach(curriculum, 20, up_to(9))}
    assert min(level for t, level in curriculum.levels().items() if t not in tried) >= 8


def test_it_steps_down_as_well_as_up():
    curriculum = la.Curriculum(1)
    for ability in 8, 2, 6:
        teach(curriculum, 500, up_to(ability))
        assert fmean(curriculum.levels().values()) == pytest.approx(ability, abs=0.5)


@pytest.mark.parametrize("right, level", [(0, 1), (8, 10)])
def test_a_model_beyond_the_levels_stays_at_their_end(right, level):
    cells = teach(la.Curriculum(1), 2000, lambda *_: right)
    assert fmean(k == level for _, k in cells[-500:]) > 0.8


def test_a_hopeless_topic_gets_little_but_is_never_starved():
    curriculum = la.Curriculum(1, topics="eigenvalues,gram_schmidt,minimal_polynomial")
    cells = teach(curriculum, 600, lambda t, k: 0 if t == "eigenvalues" else up_to(5)(t, k))
    for start in range(100, 600, 50):
        assert 1 <= Counter(topic for topic, _ in cells[start : start + 50])["eigenvalues"] <= 4


def test_a_tossed_coin_is_not_taken_for_learning():
    curriculum = la.Curriculum(1, topics="invertibility,eigenvalues")
    cells = teach(curriculum, 300, lambda t, k: 4 if t == "invertibility" else up_to(5)(t, k))
    assert fmean(topic == "invertibility" for topic, _ in cells[100:]) < 0.1
    assert curriculum.levels() == {"eigenvalues": 5, "invertibility": 1}


@pytest.mark.parametrize("ability", [2, 9])
def test_it_starts_where_a_calibration_run_left_off(tmp_path, ability):
    (tmp_path / "mix.toml").write_text(Pupil(ability).calibrate("strict"))
    for start in tmp_path, tmp_path / "mix.toml":
        curriculum = la.Curriculum(mix=start)
        first = [curriculum.choose()[1] for _ in range(100)]
        assert fmean(first) == pytest.approx(ability, abs=0.8)
    teach(curriculum, 600, up_to(5))
    assert curriculum.metrics()["curriculum/level"] == pytest.approx(5, abs=0.5)


def test_a_mix_sets_the_first_shares_and_leaves_out_what_it_does_not_weigh(tmp_path):
    mix = {("eigenvalues", 3): 9, ("eigenvalues", 4): 9, ("gram_schmidt", 7): 1}
    (path := tmp_path / "mix.toml").write_text(write_mix(mix))
    curriculum = la.Curriculum(mix=path)
    assert sum(curriculum.choose()[0] == "eigenvalues" for _ in range(100)) > 85
    assert set(teach(curriculum, 100, up_to(9))) <= set(mix)


def test_the_tasks_are_new_train_tasks_that_the_seed_and_the_rewards_decide():
    tasks = play(la.Curriculum(1, **QUICK), 60)
    assert tasks == play(la.Curriculum(1, **QUICK), 60) != play(la.Curriculum(2, **QUICK), 60)
    assert len({task.prompt for task in tasks}) == 60
    assert {split_of(decode(task.problem)) for task in tasks} == {"train"}


def test_a_saved_state_goes_on_exactly():
    first, second = la.Curriculum(1, **QUICK), la.Curriculum(1, **QUICK)
    play(first, 45)
    state = first.state_dict()
    expected = play(first, 45)
    second.load_state_dict(json.loads(json.dumps(state, sort_keys=True)))
    assert play(second, 45) == expected
    assert second.state_dict() == first.state_dict()


@pytest.mark.parametrize(
    "change, message",
    [
        ({"seed": 2}, "another run's.*seed"),
        ({"topics and levels": {}}, "differ in topics"),
        ({"format": 2}, "format"),
        ({"own": {}}, "damaged"),
        ({"credits": [1]}, "cannot load"),
    ],
)
def test_a_wrong_state_is_refused_and_changes_nothing(change, message):
    other, curriculum = la.Curriculum(1, **QUICK), la.Curriculum(1, **QUICK)
    teach(other, 5, up_to(2))
    before = curriculum.state_dict()
    with pytest.raises(ValueError, match=message):
        curriculum.load_state_dict(other.state_dict() | change)
    assert curriculum.state_dict() == before


@pytest.mark.parametrize("option", [{"count": 5}, {"scale": 2}, {"split": "eval"}, {"levels": 0}])
def test_a_bad_option_is_named(option):
    with pytest.raises(ValueError, match=next(iter(option))):
        la.Curriculum(**option)


def test_a_bad_observation_is_named():
    task = next(curriculum := la.Curriculum(**QUICK))
    for odd in 0.5, None, float("nan"), "1":
        with pytest.raises(ValueError, match="0 or 1"):
            curriculum.observe(task, [1, odd])
    with pytest.raises(ValueError, match="no topic 'eigenvalues'"):
        curriculum.observe(replace(task, topic="eigenvalues"), [1, 0])


def only(count, monkeypatch):
    """A curriculum of one cell, which holds this many problems."""
    options = {"topics": "exact_determinant", "levels": 1}
    pool = list(la.generate(count=count, split="train", **options))
    monkeypatch.setattr(module, "mint", lambda a: pool[hash((a.place, a.retry)) % count])
    return la.Curriculum(**options)


def test_a_small_cell_gives_every_problem_before_any_comes_again(monkeypatch):
    with pytest.warns(UserWarning, match="level 1 ran out"):
        names = [task.id for task in islice(only(7, monkeypatch), 28)]
    assert [len(set(names[k : k + 7])) for k in range(0, 28, 7)] == [7] * 4


def test_memory_is_bounded(monkeypatch):
    monkeypatch.setattr(module, "REMEMBERED", 5)
    curriculum = only(30, monkeypatch)
    with warnings.catch_warnings(action="error"):
        names = [task.id for task in islice(curriculum, 100)]
    assert len(curriculum.state_dict()["given"]) <= 10
    assert all(len(set(names[k : k + 6])) == 6 for k in range(95))
