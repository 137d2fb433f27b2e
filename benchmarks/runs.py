"""`compare` on simulated runs, and what it and a batch's import cost as a run grows.

Run `python -m benchmarks.runs [alarms] [costs]`.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle, islice, product
from math import exp
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from ladr_axler import Task, generate
from ladr_axler.calibration.batch import requests
from ladr_axler.calibration.comparison import differences
from ladr_axler.calibration.results import Result
from ladr_axler.calibration.run import SAMPLING, Run
from ladr_axler.tasks.sections import CHAPTERS

from .timing import duration, print_table

SHAPE = list(product(CHAPTERS, range(10), range(1, 11)))
"""Nine chapters of ten topics, each with a task at every level."""


def trial(rng: Random, rollouts: int, alike: bool, fall: Callable[[Task], float]) -> dict:
    """Two runs of one model, except that B fails this share of what it would have solved."""
    hardness = {(chapter, k): rng.gauss() for chapter, k, _ in SHAPE}
    common = []
    for chapter, k, level in SHAPE:
        task = Task(f"{chapter}.{k}.{level}", f"{chapter}.{k}", chapter, level, *4 * [""])
        chance = 1 / (1 + exp(0.6 * (level - 4) + hardness[chapter, k] + rng.gauss()))
        runs = []
        for p in chance, chance * (1 - fall(task)):
            draws = [rng.random()] * rollouts if alike else [rng.random() for _ in range(rollouts)]
            runs.append(Result(task, {i: "correct" if x < p else "" for i, x in enumerate(draws)}))
        common.append(tuple(runs))
    return differences(common)


def print_alarms(trials: int = 100) -> None:
    rng, rows = Random(0), []
    for rollouts, alike in (1, False), (3, False), (8, False), (3, True):
        same = [trial(rng, rollouts, alike, lambda task: 0) for _ in range(trials)]
        alarms = sum(any(s["significant"] for v in t.values() for s in v.values()) for t in same)
        found = []
        for share in 0.25, 0.5:
            fall = lambda task, share=share: share * (task.section == "7")  # noqa: E731
            fallen = [trial(rng, rollouts, alike, fall) for _ in range(trials // 2)]
            found += [sum(t["chapters"]["7"]["significant"] for t in fallen) / len(fallen)]
        shares = (f"{share:.0%}" for share in found)
        rows.append([f"{rollouts}{', all alike' * alike}", f"{alarms} of {trials}", *shares])
    print_table(["Rollouts", "Any false mark", "Finds a quarter lost", "Finds half lost"], rows)


def write_batch(folder: Path, pool: list[Task], size: int, rng: Random) -> Path:
    """A run with no replies, and its results. Its problems repeat, but no cache holds the pool."""
    tasks = [
        replace(task, id=f"{task.topic}-{k}") for k, task in enumerate(islice(cycle(pool), size))
    ]
    settings = dict.fromkeys([*SAMPLING, "extra_body"]) | {
        "model": "m",
        "rollouts": 3,
        "max_tokens": 8192,
    }
    folder.mkdir()
    manifest = {"format": 1, "settings": settings, "tasks": list(map(vars, tasks))}
    (folder / "run.json").write_text(json.dumps(manifest))
    run = Run.load(folder)
    with (path := folder / "results.jsonl").open("w") as file:
        for (task, _), request in zip(run.missing(), requests(run, run.missing())):
            answer = task.answer if rng.random() < 0.4 else rng.randrange(1000)
            message = {"content": 200 * "Some more working. " + rf"\boxed{{{answer}}}"}
            response = {"status_code": 200, "body": {"choices": [{"message": message}]}}
            print(json.dumps({"custom_id": request["custom_id"], "response": response}), file=file)
    return path


def cost(*arguments: object) -> str:
    """The CPU time and the peak memory of a whole command."""
    command = [sys.executable, "-m", "ladr_axler.cli", *map(str, arguments)]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0
    return f"{duration(usage.ru_utime + usage.ru_stime)}, {usage.ru_maxrss / 1024:.0f} MB"


def print_costs() -> None:
    pool = list(generate(sections="1-4", split="train", count=1100))
    rng, rows = Random(0), []
    for size in 1000, 10_000:
        with TemporaryDirectory() as scratch:
            a, b, out = (Path(scratch, name) for name in ("a", "b", "out"))
            for run in a, b:
                taken = cost(
                    "calibrate", "--batch", write_batch(run, pool, size, rng), "--out", run
                )
            rows.append([f"{size:,}", taken, cost("compare", a, b, "--out", out)])
    print_table(["Tasks", "`calibrate --batch`", "`compare`"], rows)


if __name__ == "__main__":
    tables = {"alarms": print_alarms, "costs": print_costs}
    for name in sys.argv[1:] or tables:
        tables[name]()
