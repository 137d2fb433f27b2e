"""What the mix and the curriculum gain for simulated learners. No task is minted.

Run `python -m ladr_axler.calibration.simulation`.
"""

from collections import Counter, defaultdict, deque
from dataclasses import dataclass, replace
from functools import cache
from math import tanh
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Protocol

from ..planting.draws import LEVELS
from ..tasks.curriculum import Curriculum
from ..tasks.mix import write_mix
from ..tasks.selection import Selection, select
from ..tasks.stream import addresses
from ..tasks.suites import suite_quotas
from .statistics import Group
from .weights import training_mix

GROUP_SIZES = (4, 8)


class Teacher(Protocol):
    def choose(self) -> tuple[str, int]: ...
    def record(self, topic: str, level: int, right: int, size: int) -> None: ...


class Uniform:
    def __init__(self, seed: int) -> None:
        self.rng, self.topics = Random(f"teacher {seed}"), list(suite_quotas("strict"))

    def choose(self) -> tuple[str, int]:
        return self.rng.choice(self.topics), self.rng.choice(LEVELS)

    def record(self, topic: str, level: int, right: int, size: int) -> None:
        """It takes no notice."""


class Rlve(Uniform):
    """Any of the four levels up to a topic's top, which rises when eight groups at it reach 90%."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.top = dict.fromkeys(self.topics, LEVELS[0])
        self.scores: defaultdict[str, list[float]] = defaultdict(list)

    def choose(self) -> tuple[str, int]:
        topic = self.rng.choice(self.topics)
        return topic, self.rng.choice(LEVELS[: self.top[topic]][-4:])

    def record(self, topic: str, level: int, right: int, size: int) -> None:
        if level == self.top[topic]:
            self.scores[topic].append(right / size)
            if len(self.scores[topic]) == 8 and fmean(self.scores.pop(topic)) >= 0.9:
                self.top[topic] = min(level + 1, LEVELS[-1])


@dataclass(frozen=True)
class Pupil:
    """Solves half the tasks at level `ability`. Its log-odds fall by `slope` with each level."""

    ability: float
    slope: float = 1
    topics: float = 1
    """The standard deviation of a topic's difficulty, in levels."""
    tasks: float = 0.5
    """That of a task's."""
    bumps: float = 0
    """That of one level of one topic."""
    slopes: float = 0
    """That of the logarithm of a topic's slope, to base 2."""
    growth: float = 3
    """The levels that it gains in 4,000 groups, whatever they are."""
    practice: float = 0
    """The levels that it gains in a topic from each mixed group of that topic."""
    batch: int = 64
    """Rewards come in batches of this many groups, one batch late."""
    seed: int = 0

    def chance(self, topic: str, level: int, luck: float, gained: float = 0) -> float:
        """On a task that is easier than usual by `luck` standard deviations."""
        name = f"{self.seed}/{topic}"
        difficulty = level + self.topics * _normal(name) + self.bumps * _normal(f"{name}/{level}")
        slope: float = self.slope * 2 ** (self.slopes * _normal(f"{name}/slope"))
        return (1 + tanh(slope * (self.ability + gained + self.tasks * luck - difficulty) / 2)) / 2

    def train(self, teacher: Teacher, groups: int = 4000, size: int = 8) -> float:
        """The mean variance of the rewards within a group."""
        rng, variances = Random(self.seed), []
        late: deque[tuple[str, int, int, int]] = deque()
        practised: Counter[str] = Counter()
        for k in range(groups):
            while k % self.batch == 0 and len(late) > self.batch:
                teacher.record(*late.popleft())
            topic, level = teacher.choose()
            gained = self.growth * k / 4000 + self.practice * practised[topic]
            p = self.chance(topic, level, rng.gauss(), gained)
            right = sum(rng.random() < p for _ in range(size))
            late.append((topic, level, right, size))
            practised[topic] += 0 < right < size
            variances.append(right * (size - right) / size**2)
        return fmean(variances)

    def variances(self, groups: int = 4000) -> list[float]:
        """Under uniform tasks, RLVE's rule and the curriculum, all on `strict`."""
        teachers: list[Teacher] = [Uniform(self.seed), Rlve(self.seed)]
        return [self.train(t, groups) for t in [*teachers, Curriculum(self.seed, suite="strict")]]

    def calibrate(self, suite: str = "book", count: int = 186, rollouts: int = 3) -> str:
        """The mix file that a calibration run on this learner writes."""
        rng, observed = Random(self.seed), []
        for a in addresses(select(self.seed, suite=suite, count=count)):
            p = self.chance(a.topic, a.level, rng.gauss())
            right = sum(rng.random() < p for _ in range(rollouts))
            observed.append((a.topic, a.level, Group(right, rollouts)))
        return write_mix(training_mix(observed))

    def mixed_shares(self, selection: Selection) -> list[float]:
        """For each group size, the expected share of groups that have both rewards."""
        rng = Random(self.seed)
        chances = [self.chance(a.topic, a.level, rng.gauss()) for a in addresses(selection)]
        return [fmean(1 - p**size - (1 - p) ** size for p in chances) for size in GROUP_SIZES]

    def gain(self, count: int = 3000) -> dict[int, tuple[float, float]]:
        """By group size, the mixed share on uniform `book` tasks and on tasks from the mix."""
        with TemporaryDirectory() as folder:
            path = Path(folder, "mix.toml")
            path.write_text(self.calibrate(), encoding="utf-8")
            mixed = select(mix=path, count=count, split="train")
        uniform = select(suite="book", count=count, split="train")
        return dict(zip(GROUP_SIZES, zip(self.mixed_shares(uniform), self.mixed_shares(mixed))))


