"""The Taskset, Harness and Env of verifiers 0.3.1 and later.

A Taskset alone would be played with a shell in a remote sandbox, and a shell is a calculator.
"""

import ssl
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, Self

import verifiers.v1 as vf
from openai import AsyncOpenAI, DefaultAsyncHttpxClient
from pydantic import model_validator
from verifiers.v1.dialects.chat import message_to_wire

from ..answers import REASONS
from ..tasks.curriculum import Curriculum
from ..tasks.grading import grade
from ..tasks.minting import Task
from ..tasks.selection import DEFAULT_SEED, select
from ..tasks.stream import generate
from .endings import ending
from .outcomes import report
from .sampler import Sampler

ID = "ladr-axler"


class LadrData(vf.TaskData):
    """The fields of `ladr_axler.Task`. The model sees only the prompt."""

    id: str
    topic: str
    section: str
    level: int
    kind: str
    answer: str
    problem: str
    curriculum: str | None = None
    """The ticket by which a reward finds the curriculum's folder."""


class LadrTask(vf.Task[LadrData]):
    @property
    def key(self) -> str:
        return str(self.data.id)

    @vf.reward(weight=1.0)
    async def correct(self, trace: vf.Trace, runtime: vf.Runtime | None = None) -> float:
        finished = _finished(trace)
        verdict = grade(self.data.problem, trace.last_reply, truncated=not finished)
        trace.record_metrics({f"reason_{r}": float(r == verdict.reason) for r in REASONS})
        # A replay has no runtime, and a failed call says nothing of the model.
        if runtime is not None and (finished or trace.is_truncated):
            trace.record_metrics(report([(self.data.curriculum, verdict.reward)]))
        return verdict.reward

    async def validate(self, runtime: vf.Runtime) -> bool:
        """The task's own answer, read back from its LaTeX, earns 1."""
        return grade(self.data.problem, rf"\boxed{{{self.data.answer}}}").reward == 1


class LadrTasksetConfig(vf.TasksetConfig):
    id: str = ID
    seed: int = DEFAULT_SEED
    """The same seed and options give the same tasks."""
    scale: float = 1.0
    """Multiplies the suite's number of tasks for each topic."""
    topics: str | list[str] | None = None
    """Names from any suite, separated by commas. Default: all of the suite's."""
    sections: int | str | list[int | str] | None = None
    """Only these chapters and sections, such as 5,7A."""
    exclude: int | str | list[int | str] | None = None
    """None of these chapters, sections and topics."""
    suite: str = "core"
    """core, exact-determinant, book, strict or reasoning."""
    levels: int | str | list[int] | None = None
    """From 1 to 10, such as 4 or 3-7. Default: the suite's spread."""
    count: int | None = None
    """How many tasks. Default: the suite's size."""
    split: str = "eval"
    """eval or train."""
    mix: Path | None = None
    """A file of weights for topics and levels."""
    curriculum: Path | None = None
    """A folder for this run. The tasks are then train tasks without end that follow the rewards."""
    system_prompt_text: str | None = None
    """A system prompt. verifiers' own `system_prompt` names a file, which overrides this."""

    def options(self) -> dict[str, Any]:
        """The keyword arguments for `generate`."""
        own = LadrTasksetConfig.model_fields.keys() - vf.TasksetConfig.model_fields.keys()
        return {name: getattr(self, name) for name in own - {"curriculum", "system_prompt_text"}}

    @model_validator(mode="before")
    @classmethod
    def _default_split(cls, given: Any) -> Any:
        follows = isinstance(given, dict) and given.get("curriculum") is not None
        return {"split": "train"} | given if follows else given

    @model_validator(mode="after")
    def _check(self) -> Self:
        # Workers and replays read this config too, and need not have the mix file.
        options = {name: value for name, value in self.options().items() if name != "mix"}
        (select if self.curriculum is None else Curriculum)(**options)
        return self


class LadrTaskset(vf.Taskset[LadrTask, LadrTasksetConfig]):
    """Certified tasks with topics interleaved, minted as they are read."""

    def __init__(self, config: LadrTasksetConfig) -> None:
        super().__init__(config)
        self.INFINITE = config.curriculum is not None

    def load(self) -> Iterator[LadrTask]:
        folder, options = self.config.curriculum, self.config.options()
        drawn: Iterable[tuple[Task, str | None]] = (
            Sampler(folder, **options) if folder else ((t, None) for t in generate(**options))
        )
        system = {"system_prompt": self.config.system_prompt_text or None}
        for index, (task, ticket) in enumerate(drawn):
            data = LadrData(idx=index, name=task.id, curriculum=ticket, **system, **vars(task))
            yield LadrTask(data, self.config.task)


class LadrHarness(vf.Harness[vf.HarnessConfig]):
    """One chat request with no tools, made from this process."""

    APPENDS_SYSTEM_PROMPT = True
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False
    SUPPORTS_RESUME = True

    async def launch(
        self,
        ctx: vf.ModelContext,
        trace: vf.Trace,
        runtime: vf.Runtime,
        endpoint: str,
        secret: str,
        mcp_urls: dict[str, str],
        data: vf.TaskData,
    ) -> vf.ProgramResult:
        system, prompt = self.resolve_prompt(data)
        messages = [vf.UserMessage(content=prompt)] if isinstance(prompt, str) else prompt
        if system:
            messages = [vf.SystemMessage(content=system), *messages]
        request = {"model": ctx.model, "messages": list(map(message_to_wire, messages))}
        # The endpoint is verifiers' own relay, which adds the sampling options, keeps the time
        # limits and records the reply. It is never behind the user's proxy.
        http = DefaultAsyncHttpxClient(verify=_tls_context(), trust_env=False)
        async with AsyncOpenAI(
            base_url=endpoint, api_key=secret, timeout=None, http_client=http
        ) as client:
            await client.post("/chat/completions", body=request, cast_to=bytes)
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")


class LadrEnvConfig(vf.SingleAgentEnvConfig):
    # Without the id, overriding any option of the harness would bring the shell back.
    # Validating the default would look that id up while this module is still loading.
    agent: vf.AgentConfig = vf.AgentConfig.model_construct(
        harness=vf.HarnessConfig(id=ID), runtime=vf.SubprocessConfig(), max_turns=1
    )


# verifiers reads the config's type from `Env[...]`, and replays only a `SingleAgentEnv`.
class LadrEnv(vf.SingleAgentEnv, vf.Env[LadrEnvConfig]):
    """One turn, with no tools, on this machine."""


def single_agent_env(options: dict[str, Any]) -> LadrEnv:
    return LadrEnv(LadrEnvConfig(taskset={"id": ID, **options}))


def _finished(trace: vf.Trace) -> bool:
    """verifiers records None for a reason that it does not know, such as vLLM's `abort`."""
    reasons = [call.finish_reason or "unknown" for call in trace.calls if call.error is None]
    return not trace.is_truncated and all(ending(last) == "finished" for last in reasons[-1:])


@cache
def _tls_context() -> ssl.SSLContext:
    """Building one costs more than all the rest of a rollout."""
    return ssl.create_default_context()
