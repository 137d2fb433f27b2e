"""The body of a server's response, read as a reply or as the failure that it reports."""

import json
import re
from typing import Any, NamedTuple

from .failures import CallFailed

_REPLY_PARTS = ("text", "output_text", "refusal")
_REASONING_PART = re.compile("think|thought|reasoning")


class Completion(NamedTuple):
    reply: str | None
    reasoning: str | None
    finish_reason: str | None
    prompt_tokens: int
    completion_tokens: int
    reasoning_tokens: int


def read_completion(text: str, wait: float | None = None) -> Completion:
    """`wait` is the response's Retry-After, in case the body reports a failure."""
    try:
        body = {**json.loads(text)}
    except (ValueError, TypeError):
        raise CallFailed(f"the response is not a chat completion: {text}", "request") from None
    return completion_in(body, wait)


def completion_in(body: dict[str, Any], wait: float | None = None) -> Completion:
    choice = _at(body, "choices", 0)
    message, error = _at(choice, "message"), body.get("error") or _at(choice, "error")
    if error or not isinstance(message, dict):
        raise reported(error or body, wait)
    finish, usage = choice.get("finish_reason"), body.get("usage")
    prompt, total = _count(usage, "prompt_tokens"), _count(usage, "total_tokens")
    return Completion(
        *read_message(message),
        None if finish is None else str(_at(finish, "type") or finish),
        prompt,
        # Some servers count the reasoning only in the total.
        max(_count(usage, "completion_tokens"), total - prompt if prompt else 0),
        _count(usage, "completion_tokens_details", "reasoning_tokens"),
    )


def read_message(message: dict[str, Any]) -> tuple[str | None, str | None]:
    """An assistant's reply, and its reasoning if that was kept apart."""
    reply, thoughts = _content(message.get("content"))
    apart = (message.get(name) for name in ("reasoning_content", "reasoning", "thinking"))
    return reply, next((text for text in apart if text and isinstance(text, str)), thoughts)


def cause_in(body: object) -> str:
    """The cause of a failure, from wherever this server puts it."""
    error = _at(body, "error") or body
    return str(_at(error, "message") or _at(error, "detail") or error or "")


def reported(error: object, wait: float | None) -> CallFailed:
    """A gateway sends its 200 before it hears from the model, and the true status in the body."""
    for name in ("code", "status", "status_code"):
        if re.fullmatch("[45][0-9][0-9]", status := str(_at(error, name))):
            return CallFailed.of_status(int(status), cause_in(error), wait)
    message = f"the response holds no reply: {cause_in(error)}"
    return CallFailed(message, "request", passing=True, wait=wait)


def _content(content: object) -> tuple[str | None, str | None]:
    """The reply and the reasoning. Text that is neither must not pass for an empty reply."""
    if content is None or isinstance(content, str):
        return content, None
    reply, reasoning, others = [], [], []
    for part in content if isinstance(content, list) else [content]:
        kind = str(_at(part, "type") or "text")
        text = part.get("text", part.get(kind)) if isinstance(part, dict) else part
        if _REASONING_PART.search(kind) or _at(part, "thought"):
            reasoning.append(_words(text))
        elif kind in _REPLY_PARTS and isinstance(text, str):
            reply.append(text)
        else:
            others.append(part)
    if others and (not reply or any(_at(part, "text") for part in others)):
        raise CallFailed(f"the reply is in an unknown form: {json.dumps(others)}", "request")
    return "".join(reply), "".join(reasoning) or None


def _words(text: object) -> str:
    if isinstance(text, list):
        return "".join(_words(_at(part, "text")) for part in text)
    return text if isinstance(text, str) else ""


def _at(value: Any, *path: str | int) -> Any:
    """The part of a JSON value at the path, or None."""
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def _count(usage: object, *path: str) -> int:
    """A file that has been through a data frame has 7.0 or "7"."""
    match = re.fullmatch(r"([0-9]{1,15})(\.0)?", str(_at(usage, *path)))
    return int(match[1]) if match else 0
