"""Time the curriculum on `strict`, minting aside. Run `python -m benchmarks.curriculum`."""

import json
import warnings
from dataclasses import replace
from itertools import islice
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from ladr_axler import Curriculum, generate
from ladr_axler.calibration.simulation import Pupil
from ladr_axler.integrations.outcomes import report
from ladr_axler.integrations.sampler import Sampler

from .timing import duration, print_table, seconds

SIZES = 4_000, 40_000
(TASK,) = generate(topics="eigenvalues", levels=5, count=1, split="train")
RNG = Random(0)


def unminted(address):
    name = f"{address.topic}-{address.place:016x}"
    return replace(TASK, id=name, topic=address.topic, level=address.level)


def rewards(task):
    chance = Pupil(5).chance(task.topic, task.level, RNG.gauss())
    return [RNG.random() < chance for _ in range(8)]


def measure(groups: int) -> dict[str, str]:
    first, second = Curriculum(suite="strict"), Curriculum(suite="strict")

    def observe():
        for task in islice(first, groups):
            first.observe(task, rewards(task))

    def append(sampler):
        for task, ticket in islice(sampler, groups):
            report((ticket, reward) for reward in rewards(task))

    times = {"A draw and an observation": seconds(observe) / groups}
    times["`state_dict`, to JSON"] = seconds(lambda: json.dumps(first.state_dict()))
    text = json.dumps(first.state_dict())
    times["`load_state_dict`, from JSON"] = seconds(
        lambda: second.load_state_dict(json.loads(text))
    )
    with TemporaryDirectory() as folder:
        sampler = Sampler(folder, suite="strict")
        times["A draw and its rewards, through a folder"] = seconds(append, sampler) / groups
        times["Resuming from the folder"] = seconds(
            lambda: next(islice(Sampler(folder, suite="strict"), groups, None))
        )
        size = sum(path.stat().st_size for path in sampler.folder.rglob("*"))
    sizes = {"Size of the state": len(text), "Size of the folder": size}
    return {name: duration(s) for name, s in times.items()} | {
        name: f"{size / 1e6:.2g} MB" for name, size in sizes.items()
    }


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "resuming")
    with patch("ladr_axler.tasks.curriculum.mint", unminted):
        columns = [measure(groups) for groups in SIZES]
    rows = ([name, *(column[name] for column in columns)] for name in columns[0])
    print_table(["", *(f"{groups:,} groups" for groups in SIZES)], rows)
