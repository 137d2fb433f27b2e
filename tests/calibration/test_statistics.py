from itertools import combinations
from random import Random
from statistics import fmean

import pytest

from ladr_axler.calibration import summary
from ladr_axler.calibration.statistics import Group, interval, mixed_share, pass_at


def test_single_rollouts_give_wilsons_interval():
    groups = [Group(1, 1)] * 81 + [Group(0, 1)] * 182
    assert interval(groups) == pytest.approx((0.2553, 0.3662), abs=1e-4)


@pytest.mark.parametrize("right", [0, 7, 20])
def test_rollouts_that_always_agree_add_no_certainty(right):
    once = [Group(k < right, 1) for k in range(20)]
    assert interval([Group(8 * g.right, 8) for g in once]) == pytest.approx(interval(once))


@pytest.mark.parametrize("tasks", [4, 16, 100])
def test_the_interval_covers_the_truth(tasks):
    rng, covered = Random(0), []
    for a, b in [(0.2, 0.2), (0.3, 1.5), (30, 10)] * 500:
        chances = [rng.betavariate(a, b) for _ in range(tasks)]
        low, high = interval([Group(sum(rng.random() < p for _ in range(6)), 6) for p in chances])
        covered.append(low <= a / (a + b) <= high)
    assert fmean(covered) >= 0.93


@pytest.mark.parametrize("k", [1, 2, 5])
def test_pass_at_k_averages_over_all_choices_of_k_replies(k):
    expected = fmean(map(any, combinations([1, 1, 0, 0, 0], k)))
    assert pass_at(k, [Group(2, 5)]) == pytest.approx(expected)


def test_a_group_too_small_to_tell_is_left_out():
    assert mixed_share([Group(1, 2), Group(2, 2), Group(1, 1)]) == 0.5
    assert pass_at(2, [Group(0, 1)]) is mixed_share([Group(0, 1)]) is interval([]) is None


def test_the_limits_of_the_verdict_are_inclusive():
    verdicts = [summary.verdict(right / 300) for right in (30, 31, 269, 270)]
    assert verdicts == ["too hard", "suitable", "suitable", "too easy"]


def test_the_blind_rate_stands_beside_each_score(bench, monkeypatch):
    monkeypatch.setattr(summary, "blind_rate", lambda topic, level: level / 100)
    bench.run("--n", 5)
    assert bench.summary["levels"]["4"]["blind_rate"] == pytest.approx(0.04)
    assert bench.overall["blind_rate"] == pytest.approx(0.06)
