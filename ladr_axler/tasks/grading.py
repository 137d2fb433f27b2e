"""The reward, recomputed from the problem, and the reason for it in words."""

from functools import lru_cache
from typing import Any

from ..answers import Verdict, explanation, judge
from ..topics.base import Topic
from .codec import ProblemError, decode

# The rollouts of one task come together, and then share its decoding and its solution.
_decode = lru_cache(maxsize=1024)(decode)


def grade(problem: str, reply: str | None, *, truncated: bool = False) -> Verdict:
    """Judge a model's whole reply to a task. Pass `truncated` if it hit the token limit.

    No reply makes this raise. A `problem` that is damaged or too new raises `ProblemError`.
    """
    topic = opened(problem, reply)
    if truncated:
        return Verdict.of("truncated")
    return judge(topic.answer_kind, topic.accepts, reply or "")


def explain(problem: str, reply: str | None, *, truncated: bool = False) -> str:
    """How `grade` read the reply, and the first condition that it fails. It shows no answer."""
    topic = opened(problem, reply)
    if truncated:
        return "The reply was cut off before its end, so it has no answer."
    return explanation(topic.answer_kind, topic.fault, reply or "")


def opened(problem: str, reply: str | None = None) -> Topic[Any]:
    if not isinstance(problem, str):
        raise ProblemError(f"the problem must be a JSON string, not {type(problem).__name__}")
    if reply is not None and not isinstance(reply, str):
        raise ValueError(f"reply must be a string, not {type(reply).__name__}")
    return _decode(problem)
