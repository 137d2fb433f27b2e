"""Train tasks without end, minted where the model's rollouts of one task now disagree most."""

import warnings
from bisect import bisect
from collections import deque
from collections.abc import Iterable, Mapping
from copy import copy, deepcopy
from dataclasses import asdict
from itertools import accumulate, islice
from operator import add
from os import PathLike
from pathlib import Path
from statistics import fmean
from typing import Any, Self

from ..planting.draws import LEVELS, Rng
from .learner import Curve, Learner, shares
from .minting import Address, Task, mint
from .selection import DEFAULT_SEED, Selection, select
from .stream import MAX_REPEATS

FORMAT = 1
PLAN = 32
"""The topics' shares are worked out afresh after this many draws."""
GREED = 48
"""A level is drawn in proportion to this power of its signal: nearly always the best."""
RECENT = 256
"""The share of mixed groups is taken over this many."""
REMEMBERED = 500_000
"""At least this many of the latest prompts are remembered, and at most twice as many."""


class Curriculum:
    """An endless iterator of train tasks, which follows the rewards given to `observe`.

    The options are those that choose `generate`'s topics and levels, but the levels default to all
    ten. `mix` may also be the folder of a calibration run; it says where to start.
    """

    def __init__(self, seed: int = DEFAULT_SEED, **options: Any) -> None:
        self.seed = seed
        weights: dict[str, dict[int, float]] = {}
        for topic, levels, weight in _selection(seed, options).quotas:
            weights.setdefault(topic, {}).update(dict.fromkeys(levels, weight / len(levels)))
        self.cells = {topic: sorted(weights[topic]) for topic in sorted(weights)}
        self.draws = 0
        self._learner = Learner(self.cells)
        for topic, row in weights.items():
            if len(set(row.values())) > 1:  # a mix is heaviest where half the rollouts succeed
                self._learner.observe(topic, max(row, key=row.__getitem__), 4, 8)
        totals = [sum(weights[topic].values()) for topic in self.cells]
        self._shares = shares(totals, sharpness=1)
        self._credits = [k / len(totals) for k in Rng(f"{seed}").shuffled(range(len(totals)))]
        self._mixed: deque[bool] = deque(maxlen=RECENT)
        self._given: dict[str, int] = {}

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Task:
        topic, level = self.choose()
        for retry in range(MAX_REPEATS + 1):
            task = mint(Address(self.seed, "train", topic, level, self.draws, retry))
            if task.id not in self._given:
                break
        else:
            news = f"{topic} at level {level} ran out of train problems, so they will come again"
            warnings.warn(news, stacklevel=2)
        self.remember(task)
        return task

    def observe(self, task: Task, rewards: Iterable[float]) -> None:
        """Learn from one group: the rewards, each 0 or 1, of a task's rollouts. It may be late."""
        group = list(rewards)
        if odd := [reward for reward in group if reward not in (0, 1)]:
            raise ValueError(f"each reward must be 0 or 1, not {odd[0]!r}")
        self.record(task.topic, task.level, sum(map(int, group)), len(group))

    def levels(self) -> dict[str, int]:
        """Each topic's current level: the one that it is most likely to be drawn at."""
        return {
            topic: max(zip(self._learner.signals(topic, levels), levels))[1]
            for topic, levels in self.cells.items()
        }

    def metrics(self) -> dict[str, float]:
        """For a trainer's logs: the share of mixed groups of late, and the levels."""
        levels = self.levels()
        return {
            "curriculum/mixed": fmean(self._mixed or [0]),
            "curriculum/level": fmean(levels.values()),
            **{f"curriculum/level/{topic}": float(level) for topic, level in levels.items()},
        }

    def choose(self) -> tuple[str, int]:
        """The next topic and level, with no task. Topics take turns, as often as their shares."""
        signals = self._learner.signals
        if self.draws % PLAN == 0 and self._learner.time:
            self._shares = shares([max(signals(*cell)) for cell in self.cells.items()])
        self.draws += 1
        self._credits = list(map(add, self._credits, self._shares))
        turn = self._credits.index(max(self._credits))
        self._credits[turn] -= 1
        topic, levels = next(islice(self.cells.items(), turn, None))
        best = max(own := signals(topic, levels))
        totals = list(accumulate((signal / best) ** GREED for signal in own))
        point = totals[-1] * Rng(f"{self.seed}/{self.draws}").integer(0, 999_999) / 1_000_000
        return topic, levels[bisect(totals, point, hi=len(levels) - 1)]

    def record(self, topic: str, level: int, right: int, size: int) -> None:
        """`observe`, for a group that is already counted."""
        if topic not in self.cells or level not in LEVELS:
            raise ValueError(f"this curriculum has no topic {topic!r} with a level {level!r}")
        if size:
            self._learner.time += 1
            self._learner.observe(topic, level, right, size)
        if size > 1:
            self._mixed.append(0 < right < size)

    def remember(self, task: Task) -> None:
        """Note that a task was given. A repeat begins a new round of its cell's problems."""
        if task.id in self._given:
            self._given = {
                name: level
                for name, level in self._given.items()
                if level != task.level or name.rpartition("-")[0] != task.topic
            }
        self._given[task.id] = task.level
        if len(self._given) > 2 * REMEMBERED:
            self._given = dict(islice(self._given.items(), REMEMBERED, None))

    def identity(self) -> dict[str, Any]:
        """What a saved state must have in common with the curriculum that takes it up."""
        return {"format": FORMAT, "seed": self.seed, "topics and levels": deepcopy(self.cells)}

    def check_identity(self, saved: Mapping[str, Any]) -> None:
        for name, own in self.identity().items():
            if name not in saved:
                raise ValueError(f"it is not a curriculum's: it names no {name}")
            if saved[name] != own:
                detail = "" if isinstance(own, dict) else f" ({saved[name]!r}, not {own})"
                raise ValueError(f"it is another run's: they differ in {name}{detail}")

    def state_dict(self) -> dict[str, Any]:
        """All that decides the tasks to come, as plain values that JSON can hold."""
        learner = self._learner
        return self.identity() | {
            "draws": self.draws,
            "groups": learner.time,
            "shared": asdict(learner.shared),
            "own": {topic: asdict(curve) for topic, curve in learner.own.items()},
            "disagreement": {topic: list(pair) for topic, pair in learner.disagreement.items()},
            "shares": list(self._shares),
            "credits": list(self._credits),
            "mixed": list(self._mixed),
            "given": dict(self._given),
        }

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        """Go on from a state of the same seed, topics and levels. An error changes nothing."""
        new, learner = copy(self), Learner(self.cells)
        try:
            self.check_identity(state)
            new.draws, learner.time = int(state["draws"]), int(state["groups"])
            learner.shared = _curve(**state["shared"])
            for topic in self.cells:
                learner.own[topic] = _curve(**state["own"][topic])
                seen, expected = _floats(state["disagreement"][topic], 2)
                learner.disagreement[topic] = seen, expected
            new._shares = _floats(state["shares"], len(self.cells))
            new._credits = _floats(state["credits"], len(self.cells))
            new._mixed, new._given = deque(state["mixed"], RECENT), dict(state["given"])
        except (KeyError, TypeError) as error:
            raise ValueError(f"cannot load this state: it is damaged ({error!r})") from error
        except ValueError as error:
            raise ValueError(f"cannot load this state: {error}") from error
        vars(self).update(vars(new), _learner=learner)


def _selection(seed: int, options: dict[str, Any]) -> Selection:
    for name, usual in ("count", None), ("scale", 1), ("split", "train"):
        if options.get(name, usual) != usual:
            raise ValueError(f"{name} does not apply: a curriculum gives train tasks without end")
    if options.get("levels") is None:
        options = options | {"levels": LEVELS}
    if isinstance(mix := options.get("mix"), str | PathLike) and Path(mix).is_dir():
        options = options | {"mix": Path(mix, "mix.toml")}
    return select(seed, **options)


def _curve(mean: list[float], covariance: list[list[float]], time: int) -> Curve:
    rows = [_floats(row, len(LEVELS)) for row, _ in zip(covariance, LEVELS, strict=True)]
    return Curve(_floats(mean, len(LEVELS)), rows, int(time))


def _floats(values: Iterable[float], count: int) -> list[float]:
    return [float(value) for value, _ in zip(values, range(count), strict=True)]
