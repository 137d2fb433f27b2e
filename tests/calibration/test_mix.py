from collections import Counter

import pytest

from ladr_axler import generate
from ladr_axler.calibration.simulation import PUPILS
from ladr_axler.calibration.statistics import Group
from ladr_axler.calibration.weights import training_mix
from ladr_axler.tasks import learner
from ladr_axler.tasks.learner import FLOOR
from ladr_axler.tasks.mix import read_mix, write_mix


def observed(topic, *rights, levels=range(1, 11)):
    return [(topic, level, Group(right, 4)) for level in levels for right in rights]


def weight_of(mix, topic):
    return sum(weight for (name, _), weight in mix.items() if name == topic)


@pytest.mark.parametrize("pupil", ["weak", "strong"])
def test_the_mix_doubles_a_simulated_learners_mixed_groups(pupil):
    for uniform, mixed in PUPILS[pupil].gain().values():
        assert mixed >= 2 * uniform


def test_weight_goes_where_rewards_vary_and_nothing_drops_out():
    topics = {"always": (4, 4), "never": (0, 0), "all or nothing": (0, 4), "varied": (2, 2)}
    mix = training_mix(x for topic, rights in topics.items() for x in observed(topic, *rights))
    assert all(weight_of(mix, "varied") > 3 * weight_of(mix, t) for t in topics if t != "varied")
    assert len(mix) == 40
    assert min(mix.values()) >= FLOOR
    assert sum(mix.values()) == pytest.approx(40)


@pytest.mark.parametrize(("right", "side"), [(4, range(6, 11)), (0, [1])])
def test_the_mix_reaches_past_the_measured_levels(right, side):
    mix = training_mix(observed("t", *[right] * 4, levels=range(2, 6)))
    assert max(mix, key=mix.get)[1] in side


def test_rewards_that_vary_by_guessing_earn_little_weight(monkeypatch):
    monkeypatch.setattr(learner, "blind_rate", lambda topic, level: 0.5 * (topic == "yes or no"))
    mix = training_mix(observed("yes or no", 2, 2) + observed("open", 2, 2))
    assert weight_of(mix, "open") > 3 * weight_of(mix, "yes or no")


def test_a_runs_mix_draws_tasks_where_its_rewards_varied(bench):
    def respond(request):
        level = request.prompt.count(r"\\")
        return (bench.right if level + request.number % 2 <= 6 else bench.wrong)(request)

    bench.run("--n", 15, "--concurrency", 1, respond=respond)
    levels = Counter(task.level for task in generate(mix=bench.folder / "mix.toml", count=40))
    assert levels.most_common(1)[0][0] == 6


def test_a_mix_survives_writing_and_a_windows_editor(tmp_path):
    mix = {("eigenvalues", 3): 0.00001, ("eigenvalues", 10): 25000, ("null_space_basis", 1): 1.5}
    (path := tmp_path / "mix.toml").write_text(write_mix(mix), "utf-8-sig", newline="\r\n")
    assert read_mix(path) == mix


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[weights.eigenvalue]\n3 = 1", r"weights\.eigenvalue:.*'eigenvalues'"),
        ("[weights.eigenvalues]\n11 = 1", r"weights\.eigenvalues\.11"),
        ("[weights.eigenvalues]\n3 = -1", r"weights\.eigenvalues\.3"),
        ("[weights.eigenvalues]\n3 = nan", r"weights\.eigenvalues\.3"),
        ("[weights.eigenvalues]\n3 = '1'", r"weights\.eigenvalues\.3"),
        ("[weights.eigenvalues]\n3 = 1,5", "line 2"),
        ("[weights]\neigenvalues = 1", r"weights\.eigenvalues"),
        ("[weight.eigenvalues]\n3 = 1", "'weight'"),
        ("[weights.eigenvalues]\n3 = 0", "none is positive"),
        ("format = 2", "format is 2"),
    ],
)
def test_an_error_in_a_mix_names_its_place(tmp_path, text, message):
    (path := tmp_path / "mix.toml").write_text(text)
    with pytest.raises(ValueError, match=message):
        generate(mix=path)
