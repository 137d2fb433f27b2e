"""The `report.html` of a run or a comparison: one file, with no script and nothing to fetch."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice, zip_longest
from math import ceil

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..planting.draws import LEVELS
from ..tasks.codec import ProblemError
from ..tasks.grading import explain
from ..tasks.mix import Mix
from ..tasks.sections import CHAPTERS, chapter_of
from ..tasks.solutions import solution
from . import text, typeset
from .comparison import marks
from .heat import FEWEST_TASKS, heat_row
from .results import Result, Results, grouped
from .run import Rollout
from .summary import BANDS, Summary, band

MAX_FAILURES, MAX_FLIPS, MAX_TEXT = 400, 100, 6000
"""Enough to see how a model fails, in a page that opens at once however large the run."""

Key = tuple[str, int]


@dataclass(frozen=True)
class Shown:
    """A reply, clipped to fit a page."""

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
        "chapter": chapter_of,
        "points": text.points,
        "points_span": text.points_span,
        "clipped": text.clipped,
        "solution": _solution,
    }
    return environment


def render(results: Results, summary: Summary, mix: Mix) -> str:
    by_level: dict[int, float] = defaultdict(float)
    total = sum(mix.values())
    for (_, level), weight in mix.items():
        by_level[level] += weight / total
    everything, levels = results.by_task.values(), list(map(int, summary["levels"]))
    parts = grouped(everything, lambda t: t.topic) | grouped(
        everything, lambda t: chapter_of(t.section)
    )
    failures: dict[str, dict[str | None, list[Shown]]] = defaultdict(lambda: defaultdict(list))
    for shown in _shown(results, _some_failures(results)):
        failures[shown.result.task.topic][shown.rollout.reason].append(shown)
    return (
        templates()
        .get_template("report.html")
        .render(
            **summary,
            heat={name: heat_row(part, levels) for name, part in parts.items()},
            failures=failures,
            mix_by_level=by_level,
            LEVELS=LEVELS,
            BANDS=BANDS,
            CHAPTERS=CHAPTERS,
            FEWEST_TASKS=FEWEST_TASKS,
            MAX_FAILURES=MAX_FAILURES,
        )
    )


def render_comparison(a: Results, b: Results, summary: Summary) -> str:
    """A flipped task is shown with a failed reply from one run and a right one from the other."""
    fell = [flip for flip in summary["flipped"] if flip["difference"] < 0]
    rose = [flip for flip in summary["flipped"] if flip["difference"] > 0]
    listed, replies = fell[: MAX_FLIPS // 2] + rose[: MAX_FLIPS // 2], {}
    for side, results, sign in ("a", a, -1), ("b", b, 1):
        keys = {_example(results.by_task[f["task"]], sign * f["difference"] > 0) for f in listed}
        replies[side] = {shown.rollout.task: shown for shown in _shown(results, keys)}

    def reach(*views: str) -> float:
        """Half the width of a plot that holds every interval, in whole tens of points."""
        ends: list[float] = [
            end for view in views for s in summary[view].values() for end in s["interval"]
        ]
        return ceil(10 * max(map(abs, ends))) / 10

    return (
        templates()
        .get_template("comparison.html")
        .render(
            **summary,
            marks=marks(summary),
            directions={"fell": fell, "rose": rose},
            replies=replies,
            reach=reach,
            CHAPTERS=CHAPTERS,
        )
    )


def _example(result: Result, right: bool) -> Key:
    return result.task.id, min(k for k, r in result.reasons.items() if (r == "correct") == right)


def _some_failures(results: Results) -> set[Key]:
    """If there are too many, the topics take turns, as do a topic's reasons and their tasks."""
    by_topic = []
    for part in grouped(results.by_task.values(), lambda task: task.topic).values():
        by_reason = [
            _in_turn([[(r.task.id, k) for k in r.reasons if r.reasons[k] == reason] for r in part])
            for reason in sorted({x for r in part for x in r.reasons.values()} - {"correct"})
        ]
        by_topic.append(_in_turn(by_reason))
    return set(islice(_in_turn(by_topic), MAX_FAILURES))


def _shown(results: Results, keys: set[Key]) -> list[Shown]:
    """From the easiest task up."""
    found = []
    for rollout, result in results.replies():
        if rollout.key in keys:
            reply, reasoning = (
                text.clipped(x or "", MAX_TEXT) for x in (rollout.reply, rollout.reasoning)
            )
            clipped = replace(rollout, reply=reply, reasoning=reasoning)
            found.append(Shown(clipped, result, _explanation(rollout, result)))
    return sorted(found, key=lambda shown: (shown.result.task.level, shown.rollout.key))


def _explanation(rollout: Rollout, result: Result) -> str:
    try:
        return explain(result.task.problem, rollout.reply, truncated=rollout.truncated)
    except ProblemError:
        return "This release cannot read the problem, so the saved verdict stands."


@lru_cache(MAX_FAILURES)
def _solution(problem: str) -> str:
    try:
        return solution(problem)
    except ProblemError:
        return "This release cannot read the problem."
    except ValueError:  # a bounded search for a proof or an example came to nothing
        return "No solution was found for this problem."


def _in_turn(lists: list[list[Key]]) -> list[Key]:
    return [key for key in chain.from_iterable(zip_longest(*lists)) if key]
