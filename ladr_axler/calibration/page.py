"""`report.html`: one file, with no script and nothing to fetch."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..planting.draws import LEVELS
from ..tasks.codec import ProblemError
from ..tasks.grading import explain
from ..tasks.mix import Mix
from . import text, typeset
from .results import Result, Results, grouped
from .run import Rollout
from .summary import BANDS, Summary, band

MAX_FAILURES, MAX_TEXT = 400, 6000
"""Enough to see how a model fails, in a page that opens at once however large the run."""


@dataclass(frozen=True)
class Failure:
    rollout: Rollout
    result: Result
    explanation: str


def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda x: text.visible(x) if type(x) is str else x,
    )
    environment.filters |= {
        "percent": text.percent,
        "span": text.span,
        "counted": text.counted,
        "prose": typeset.prose,
        "formula": typeset.formula,
        "band": band,
    }
    return environment


def render(results: Results, summary: Summary, mix: Mix) -> str:
    by_level: dict[int, float] = defaultdict(float)
    total = sum(mix.values())
    for (_, level), weight in mix.items():
        by_level[level] += weight / total
    return (
        templates()
        .get_template("report.html")
        .render(
            **summary,
            failures=_failures(results),
            mix_by_level=by_level,
            LEVELS=LEVELS,
            BANDS=BANDS,
        )
    )


def _failures(results: Results) -> dict[str, list[Failure]]:
    """By topic. If there are too many, each topic gives some, and each task one before a second."""
    by_topic = []
    for part in grouped(results.by_task.values(), lambda task: task.topic).values():
        by_task = [[(r.task.id, k) for k in r.reasons if r.reasons[k] != "correct"] for r in part]
        by_topic.append(_in_turn(by_task))
    chosen = set(islice(_in_turn(by_topic), MAX_FAILURES))
    failures = defaultdict(list)
    for rollout in results.run.rollouts():
        if rollout.error is None and rollout.key in chosen:
            chosen.remove(rollout.key)
            result = results.by_task[rollout.task]
            reply, reasoning = (
                text.clipped(x or "", MAX_TEXT) for x in (rollout.reply, rollout.reasoning)
            )
            shown = replace(
                rollout, reply=reply, reasoning=reasoning, reason=result.reasons[rollout.index]
            )
            failures[result.task.topic].append(
                Failure(shown, result, _explanation(rollout, result))
            )
    for found in failures.values():
        found.sort(key=lambda failure: (failure.result.task.level, failure.rollout.key))
    return dict(failures)


def _explanation(rollout: Rollout, result: Result) -> str:
    try:
        return explain(result.task.problem, rollout.reply, truncated=rollout.truncated)
    except ProblemError:
        return "This release cannot read the problem, so the saved verdict stands."


def _in_turn(lists: list[list[tuple[str, int]]]) -> list[tuple[str, int]]:
    return [key for key in chain.from_iterable(zip_longest(*lists)) if key]
