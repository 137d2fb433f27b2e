"""The figures of a run, as `summary.json` holds them. The terminal and the page show these."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ..answers import REASONS
from ..tasks.blind_rates import blind_rate
from ..tasks.sections import chapter_of
from .failures import over_the_limit
from .results import Result, Results, grouped
from .run import this_release
from .statistics import accuracy, interval, mixed_share, pass_at
from .text import counted

FORMAT = 1
TOO_HARD, HARD, TOO_EASY = 0.1, 0.4, 0.9
MANY = 0.05
BANDS = {
    "hard": f"under {HARD:.0%}",
    "medium": f"{HARD:.0%} up to {TOO_EASY:.0%}",
    "flat": f"{TOO_EASY:.0%} or more",
    "unmeasured": "no replies",
}

Summary = dict[str, Any]


def summarize(results: Results) -> Summary:
    everything, size = list(results.by_task.values()), results.run.group_size

    def by_level(part: list[Result]) -> dict[str, Summary]:
        return {str(k): _score(rs, size) for k, rs in grouped(part, lambda t: t.level).items()}

    topics = {
        topic: {"section": section, **_score(part, size), "levels": by_level(part)}
        for (section, topic), part in grouped(everything, lambda t: (t.section, t.topic)).items()
    }
    chapters = {
        chapter: {**_score(part, size), "levels": by_level(part)}
        for chapter, part in grouped(everything, lambda t: chapter_of(t.section)).items()
    }
    overall = _score(everything, size)
    errors = Counter(error for result in everything for error in result.errors.values())
    return {
        "format": FORMAT,
        "settings": results.run.settings,
        "overall": {"verdict": verdict(overall["accuracy"]), **overall},
        "notes": list(_notes(results, overall)),
        "common_errors": dict(errors.most_common(5)),
        "bands": {b: [t for t in topics if band(topics[t]["accuracy"]) == b] for b in BANDS},
        "chapters": chapters,
        "topics": topics,
        "levels": by_level(everything),
    }


def verdict(share: float | None) -> str:
    if share is None:
        return "unmeasured"
    return "too easy" if share >= TOO_EASY else "too hard" if share <= TOO_HARD else "suitable"


def band(share: float | None) -> str:
    if share is None:
        return "unmeasured"
    return "flat" if share >= TOO_EASY else "hard" if share < HARD else "medium"


def _score(results: Sequence[Result], size: int) -> Summary:
    answered = [result for result in results if result.reasons]
    groups = [result.group for result in answered]
    reasons = Counter(reason for result in results for reason in result.reasons.values())
    replies, errors = reasons.total(), sum(len(result.errors) for result in results)
    ks = sorted({1, 2, 3, size, *(2**j for j in range(size.bit_length()))} & {*range(size + 1)})
    return {
        "accuracy": accuracy(groups),
        "interval": interval(groups),
        "blind_rate": _blind_rate(answered),
        "pass_at": {str(k): pass_at(k, groups) for k in ks},
        "mixed": mixed_share(groups),
        "tasks": len(results),
        "replies": replies,
        "errors": errors,
        "missing": len(results) * size - replies - errors,
        "reasons": dict.fromkeys(REASONS, 0) | reasons,
        "tokens": {
            kind: sum(result.tokens[kind] for result in results)
            for kind in ("prompt", "completion", "reasoning")
        },
    }


def _blind_rate(results: Sequence[Result]) -> float | None:
    """Weighted as the accuracy is; unknown if any part of it is."""
    paid = 0.0
    for result in results:
        if (rate := blind_rate(result.task.topic, result.task.level)) is None:
            return None
        paid += rate * len(result.reasons)
    return paid / sum(len(result.reasons) for result in results) if results else None


def _notes(results: Results, overall: Summary) -> Iterator[str]:
    """What a reader should know before trusting the figures, and what to try next."""
    yield from _on_missing_replies(results, overall)
    yield from _on_cut_off_replies(results, overall)
    if results.run.release != this_release():
        yield (
            f"This run keeps the tasks that {results.run.release or '0.1.0'} made, and its seed "
            "may now give others. The blind rates and the mix are for this release's levels. "
            "For this release's tasks, use another --out."
        )
    if results.refused:
        names = " and ".join(sorted(results.refused))
        yield f"The server refused {names}, and sampled with its own default."
    if results.run.group_size == 1:
        yield "One rollout of a task cannot show mixed rewards: use --rollouts 3 or more."
    repeated = [result for result in results.by_task.values() if len(result.reasons) > 1]
    if len(repeated) >= 5 and all(len(result.texts) == 1 for result in repeated):
        yield (
            "The rollouts of each task were identical, so no rewards could be mixed. "
            "Check that --temperature is above 0 and that the server samples."
        )
    if results.changed:
        yield f"This release's grader changed {counted(results.changed, 'saved verdict')}."
    if results.kept:
        yield (
            f"This release cannot read some of the run's problems, so "
            f"{counted(results.kept, 'reply', 'replies')} kept the saved verdict."
        )
    levels = [task.level for task in results.run.tasks.values()]
    if verdict(overall["accuracy"]) == "too easy" and max(levels) < 10:
        yield f"Try harder tasks: --suite strict --levels {max(levels)}-10."
    if verdict(overall["accuracy"]) == "too hard" and max(levels) > 2:
        yield "Try easier tasks: --levels 1-2."


def _on_missing_replies(results: Results, overall: Summary) -> Iterator[str]:
    errors = (error for result in results.by_task.values() for error in result.errors.values())
    too_long = sum(map(over_the_limit, errors))
    if unanswered := overall["errors"] + overall["missing"]:
        command = "export" if results.run.is_batch else "command"
        again = f" Run the same {command} again to ask for only what is missing."
        yield (
            f"{counted(unanswered, 'rollout')} with no reply ({overall['errors']:,} failed, "
            f"{overall['missing']:,} not made) had no part in these figures."
            f"{'' if too_long else again}"
        )
    if too_long:
        yield (
            f"The server had no room for the prompt and --max-tokens in "
            f"{counted(too_long, 'call')}. Give it a longer context and resume, or lower "
            f"--max-tokens from {results.run.settings['max_tokens']:,}"
            f"{' in another --out' if overall['replies'] else ''}."
        )


def _on_cut_off_replies(results: Results, overall: Summary) -> Iterator[str]:
    replies, cut = overall["replies"], overall["reasons"]["truncated"]
    if not cut or cut < MANY * replies:
        return
    limit = results.run.settings["max_tokens"]
    if at_limit := cut - results.cut_early:
        yield (
            f"{counted(at_limit, 'reply', 'replies')} of {replies:,} reached the token limit, and "
            f"scored 0. Raise --max-tokens from {limit:,} if the server's context has room, "
            "unless training will have the same limit."
        )
    if results.cut_early:
        yield (
            f"The server cut off {counted(results.cut_early, 'reply', 'replies')} of {replies:,} "
            f"short of the {limit:,} tokens allowed, so a higher --max-tokens would not help. "
            "They scored 0. Check the server's context length and its own limits."
        )
