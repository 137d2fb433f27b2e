"""One call to a chat endpoint, and what each way of failing means for the run."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import openai

from ..tasks.minting import Task
from .endpoint import Endpoint
from .run import Rollout, Settings
from .text import clipped, visible

SAMPLING = ("max_tokens", "temperature", "top_p", "reasoning_effort")

_UNSUPPORTED = re.compile(r"unsupported|not support|n't support|deprecated|instead", re.I)
_ABOUT_THE_PROMPT = re.compile(r"context|too long|content.(filter|policy)|invalid.prompt", re.I)


class CallFailed(Exception):
    """This rollout failed, and the others may not."""


class Rejected(CallFailed):
    """The server made no sense of the request: a bad setting, unless other calls succeed."""


class Unusable(CallFailed):
    """The key, the model or the address is bad, and every call will fail."""


class Chat:
    def __init__(self, endpoint: Endpoint, settings: Settings, timeout: float, retries: int):
        self.endpoint, self.model = endpoint, settings["model"]
        self.body = {name: settings[name] for name in SAMPLING if settings[name] is not None}
        self.body |= settings["extra_body"] or {}
        self.refused: tuple[str, ...] = ()
        with _hidden_variables("OPENAI_"):
            self.client = openai.AsyncOpenAI(
                base_url=endpoint.url,
                api_key=endpoint.key or "none",
                default_headers=endpoint.headers,
                timeout=openai.Timeout(timeout, connect=min(timeout, 10)),
                max_retries=retries,
            )

    async def ask(self, task: Task, index: int) -> Rollout:
        """The model's reply. A failure's message is safe to save and to print."""
        try:
            return self._rollout(task, index, await self._post(task.prompt))
        except CallFailed as failure:
            message = " ".join(self.endpoint.without_key(str(failure), shortest=1).split())
            raise type(failure)(visible(clipped(message, 600))) from None

    async def _post(self, prompt: str) -> str:
        while True:
            body = self.body
            try:
                response = await self.client.chat.completions.with_raw_response.create(
                    model=self.model,
                    messages=[{"role": "user", "content": prompt}],
                    extra_body=body,
                    extra_headers={} if self.endpoint.key else {"Authorization": openai.Omit()},
                )
                return response.text
            except openai.APIStatusError as error:
                cause = _message(error.body) or error.response.reason_phrase
                if error.status_code not in (400, 422) or not self._adapt(body, cause):
                    failure = _failure(error.status_code, cause)
                    raise failure(f"HTTP {error.status_code}: {cause}") from None
            except openai.APIConnectionError as error:
                # By name, because releases of openai differ in the library that raises it.
                name = type(error.__cause__).__name__
                unreachable = name in ("ConnectError", "ConnectTimeout", "ProxyError")
                failure = Unusable if unreachable else CallFailed
                raise failure(f"{error.message} {name}: {error.__cause__}") from None

    def _adapt(self, sent: dict[str, Any], complaint: str) -> bool:
        """Give up a setting that a reasoning model refuses. Whether to ask again."""
        if not _UNSUPPORTED.search(complaint):
            return False
        if "max_tokens" in sent and "max_completion_tokens" in complaint:
            renamed = {"max_tokens": "max_completion_tokens"}
            self.body = {renamed.get(name, name): value for name, value in self.body.items()}
            return True
        for name in ("temperature", "top_p"):
            if name in sent and name in complaint:
                self.body = {other: value for other, value in self.body.items() if other != name}
                self.refused = tuple(sorted({*self.refused, name}))
                return True
        return False

    def _rollout(self, task: Task, index: int, text: str) -> Rollout:
        try:
            completion = {**json.loads(text)}
        except (ValueError, TypeError):
            raise Rejected(f"the response is not a chat completion: {text}") from None
        choice = _at(completion, "choices", 0)
        message, finish = _at(choice, "message"), _at(choice, "finish_reason")
        if not isinstance(message, dict):
            raise CallFailed(f"the response holds no reply: {_message(completion)}")
        if finish in ("error", "abort", "content_filter"):
            raise CallFailed(f"the server ended the reply with {finish!r}")
        usage = completion.get("usage")
        return Rollout(
            task.id,
            index,
            reply=self._text(message.get("content")),
            reasoning=self._text(message.get("reasoning_content") or message.get("reasoning")),
            finish_reason=self._text(finish),
            prompt_tokens=_count(usage, "prompt_tokens"),
            completion_tokens=_count(usage, "completion_tokens"),
            reasoning_tokens=_count(usage, "completion_tokens_details", "reasoning_tokens"),
            refused=self.refused,
        )

    def _text(self, content: object) -> str | None:
        if isinstance(content, list):
            parts = (_at(part, "text") for part in content if _at(part, "type") == "text")
            content = "".join(part for part in parts if isinstance(part, str))
        return self.endpoint.without_key(content) if isinstance(content, str) else None


def _failure(status: int, cause: str) -> type[CallFailed]:
    if status in (401, 402, 403, 404, 405):
        return Unusable
    if status in (408, 409, 413, 429) or status >= 500 or _ABOUT_THE_PROMPT.search(cause):
        return CallFailed
    return Rejected


def _message(body: object) -> str:
    """The cause, from wherever this server puts it."""
    error = _at(body, "error") or body
    return str(_at(error, "message") or _at(error, "detail") or error or "")


def _at(value: Any, *path: str | int) -> Any:
    """The part of a JSON value at the path, or None."""
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def _count(usage: object, *path: str) -> int:
    count = _at(usage, *path)
    return count if isinstance(count, int) else 0


@contextmanager
def _hidden_variables(prefix: str) -> Iterator[None]:
    """The client would send the keys and headers that it finds there to any server."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith(prefix)}
    try:
        yield
    finally:
        os.environ.update(hidden)
