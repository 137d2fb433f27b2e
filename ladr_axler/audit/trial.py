"""The audit of one topic at one level."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial

from ..planting.draws import Rng
from ..tasks.stream import generate
from .ceilings import Score, blind_ceiling, mistake_bounds
from .fitted import fitted_plays
from .guesses import copied_guesses
from .sample import Sample
from .work import work

WORK_SAMPLES = 30


@dataclass(frozen=True)
class Trial:
    topic: str
    level: int
    blind: tuple[Score, ...]
    mistakes: tuple[Score, ...]
    work: float

    @property
    def best(self) -> Score:
        """The blind strategy that was paid on the most tasks."""
        return max(self.blind, key=lambda score: score.paid)

    @property
    def blind_rate(self) -> float:
        return self.best.paid / max(score.played for score in self.blind)

    @property
    def failures(self) -> list[Score]:
        return [score for score in self.blind + self.mistakes if score.fails]


def run_trial(topic: str, level: int, seed: int, count: int) -> Trial:
    tasks = generate(seed, topics=topic, levels=level, count=count, split="train")
    samples = [Sample.of(task) for task in tasks]
    T, rng = type(samples[0].problem), Rng(f"audit/{seed}/{topic}/{level}")
    blind = {name: [s.pays(a) for s, a in play] for name, play in fitted_plays(samples)}
    guessed: dict[str, list[bool]] = defaultdict(list)
    mistaken: dict[str, list[bool]] = defaultdict(list)
    methods = T.mistakes()
    for s in samples:
        for name, value in [
            *T.kind.stock(s.value, partial(rng.integer, -2, 2)).items(),
            *copied_guesses(s.problem, s.value),
        ]:
            guessed[name].append(s.pays(T.kind.write(value)))
        for name, method in methods.items():
            if (value := method(s.problem)) is not None:
                mistaken[name.replace("_", " ")].append(s.pays(T.kind.write(value)))
    return Trial(
        topic,
        level,
        _scores(blind | guessed, blind_ceiling(T, level)),
        _scores(mistaken, *mistake_bounds(T)),
        work(samples[:WORK_SAMPLES]),
    )


def _scores(rewards: dict[str, list[bool]], ceiling: float, floor: float = 0) -> tuple[Score, ...]:
    return tuple(Score(name, sum(r), len(r), ceiling, floor) for name, r in rewards.items())
