"""How a reply ended, from the `finish_reason` that its server gave."""

from collections.abc import Mapping
from typing import Literal

Ending = Literal["finished", "cut_off", "failed"]

# The model ended its own turn, or wrote a stop sequence.
FINISHED = {
    "stop",
    "stop_sequence",
    "eos",
    "eos_token",
    "end",
    "end_turn",
    "end_of_turn",
    "endoftext",
    "finish",
    "finished",
    "complete",
    "completed",
    "normal",
    "tool_calls",
    "tool_call",
    "tool_use",
    "function_call",
}
# The model was still writing when it reached a limit.
CUT_OFF = {
    "length",
    "model_length",
    "max_length",
    "max_tokens",
    "max_new_tokens",
    "max_output_tokens",
    "max_completion_tokens",
    "token_limit",
    "context_length",
    "context_length_exceeded",
    "model_context_window_exceeded",
    "repetition",
    "truncated",
    "incomplete",
}


def ending(finish_reason: object) -> Ending:
    """Only a finished reply can be paid. A cut-off is the model's doing, and a failure is not.

    An unknown reason is a failure. No reason at all is no evidence, so the text alone decides.

    >>> [ending(reason) for reason in ("STOP", None, "MAX_TOKENS", {"type": "length"}, "abort")]
    ['finished', 'finished', 'cut_off', 'cut_off', 'failed']
    """
    if isinstance(finish_reason, Mapping):  # as SGLang's own API gives it
        finish_reason = finish_reason.get("type") or "unknown"
    if finish_reason is None:
        return "finished"
    if not isinstance(finish_reason, str):
        return "failed"
    name = finish_reason.strip().lower()
    if not name or name in FINISHED:
        return "finished"
    return "cut_off" if name in CUT_OFF else "failed"
