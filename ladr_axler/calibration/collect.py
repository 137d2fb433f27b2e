"""Ask for a run's missing rollouts, several at a time, and save each as it arrives."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from ..tasks.grading import grade
from ..tasks.minting import Task
from .chat import CallFailed, Chat, Rejected, Unusable
from .run import Rollout, Run


class Collector:
    """When the run must stop, the calls under way are still awaited: they are paid for."""

    def __init__(
        self,
        run: Run,
        missing: Sequence[tuple[Task, int]],
        chat: Chat,
        on_saved: Callable[[Rollout], None],
    ) -> None:
        self.run, self.queue, self.chat, self.on_saved = run, deque(missing), chat, on_saved
        self.answered = len(missing) < len(run.tasks) * run.group_size
        self.cause: str | None = None
        self.doubt: str | None = None

    def collect(self, concurrency: int) -> str | None:
        """Returns the cause, if the run had to stop."""
        self.run.mend()
        asyncio.run(self._work_together(min(concurrency, len(self.queue))))
        return self.cause or self.doubt

    async def _work_together(self, workers: int) -> None:
        async with self.chat.client:
            await asyncio.gather(*(self._work() for _ in range(workers)))
            # A rejection before any reply halts the workers until the other calls are back.
            # If one of those is a reply, the fault lay with one prompt, and the run goes on.
            if self.doubt and self.answered:
                self.doubt = None
                await asyncio.gather(*(self._work() for _ in range(workers)))

    async def _work(self) -> None:
        while self.queue and not (self.cause or self.doubt):
            task, index = self.queue.popleft()
            try:
                self._save_reply(task, await self.chat.ask(task, index))
            except Unusable as failure:
                self.cause = str(failure)
            except CallFailed as failure:
                if isinstance(failure, Rejected) and not self.answered:
                    self.doubt = str(failure)
                    self.queue.append((task, index))
                else:
                    self._save(Rollout(task.id, index, error=str(failure)))

    def _save_reply(self, task: Task, rollout: Rollout) -> None:
        self.answered = True
        try:
            verdict = grade(task.problem, rollout.reply, truncated=rollout.truncated)
            rollout = replace(rollout, reason=verdict.reason)
        finally:
            self._save(rollout)

    def _save(self, rollout: Rollout) -> None:
        self.run.append(rollout)
        self.on_saved(rollout)
