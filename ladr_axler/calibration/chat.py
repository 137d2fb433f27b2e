"""One call to a chat endpoint, with its deadline and its retries."""

import asyncio
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from email.utils import parsedate_to_datetime
from random import uniform
from time import time
from typing import Any, cast

import openai

from ..integrations.rows import messages
from ..tasks.minting import Task
from .completions import Completion, cause_in, read_completion
from .endpoint import Endpoint
from .failures import CallFailed, one_line
from .run import Rollout, Settings, sampling

LONGEST_WAIT = 120

_UNSUPPORTED = re.compile(r"unsupported|not support|n't support|deprecated|instead", re.I)


class Chat:
    def __init__(self, endpoint: Endpoint, settings: Settings, timeout: float, retries: int):
        self.endpoint, self.model = endpoint, settings["model"]
        self.system_prompt = settings.get("system_prompt")
        self.timeout, self.retries = timeout, retries
        self.body = sampling(settings)
        self.refused: tuple[str, ...] = ()
        # The client's timeout starts afresh with each byte, and its retries see only the status.
        with _hidden_variables("OPENAI_"):
            self.client = openai.AsyncOpenAI(
                base_url=endpoint.url,
                api_key=endpoint.key or "none",
                default_headers=endpoint.headers,
                timeout=openai.Timeout(None, connect=min(timeout / 2, 10)),
                max_retries=0,
            )
        # Looking this up imports much of the client, which no call's deadline should pay for.
        self.create = self.client.chat.completions.with_raw_response.create

    async def ask(self, task: Task, index: int) -> Rollout:
        """The model's reply. A failure's message is safe to save and to print."""
        try:
            completion = await self._persist(task.prompt)
        except CallFailed as failure:
            message = self.endpoint.without_key(failure.message, shortest=1)
            raise replace(failure, message=one_line(message)) from None
        fields: dict[str, Any] = {
            name: self.endpoint.without_key(value) if isinstance(value, str) else value
            for name, value in completion._asdict().items()
        }
        return Rollout(task.id, index, **fields, refused=self.refused).checked()

    async def _persist(self, prompt: str) -> Completion:
        backoff = 0.5
        for _ in range(self.retries):
            try:
                return await self._attempt(prompt)
            except CallFailed as failure:
                if not failure.passing:
                    raise
                # At random, so that the calls which were turned away together come back apart.
                await asyncio.sleep(failure.wait or backoff * uniform(0.75, 1))
                backoff = min(2 * backoff, 8)
        return await self._attempt(prompt)

    async def _attempt(self, prompt: str) -> Completion:
        try:
            async with asyncio.timeout(self.timeout):
                return await self._post(prompt)
        except TimeoutError:
            message = f"no whole reply within --timeout, {self.timeout:,} s"
            raise CallFailed(message, "call", passing=True) from None
        except RecursionError:
            raise CallFailed("the response is nested too deeply to read", "request") from None
        except openai.APIConnectionError as error:
            # By name, because releases of openai differ in the library that raises it.
            name = type(error.__cause__).__name__
            unreachable = name in ("ConnectError", "ConnectTimeout", "ProxyError")
            message = f"{error.message} {name}: {error.__cause__}"
            raise CallFailed(message, "run" if unreachable else "call", passing=True) from None

    async def _post(self, prompt: str) -> Completion:
        while True:
            body = self.body
            try:
                response = await self.create(
                    model=self.model,
                    messages=cast(Any, messages(prompt, self.system_prompt)),
                    extra_body=body,
                    extra_headers={} if self.endpoint.key else {"Authorization": openai.Omit()},
                )
                return read_completion(response.text, _wait(response.headers))
            except openai.APIStatusError as error:
                cause = cause_in(error.body) or error.response.reason_phrase
                wait = _wait(error.response.headers)
                failure = CallFailed.of_status(error.status_code, cause, wait)
            except CallFailed as reported:
                failure = reported
            if not self._adapt(body, failure.message):
                raise failure

    def _adapt(self, sent: dict[str, Any], complaint: str) -> bool:
        """Give up a setting that a reasoning model refuses. Whether to ask again."""
        if not (complaint.startswith(("HTTP 400", "HTTP 422")) and _UNSUPPORTED.search(complaint)):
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


def _wait(headers: Mapping[str, str]) -> float | None:
    """The seconds that the server asks for before another try, within reason."""
    after, seconds = headers.get("retry-after", ""), 0.0
    with suppress(ValueError, OverflowError):
        seconds = parsedate_to_datetime(after).timestamp() - time()
    with suppress(ValueError):
        seconds = float(after)
    with suppress(ValueError):
        seconds = float(headers.get("retry-after-ms", "")) / 1000
    return min(seconds, LONGEST_WAIT) if seconds > 0 else None


@contextmanager
def _hidden_variables(prefix: str) -> Iterator[None]:
    """The client would send the keys and headers that it finds there to any server."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith(prefix)}
    try:
        yield
    finally:
        os.environ.update(hidden)