PUPILS = {"weak": Pupil(2), "middling": Pupil(5.5), "strong": Pupil(9)}
TRAINEES = {
    "weak: level 1 to 4": Pupil(1),
    "middling: 4 to 7": Pupil(4),
    "strong: 8 to 11": Pupil(8),
    "middling, slope 0.5": Pupil(4, slope=0.5),
    "middling, slope 2.5": Pupil(4, slope=2.5, tasks=0.2),
    "middling, topics alike": Pupil(4, topics=0),
    "middling, topics spread by 4 levels": Pupil(4, topics=4),
    "middling, uneven slopes and levels": Pupil(4, slopes=0.7, bumps=0.7),
    "middling, tasks spread by 1.5 levels": Pupil(4, tasks=1.5),
    "middling, rewards 512 to 1,024 groups late": Pupil(4, batch=512),
    "fast: 0 to 12": Pupil(0, growth=12),
    "weak, learns a topic only from its mixed groups": Pupil(1, growth=0, practice=0.15),
    "very weak: −2 to 1": Pupil(-2),
    "gets worse: 9 to 2": Pupil(9, growth=-7),
}


@cache
def _normal(name: str) -> float:
    return Random(name).gauss()


def print_mix(seeds: int = 10) -> None:
    print("| Learner | Group size | Uniform `book` | From the mix | Ratio | Lowest ratio |")
    print("|---|---|---|---|---|---|")
    for name, pupil in PUPILS.items():
        gains = [replace(pupil, seed=seed).gain() for seed in range(seeds)]
        for size in GROUP_SIZES:
            shares = [gain[size] for gain in gains]
            uniform, mixed = map(fmean, zip(*shares))
            ratios = f"{mixed / uniform:.2f} | {min(b / a for a, b in shares):.2f}"
            about = f"{name} (level {pupil.ability}) | {size}"
            print(f"| {about} | {uniform:.0%} | {mixed:.0%} | {ratios} |")


def print_curriculum(seeds: int = 3) -> None:
    print("| Learner | Uniform | RLVE's rule | Curriculum | × uniform | × RLVE's rule |")
    print("|---|---|---|---|---|---|")
    for name, pupil in TRAINEES.items():
        runs = [replace(pupil, seed=seed).variances() for seed in range(100, 100 + seeds)]
        uniform, rlve, ours = map(fmean, zip(*runs))
        ratios = [f"{ours / x:.2f}" if ours < 20 * x else "over 20" for x in (uniform, rlve)]
        print(f"| {name} | {uniform:.3f} | {rlve:.3f} | {ours:.3f} | {' | '.join(ratios)} |")


if __name__ == "__main__":
    print("A simulation of the mix.\n")
    print_mix()
    print("\nA simulation of the curriculum: the mean variance of rewards within a group of 8.\n")
    print_curriculum()
