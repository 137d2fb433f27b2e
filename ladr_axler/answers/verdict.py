"""What the grader says of a reply."""

from dataclasses import dataclass
from typing import Literal, get_args

Reason = Literal[
    "correct", "wrong", "no_answer", "malformed", "hedged", "unfinished", "too_large", "truncated"
]
REASONS: tuple[Reason, ...] = get_args(Reason)

_USUAL_CAUSES: dict[Reason, str] = {
    "no_answer": "The box is empty.",
    "malformed": "That is no value of the kind asked for.",
    "hedged": "That offers more than one answer.",
    "unfinished": "That leaves arithmetic to do.",
    "too_large": "That is past a limit on size.",
}


@dataclass(frozen=True)
class Verdict:
    """The reward is 1.0 when the reason is `correct`, and 0.0 otherwise."""

    reward: float
    reason: Reason

    @classmethod
    def of(cls, reason: Reason) -> "Verdict":
        return cls(float(reason == "correct"), reason)


class Refusal(Exception):
    """The reply has no value to put to the test. The `cause` is a sentence that says why."""

    def __init__(self, reason: Reason = "malformed", cause: str = "") -> None:
        self.reason = reason
        self.cause = cause or _USUAL_CAUSES.get(reason, "")


class NoValue(Refusal):
    """These tokens have no value, though they may yet be a label."""


def quoted(text: str, length: int = 120) -> str:
    r"""A model's text as one short and harmless line, between backticks.

    >>> quoted("1,\n  2\x1b[0m"), quoted("0123456789", 6)
    ('`1, 2�[0m`', '`012 … 789`')
    """
    if len(text := " ".join(text.split())) > length:
        text = f"{text[: length // 2]} … {text[-length // 2 :]}"
    return "`" + "".join(c if c.isprintable() else "�" for c in text.replace("`", "'")) + "`"
