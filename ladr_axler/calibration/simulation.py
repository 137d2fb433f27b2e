"""What the mix gains for simulated learners: `python -m ladr_axler.calibration.simulation`."""

from dataclasses import dataclass
from functools import cache
from math import exp
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

from ..tasks.catalogue import all_topics
from ..tasks.mix import write_mix
from ..tasks.selection import Selection, select
from ..tasks.stream import addresses
from .statistics import Group
from .weights import training_mix

LEARNERS = {"weak": 2, "middling": 5.5, "strong": 9}
GROUP_SIZES = (4, 8)


@dataclass(frozen=True)
class Learner:
    """Solves half the tasks at level `ability`. Its log-odds fall by 1 with each level.

    Each topic is harder or easier by a normal amount of deviation 1 level, and each task by ½.
    """

    ability: float
    seed: int = 0

    def chance(self, topic: str, level: int, task: object) -> float:
        offset = _normal(f"{self.seed}/{topic}") + _normal(f"{self.seed}/{task}") / 2
        return 1 / (1 + exp(level + offset - self.ability))

    def calibrate(self, suite: str = "book", count: int = 186, rollouts: int = 3) -> str:
        """The mix file that a calibration run on this learner writes."""
        rng, observed = Random(self.seed), []
        for a in addresses(select(self.seed, suite=suite, count=count)):
            right = sum(rng.random() < self.chance(a.topic, a.level, a) for _ in range(rollouts))
            observed.append((a.topic, a.level, Group(right, rollouts)))
        return write_mix(training_mix(observed))

    def mixed_share(self, selection: Selection, size: int) -> float:
        """The expected share of groups of this size that have both rewards."""
        chances = (self.chance(a.topic, a.level, a) for a in addresses(selection))
        return fmean(1 - p**size - (1 - p) ** size for p in chances)

    def gain(self, count: int = 3000) -> dict[int, tuple[float, float]]:
        """By group size, the mixed share on uniform `book` tasks and on tasks from the mix."""
        with TemporaryDirectory() as folder:
            path = Path(folder, "mix.toml")
            path.write_text(self.calibrate(), encoding="utf-8")
            mixed = select(mix=path, count=count, split="train")
        uniform = select(suite="book", count=count, split="train")
        return {k: (self.mixed_share(uniform, k), self.mixed_share(mixed, k)) for k in GROUP_SIZES}


@cache
def _normal(name: str) -> float:
    return Random(name).gauss()


def main(seeds: int = 10) -> None:
    print(f"A simulation on {len(all_topics())} topics, averaged over {seeds} seeds.\n")
    print("| Learner | Group size | Uniform `book` | From the mix | Ratio | Lowest ratio |")
    print("|---|---|---|---|---|---|")
    for name, ability in LEARNERS.items():
        gains = [Learner(ability, seed).gain() for seed in range(seeds)]
        for size in GROUP_SIZES:
            shares = [gain[size] for gain in gains]
            uniform, mixed = map(fmean, zip(*shares))
            ratios = f"{mixed / uniform:.2f} | {min(b / a for a, b in shares):.2f}"
            print(f"| {name} (level {ability}) | {size} | {uniform:.0%} | {mixed:.0%} | {ratios} |")


if __name__ == "__main__":
    main()
