"""Two runs paired by task, as a comparison's `summary.json` holds them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any

from ..tasks.minting import Task
from ..tasks.sections import chapter_of
from .paired import Pair, difference, holm
from .results import Result, Results, grouped
from .run import SAMPLING
from .summary import MANY, Summary
from .text import clipped, counted

FORMAT = 1
RISKS = {"overall": 0.015, "chapters": 0.02, "levels": 0.005, "topics": 0.01}
"""The 5% chance of any false mark, shared out so that many topics do not drown a chapter."""

VIEWS: dict[str, Callable[[Task], tuple[Any, ...]]] = {
    "overall": lambda task: ("overall",),
    "chapters": lambda task: (chapter_of(task.section),),
    "levels": lambda task: (task.level,),
    "topics": lambda task: (task.section, task.topic),
}
"""Each part's place in its view, which ends in its name."""

Common = Sequence[tuple[Result, Result]]


def comparison(a: Results, b: Results) -> Summary:
    both = ((result, b.by_task.get(name)) for name, result in a.by_task.items())
    common = [(x, y) for x, y in both if y and x.reasons and y.reasons]
    if not common:
        raise ValueError(
            f"{a.run.folder} and {b.run.folder} have replies to no task in common. Runs share "
            "tasks when one release made them with the same seed, split, topics and levels"
        )
    views = differences(common)
    flipped = [(x, y) for x, y in common if abs(_pair(x, y).change) > 1 / 2]
    flipped.sort(key=lambda xy: (-abs(_pair(*xy).change), xy[0].task.section, xy[0].task.topic))
    return {
        "format": FORMAT,
        "runs": {"a": _about(a), "b": _about(b)},
        "notes": list(_notes(a, b, common)),
        **views | views["overall"],
        "flipped": [_flip(x, y) for x, y in flipped],
    }


def differences(common: Common) -> dict[str, dict[str, Summary]]:
    pairs = {x.task.id: _pair(x, y) for x, y in common}
    views = {}
    for view, place in VIEWS.items():
        scores = {
            str(key[-1]): ({"section": key[0]} if view == "topics" else {})
            | _score([pairs[result.task.id] for result in part])
            for key, part in grouped((x for x, _ in common), place).items()
        }
        marked = holm({name: score["p_value"] for name, score in scores.items()}, RISKS[view])
        views[view] = {name: s | {"significant": name in marked} for name, s in scores.items()}
    return views


def marks(summary: Mapping[str, Any]) -> list[tuple[str, Summary]]:
    """Every significant difference, by name."""
    named = [("overall", summary["overall"])]
    for view, prefix in ("chapters", "chapter "), ("levels", "level "), ("topics", ""):
        named += [(prefix + name, score) for name, score in summary[view].items()]
    return [(name, score) for name, score in named if score["significant"]]


def _pair(x: Result, y: Result) -> Pair:
    return Pair(x.group, y.group)


def _score(pairs: Sequence[Pair]) -> Summary:
    return {
        "tasks": len(pairs),
        "a": fmean(pair.a.right / pair.a.size for pair in pairs),
        "b": fmean(pair.b.right / pair.b.size for pair in pairs),
        **difference(pairs)._asdict(),
    }


def _flip(x: Result, y: Result) -> Summary:
    about = {"task": x.task.id, "topic": x.task.topic, "level": x.task.level}
    counts = {"a": x.group._asdict(), "b": y.group._asdict()}
    return about | counts | {"difference": _pair(x, y).change}


def _about(results: Results) -> Summary:
    run = results.run
    return {"folder": str(run.folder), "tasks": len(run.tasks), "settings": run.settings}


def _notes(a: Results, b: Results, common: Common) -> Iterator[str]:
    shared = a.by_task.keys() & b.by_task.keys()
    if a.by_task.keys() != b.by_task.keys():
        yield (
            f"The runs have different tasks, and are compared on the {len(shared):,} in common: "
            f"{len(a.by_task) - len(shared):,} are only in A, and "
            f"{len(b.by_task) - len(shared):,} only in B."
        )
    if unanswered := len(shared) - len(common):
        yield f"Left out, for having no reply in one of the runs: {counted(unanswered, 'task')}."
    for name in ("system_prompt", *SAMPLING, "extra_body"):
        first, second = (results.run.settings.get(name) for results in (a, b))
        if first != second:
            was, now = (clipped(repr(value), 200) for value in (first, second))
            yield f"The setting {name} is {was} in A, and {now} in B."
    cut = [
        fmean(reason == "truncated" for result in side for reason in result.reasons.values())
        for side in zip(*common)
    ]
    if max(cut) >= MANY:
        yield f"Cut off, and so scored 0: {cut[0]:.0%} of A's replies, and {cut[1]:.0%} of B's."
    if kept := a.kept + b.kept:
        yield f"Saved verdicts stand for problems that this release cannot read: {kept:,}."
