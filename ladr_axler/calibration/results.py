"""A saved run graded afresh, and held without its text."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from ..tasks.codec import ProblemError
from ..tasks.grading import grade
from ..tasks.minting import Task
from .run import Rollout, Run, Settings
from .statistics import Group

K = TypeVar("K")


@dataclass
class Result:
    """What became of one task. `reasons` and `errors` are by the rollout's index."""

    task: Task
    reasons: dict[int, str] = field(default_factory=dict)
    errors: dict[int, str] = field(default_factory=dict)
    tokens: Counter[str] = field(default_factory=Counter)
    texts: set[int] = field(default_factory=set)
    """A hash of each distinct reply."""

    @property
    def group(self) -> Group:
        return Group(sum(r == "correct" for r in self.reasons.values()), len(self.reasons))


@dataclass
class Results:
    run: Run
    by_task: dict[str, Result]
    refused: set[str] = field(default_factory=set)
    cut_early: int = 0
    """Replies that were cut off before `max_tokens`, by some limit of the server's own."""
    changed: int = 0
    """Replies whose verdict is not the one saved with them."""
    kept: int = 0
    """Replies to problems that this release cannot read, which keep their saved verdict."""

    @classmethod
    def of(cls, run: Run) -> Self:
        results = cls(run, {name: Result(task) for name, task in run.tasks.items()})
        for rollout in run.rollouts():
            results._add(rollout)
        return results

    def replies(self) -> Iterator[tuple[Rollout, Result]]:
        """The replies that count, read again from the file, each with its verdict of today."""
        left = {(name, k) for name, result in self.by_task.items() for k in result.reasons}
        for rollout in self.run.rollouts():
            if rollout.error is None and rollout.key in left:
                left.remove(rollout.key)
                result = self.by_task[rollout.task]
                yield replace(rollout, reason=result.reasons[rollout.index]), result

    def _add(self, rollout: Rollout) -> None:
        result = self.by_task[rollout.task]
        if rollout.index in result.reasons:
            return
        if rollout.error is not None:
            result.errors[rollout.index] = rollout.error
            return
        result.errors.pop(rollout.index, None)
        try:
            verdict = grade(result.task.problem, rollout.reply, truncated=rollout.truncated)
            result.reasons[rollout.index] = verdict.reason
            self.changed += rollout.reason not in (None, verdict.reason)
        except ProblemError as error:
            if rollout.reason is None:
                result.errors[rollout.index] = str(error)
            else:
                result.reasons[rollout.index] = "truncated" if rollout.truncated else rollout.reason
                self.kept += 1
        result.tokens.update(
            prompt=rollout.prompt_tokens,
            completion=rollout.completion_tokens,
            reasoning=rollout.reasoning_tokens,
        )
        result.texts.add(hash((rollout.reply, rollout.reasoning)))
        self.refused.update(rollout.refused)
        self.cut_early += rollout.truncated and _stopped_short(rollout, self.run.settings)


def _stopped_short(rollout: Rollout, settings: Settings) -> bool:
    if re.search("model|context|repetition", rollout.finish_reason or "", re.IGNORECASE):
        return True
    # A server may leave a few marks out of its count, or give no count.
    return bool(0 < rollout.completion_tokens < 0.98 * settings["max_tokens"])


def grouped(results: Iterable[Result], key: Callable[[Task], K]) -> dict[K, list[Result]]:
    """In the order of the keys."""
    parts = defaultdict(list)
    for result in results:
        parts[key(result.task)].append(result)
    return {k: parts[k] for k in sorted(parts)}  # type: ignore[type-var]
