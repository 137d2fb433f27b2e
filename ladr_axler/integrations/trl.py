"""The reward for TRL's trainers, on rows in the `trl` format."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from typing import Any

from ..answers import REASONS, Verdict
from .outcomes import report
from .rows import grade_row
from .tokens import end_tokens, is_cut_off, text_of

Completion = str | Sequence[Mapping[str, Any]]

NO_END_TOKENS = (
    "this trainer does not say which tokens end a reply, so a cut-off reply would be paid. Pass "
    'reward_funcs=functools.partial(reward, model_id="NAME OR PATH OF THE MODEL"), which loads its '
    "tokenizer and every end token: the tokenizer's, the chat template's and all of "
    "generation_config.eos_token_id. Those ids can also be given as end_token_ids."
)


def reward(
    prompts: object = None,
    completions: Sequence[Completion] = (),
    completion_ids: Sequence[Sequence[int]] | None = None,
    *,
    problem: Sequence[str],
    thinking: Sequence[bool] | None = None,
    curriculum: Sequence[str | None] = (),
    model_id: str | None = None,
    end_token_ids: Collection[int] | None = None,
    log_metric: Callable[[str, float], None] | None = None,
    log_extra: Callable[[str, list[str]], None] | None = None,
    **other_columns: object,
) -> list[float]:
    """1.0 or 0.0 for each completion. The verdicts' reasons go to the trainer's logs.

    Rows from a curriculum have their outcomes appended to its folder, and its levels logged.

    As in TRL's own `clipped_ratio`, a completion was cut off if its last token is no end token.
    The tokenizer and the end tokens are the trainer's. Where it hides them, as `AsyncGRPOTrainer`
    does, bind `model_id` with `functools.partial`.
    """
    tokenizer, known = _of_model(model_id) if model_id else _of_trainer(log_metric)
    ends = end_token_ids or known
    if completion_ids and not ends:
        raise ValueError(NO_END_TOKENS)

    def judge(
        problem: str, completion: Completion, ids: Sequence[int] | None, thinks: bool
    ) -> Verdict:
        text, reasoning = _parts(completion)
        if ids and not reasoning and hasattr(tokenizer, "decode"):
            # Marks that are special tokens are gone from the text, as are those of empty reasoning.
            text = text_of(ids, ends, tokenizer)
        cut_off = ids is not None and is_cut_off(ids, ends)
        return grade_row(problem, text, thinks and reasoning is None, cut_off)

    no: list[Any] = [None] * len(completions)
    cases = zip(problem, completions, completion_ids or no, thinking or no, strict=True)
    verdicts = [judge(*case) for case in cases]
    reasons: list[str] = [verdict.reason for verdict in verdicts]
    if log_extra:
        log_extra("reason", reasons)
    if log_metric and reasons:
        for reason in REASONS:
            log_metric(f"reasons/{reason}", reasons.count(reason) / len(reasons))
    rewards = [verdict.reward for verdict in verdicts]
    for name, value in report(zip(curriculum, rewards)).items():
        if log_metric:
            log_metric(name, value)
    return rewards


def _parts(completion: Completion) -> tuple[str | None, str | None]:
    """The reply, and its reasoning if a tokenizer that parses responses has moved that out."""
    if isinstance(completion, str):
        return completion, None
    message = next((m for m in reversed(completion) if m.get("role") == "assistant"), {})
    content = message.get("content")
    if isinstance(content, list):
        content = "".join(part.get("text") or "" for part in content)
    fields = map(message.get, ("reasoning_content", "thinking"))
    return content, next((field for field in fields if field is not None), None)


def _of_trainer(log_metric: object) -> tuple[Any, set[int]]:
    """TRL passes no tokenizer and no finish reason, but `log_metric` is its trainer's method."""
    trainer = getattr(log_metric, "__self__", None)
    processor = getattr(trainer, "processing_class", None)
    tokenizer = getattr(processor, "tokenizer", processor)
    if tokenizer is None:
        return None, set()
    ends = {*getattr(trainer, "eos_token_ids", ()), tokenizer.eos_token_id, tokenizer.pad_token_id}
    return tokenizer, ends - {None}


@cache
def _of_model(model_id: str) -> tuple[Any, set[int]]:
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(model_id)
    return tokenizer, end_tokens(model_id, tokenizer)
