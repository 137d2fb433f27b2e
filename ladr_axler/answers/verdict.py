"""What the grader says of a reply."""

from dataclasses import dataclass
from typing import Literal, get_args

Reason = Literal[
    "correct", "wrong", "no_answer", "malformed", "hedged", "unfinished", "too_large", "truncated"
]
REASONS: tuple[Reason, ...] = get_args(Reason)


@dataclass(frozen=True)
class Verdict:
    """The reward is 1.0 when the reason is `correct`, and 0.0 otherwise."""

    reward: float
    reason: Reason

    @classmethod
    def of(cls, reason: Reason) -> "Verdict":
        return cls(float(reason == "correct"), reason)


class Refusal(Exception):
    """The reply has no value to put to the test."""

    def __init__(self, reason: Reason) -> None:
        self.reason = reason


class NoValue(Refusal):
    """These tokens have no value, though they may yet be a label."""

    def __init__(self, reason: Reason = "malformed") -> None:
        self.reason = reason
