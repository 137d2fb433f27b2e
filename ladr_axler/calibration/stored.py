"""The replies in a row that some other program stored, however it laid them out."""

import json
import re
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..integrations.endings import ending
from ..integrations.rows import Row, whole_reply
from .completions import read_message
from .failures import CallFailed, one_line

KEYS = ("reply", "replies", "completion", "completions", "messages")
BOOLEANS = {"true": True, "1": True, "1.0": True}
BOOLEANS |= dict.fromkeys(["false", "0", "0.0", ""], False)


class Reply(NamedTuple):
    text: str | None
    truncated: bool


def replies_in(row: Row) -> tuple[list[Reply], bool]:
    """And whether the row lists them. A list in which anyone else speaks is one conversation."""
    key = next((key for key in KEYS if key in row), None)
    if key is None or "problem" not in row:
        raise ValueError('a row must have "problem", and "reply", "replies" or "messages"')
    given = row[key]
    several = isinstance(given, list) and all(map(_is_the_models, given))
    if not (items := given if several else [given]):
        raise ValueError(f'"{key}" is an empty list')
    return [_reply(item, list(_share(row, k, len(items)))) for k, item in enumerate(items)], several


def _is_the_models(item: object) -> bool:
    return not isinstance(item, dict) or item.get("role", "assistant") == "assistant"


def _share(row: Row, k: int, count: int) -> Iterator[tuple[str, Any]]:
    """What the row says of its k-th reply: a flag is one value for all, or a list of one each."""
    for key, value in row.items():
        if _flag(key) and isinstance(value, list):
            if len(value) != count:
                raise ValueError(f"{json.dumps(key)} must hold one value for each reply")
            value = value[k]
        yield key, value


def _reply(item: Any, said: list[tuple[str, Any]]) -> Reply:
    if isinstance(item, list) and item:
        item = item[-1]
    if isinstance(item, dict) and "message" in item:  # one of a completion's choices
        said, item = [*said, *item.items()], item["message"]
    reasoning = None
    if isinstance(item, dict):
        if not _is_the_models(item) or not item.keys() & {"role", "content"}:
            raise ValueError("a reply in messages must end with the assistant's")
        # In a message, `thinking` is the reasoning itself.
        said = [*said, *(pair for pair in item.items() if pair[0] != "thinking")]
        try:
            item, reasoning = read_message(item)
        except CallFailed as failure:
            raise ValueError(one_line(failure.message)) from None
    thinking = [_boolean(*pair) for pair in said if _flag(pair[0]) == "thinking"]
    truncated = [_is_unfinished(*pair) for pair in said]
    # A server that sets the reasoning apart has taken its closing mark away too.
    return Reply(whole_reply(item, any(thinking) and not reasoning), any(truncated))


def _flag(key: str) -> str | None:
    name = re.sub("[^a-z]", "", key.lower())
    match = re.fullmatch("(thinking)|(?:is)?(truncated)|(finish|done|stop)reasons?", name)
    return "".join(match.groups("")) if match else None


def _is_unfinished(key: str, value: object) -> bool:
    match _flag(key):
        case "truncated":
            return _boolean(key, value)
        case "finish" | "done":
            if ending(value) == "failed":
                cause = f"{json.dumps(key)}: {json.dumps(value):.40} is no normal stop"
                warnings.warn(f"{cause}, so such rows count as truncated", stacklevel=1)
            return ending(value) != "finished"
        case "stop":  # vLLM keeps the stop string or token here, which may be anything
            return ending(value) == "cut_off"
    return False


def _boolean(key: str, value: object) -> bool:
    word = "" if value is None else str(value).strip().lower()
    if word not in BOOLEANS:
        raise ValueError(f"{json.dumps(key)} must be true or false, not {json.dumps(value):.40}")
    return BOOLEANS[word]
