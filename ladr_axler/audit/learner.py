"""Rules from one clue to an answer, each fitted on half of the tasks and played on the rest."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import Any

from ..givens.given import Given
from ..givens.inner_products import InnerProduct
from ..givens.maps import LinearMap
from ..givens.spaces import Space
from .fitted import wording
from .sample import Play, Sample

FEW = 12
"""A clue with more values than this is cut into quartiles."""


def learned(
    label: str, clues: Callable[[Sample], Mapping[str, int]], samples: Sequence[Sample]
) -> Iterator[Play]:
    """Each clue's rule. Last, the policy that takes the best clue for each form of question."""
    seen, forms, answers = (
        [*map(clues, samples)],
        [*map(_form, samples)],
        [s.value for s in samples],
    )
    halves = slice(0, None, 2), slice(1, None, 2)
    order = [*samples[halves[1]], *samples[halves[0]]]
    best: dict[tuple[int, str], tuple[int, dict[Hashable, Any], list[Hashable]]] = {}
    usual = [Counter(answers[half]).most_common(1)[0][0] for half in halves]
    for name in dict.fromkeys(name for row in seen for name in row):
        keys: list[Hashable] = list(zip(forms, _coarse([row.get(name) for row in seen])))
        guesses = []
        for h, (taught, tested) in enumerate([halves, halves[::-1]]):
            rule, merit = _fit(keys[taught], answers[taught])
            guesses += [rule.get(key, usual[h]) for key in keys[tested]]
            for form, right in merit.items():
                if (h, form) not in best or right > best[h, form][0]:
                    best[h, form] = right, rule, keys
        yield f"{label} {name}", list(zip(order, guesses))
    play = []
    for k, s in enumerate(samples):
        if chosen := best.get((1 - k % 2, forms[k])):
            _, rule, keys = chosen
            play.append((s, rule.get(keys[k], usual[1 - k % 2])))
    yield f"{label} whatever serves each form best", play


def _fit(keys: Sequence[Any], answers: Sequence[Any]) -> tuple[dict[Hashable, Any], Counter[str]]:
    """The commonest answer for each key. Merit is the tasks it gets right, less one a key."""
    rule: dict[Hashable, Any] = {}
    merit: Counter[str] = Counter()
    for (key, answer), count in Counter(zip(keys, answers)).most_common():
        if key not in rule:
            rule[key] = answer
            merit[key[0]] += count - 1
    return rule, merit


def _coarse(values: Sequence[int | None]) -> Sequence[int | None]:
    if len(set(values)) <= FEW:
        return values
    ordered = sorted(x for x in values if x is not None)
    cuts = [ordered[len(ordered) * k // 4] for k in (1, 2, 3)]
    return [None if x is None else bisect(cuts, x) for x in values]


def _form(sample: Sample) -> str:
    """The question, and the types of its objects. How a map or a space is written is left out."""
    objects = [x for x in sample.problem.shown().values() if isinstance(x, Given)]
    kinds = [
        type(x).__name__ for x in objects if not isinstance(x, LinearMap | InnerProduct | Space)
    ]
    return " ".join([wording(sample), *kinds])
