"""The reward for TRL's `GRPOTrainer`, on rows in the `trl` format."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from ..answers import REASONS, Verdict
from .rows import grade_row

Completion = str | Sequence[Mapping[str, Any]]


def reward(
    prompts: object = None,
    completions: Sequence[Completion] = (),
    completion_ids: Sequence[Sequence[int]] | None = None,
    *,
    problem: Sequence[str],
    thinking: Sequence[bool] | None = None,
    end_token_ids: Collection[int] | None = None,
    log_metric: Callable[[str, float], None] | None = None,
    log_extra: Callable[[str, list[str]], None] | None = None,
    **other_columns: object,
) -> list[float]:
    """1.0 or 0.0 for each completion. The verdicts' reasons go to the trainer's logs.

    As in TRL's own `clipped_ratio`, a completion was cut off if its last token is no end token.
    The end tokens are the trainer's, unless `end_token_ids` is bound with `functools.partial`.
    """
    ends = end_token_ids or _end_tokens(log_metric)
    no = [False] * len(completions)
    cut = [not ids or ids[-1] not in ends for ids in completion_ids or ()] if ends else []
    cases = zip(problem, completions, thinking or no, cut or no, strict=True)
    verdicts = [_verdict(*case) for case in cases]
    reasons: list[str] = [verdict.reason for verdict in verdicts]
    if log_extra:
        log_extra("reason", reasons)
    if log_metric and reasons:
        for reason in REASONS:
            log_metric(f"reasons/{reason}", reasons.count(reason) / len(reasons))
    return [verdict.reward for verdict in verdicts]


def _verdict(problem: str, completion: Completion, thinking: bool, truncated: bool) -> Verdict:
    if isinstance(completion, str):
        return grade_row(problem, completion, thinking, truncated)
    message = next((m for m in reversed(completion) if m.get("role") == "assistant"), {})
    content = message.get("content")
    if isinstance(content, list):
        content = "".join(part.get("text") or "" for part in content)
    # A tokenizer that parses responses has already moved the reasoning out, with its tags.
    parsed = any(message.get(key) is not None for key in ("reasoning_content", "thinking"))
    return grade_row(problem, content, thinking and not parsed, truncated)


def _end_tokens(log_metric: object) -> set[int]:
    """TRL passes no tokenizer and no finish reason, but `log_metric` is its trainer's method."""
    trainer = getattr(log_metric, "__self__", None)
    processor = getattr(trainer, "processing_class", None)
    tokenizer = getattr(processor, "tokenizer", processor)
    if tokenizer is None:
        return set()
    ends = {*getattr(trainer, "eos_token_ids", ()), tokenizer.eos_token_id, tokenizer.pad_token_id}
    return ends - {None}
