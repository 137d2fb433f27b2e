"""The ways a call can fail, and what each means for the run."""

import re
from dataclasses import dataclass
from typing import Literal, Self

from .text import clipped, visible

_OVER_THE_LIMIT = re.compile(
    r"context.(length|window|size|limit)|max.(new.|completion.|output.|total.)?tokens"
    r"|max.model.len|prompt is too long",
    re.IGNORECASE,
)


@dataclass
class CallFailed(Exception):
    message: str
    fault: Literal["call", "request", "run"]
    """What is bad: this call alone; the prompt or a setting; or the key, model or address.

    Servers share no way to tell a bad prompt from a bad setting. Only other prompts show which.
    """
    passing: bool = False
    """Whether the same request may yet succeed."""
    wait: float | None = None
    """The seconds that the server asked us to wait."""

    @classmethod
    def of_status(cls, status: int, cause: str, wait: float | None = None) -> Self:
        message = f"HTTP {status}: {cause}"
        if status in (401, 402, 404, 405):
            return cls(message, "run")
        if status in (408, 409, 429) or (status >= 500 and not over_the_limit(message)):
            return cls(message, "call", passing=True, wait=wait)
        return cls(message, "request")


def one_line(message: str) -> str:
    """A server's words, fit to save and to print."""
    return visible(clipped(" ".join(message.split()), 600))


def over_the_limit(error: str) -> bool:
    """Whether the server has no room for the prompt and the reply that was asked for."""
    return not error.startswith("HTTP 429") and bool(_OVER_THE_LIMIT.search(error))
