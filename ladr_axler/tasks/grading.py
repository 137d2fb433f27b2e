"""The reward, recomputed from the problem."""

from functools import lru_cache, partial
from typing import Any

from ..answers import Verdict, judge
from ..exact import ShapeError
from ..topics.base import Topic
from .codec import ProblemError, decode

# The rollouts of one task come together, and then share its decoding and its solution.
_decode = lru_cache(maxsize=1024)(decode)


def grade(problem: str, reply: str | None, *, truncated: bool = False) -> Verdict:
    """Judge a model's whole reply to a task. Pass `truncated` if it hit the token limit.

    No reply makes this raise. A `problem` that is damaged or too new raises `ProblemError`.
    """
    if not isinstance(problem, str):
        raise ProblemError(f"the problem must be a JSON string, not {type(problem).__name__}")
    if reply is not None and not isinstance(reply, str):
        raise ValueError(f"reply must be a string, not {type(reply).__name__}")
    topic = _decode(problem)
    if truncated:
        return Verdict.of("truncated")
    return judge(topic.kind, partial(is_right, topic), reply or "")


def is_right(problem: Topic[Any], answer: object) -> bool:
    try:
        return problem.accepts(answer)
    except ShapeError:
        return False
