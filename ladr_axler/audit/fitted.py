"""Strategies that learn from other tasks' answers, and never from the mathematics."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from math import dist

from ..answers.proofs import PROOF
from ..givens.given import Given
from .sample import Play, Sample

Policy = Callable[[Sample], str]

FEATURES: dict[str, Callable[[str], int]] = {
    "prompt length": len,
    "largest entry": lambda prompt: max(map(int, re.findall(r"\d+", prompt)), default=0),
    "count of zeros": lambda prompt: len(re.findall(r"(?<![\d_])0(?!\d)", prompt)),
}
NEIGHBOURS = 9


def fitted_plays(samples: Sequence[Sample]) -> Iterator[Play]:
    values = {s.task.answer: s.value for s in samples}
    for name, play in _plays_of_texts(samples):
        yield name, [(s, values[answer]) for s, answer in play]


def _plays_of_texts(samples: Sequence[Sample]) -> Iterator[Play]:
    # Where many answers are right, the commonest planted one need not be the best constant.
    answers, tries = _answers(samples), 3 if samples[0].problem.witness else 1
    for rank, (answer, _) in enumerate(answers.most_common(tries)):
        yield "best constant" + "'" * rank, _constant(answer, samples)
    groups = _grouped(samples, wording)
    for words, group in groups.items() if len(groups) > 1 else ():
        yield f"best constant for {words}", _constant(_commonest(group), group)
    yield "another task's answer", [(s, samples[k - 1].task.answer) for k, s in enumerate(samples)]
    yield "best constant for each setting", _held_out(samples, _fit_table)
    if len(answers) == len(samples):
        return  # No answer comes twice, so no feature can tell one.
    for name, feature in FEATURES.items():
        values = {s.task.id: feature(s.task.prompt) for s in samples}
        yield f"threshold on {name}", _held_out(samples, partial(_fit_threshold, values))
    if samples[0].problem.guessable():
        sizes = {s.task.id: _sizes(s.task.prompt) for s in samples}
        yield "likeness in sizes of entries", _held_out(samples, partial(_fit_neighbours, sizes))


def wording(sample: Sample) -> str:
    """Which of its topic's questions a task asks."""
    shown = () if sample.problem.kind is PROOF else sample.problem.shown().items()
    words = [f"{name}={value}" for name, value in shown if isinstance(value, str | bool)]
    return ", ".join(words + ["problems over ℂ"] * sample.problem.is_complex)


def setting(sample: Sample) -> Hashable:
    """The wording, with the type and size of each object and the value of each whole number."""

    def outline(item: object) -> Hashable:
        if isinstance(item, Given):
            whole = [v for v in item.shown().values() if isinstance(v, Given | int | str)]
            return type(item), *map(outline, whole)
        return len(item) if isinstance(item, tuple) else item if isinstance(item, int | str) else 0

    return tuple(map(outline, sample.problem.shown().values()))


def _constant(answer: str, samples: Sequence[Sample]) -> list[tuple[Sample, str]]:
    """The task that suggests an answer is no test of it."""
    source = next(s for s in samples if s.task.answer == answer)
    return [(s, answer) for s in samples if s is not source]


def _held_out(
    samples: Sequence[Sample], fit: Callable[[Sequence[Sample]], Policy]
) -> list[tuple[Sample, str]]:
    """Each half is answered by the policy fitted to the other."""
    halves = samples[::2], samples[1::2]
    policies = fit(halves[1]), fit(halves[0])
    return [(s, policy(s)) for half, policy in zip(halves, policies) for s in half]


def _fit_table(samples: Sequence[Sample]) -> Policy:
    table = {key: _commonest(group) for key, group in _grouped(samples, setting).items()}
    default = _commonest(samples)
    return lambda s: table.get(setting(s), default)


def _fit_threshold(values: dict[str, int], samples: Sequence[Sample]) -> Policy:
    """One constant up to the best cut, and another above it."""
    ordered = sorted(samples, key=lambda s: values[s.task.id])
    marks = [values[s.task.id] for s in ordered]
    below, above = _best_counts(ordered), _best_counts(ordered[::-1])[::-1]
    cuts = [k for k in range(1, len(marks)) if marks[k - 1] < marks[k]]
    k = max([*cuts, len(marks)], key=lambda k: below[k] + above[k])
    low, high = _commonest(ordered[:k]), _commonest(ordered[k:] or ordered)
    return lambda s: low if values[s.task.id] <= marks[k - 1] else high


def _sizes(prompt: str) -> list[float]:
    """How many numbers, indices aside, reach 2, 4, 8, …. Roots let a few large ones count."""
    numbers = [int(digits) for digits in re.findall(r"(?<![\d_^{])\d+", prompt)]
    lengths = Counter(map(int.bit_length, numbers))
    return [sum([c for length, c in lengths.items() if length > k]) ** 0.5 for k in range(1, 8)]


def _fit_neighbours(sizes: dict[str, list[float]], samples: Sequence[Sample]) -> Policy:
    """The commonest answer to the tasks of the same form whose numbers are most alike in size."""

    def form(s: Sample) -> Hashable:
        return wording(s), *map(type, s.problem.shown().values())

    groups = _grouped(samples, form)

    def policy(s: Sample) -> str:
        own, group = sizes[s.task.id], groups.get(form(s), samples)
        return _commonest(sorted(group, key=lambda t: dist(own, sizes[t.task.id]))[:NEIGHBOURS])

    return policy


def _best_counts(samples: Sequence[Sample]) -> list[int]:
    """For each k, how often the commonest answer occurs among the first k."""
    seen: Counter[str] = Counter()
    best = [0]
    for s in samples:
        seen[s.task.answer] += 1
        best.append(max(best[-1], seen[s.task.answer]))
    return best


def _grouped(
    samples: Sequence[Sample], key: Callable[[Sample], Hashable]
) -> dict[Hashable, list[Sample]]:
    groups = defaultdict(list)
    for s in samples:
        groups[key(s)].append(s)
    return groups


def _answers(samples: Sequence[Sample]) -> Counter[str]:
    return Counter(s.task.answer for s in samples)


def _commonest(samples: Sequence[Sample]) -> str:
    return _answers(samples).most_common(1)[0][0]
