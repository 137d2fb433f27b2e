"""Ask for a run's missing rollouts, several at a time, and save each as it arrives."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from ..tasks.grading import grade
from ..tasks.minting import Task
from .chat import Chat
from .failures import CallFailed
from .run import Rollout, Run

PATIENCE = 5
"""So many tasks rejected, with no reply between them, show that the prompts are not at fault."""


class Collector:
    """When the run must stop, the calls under way are still awaited: they are paid for.

    Rejections come back sooner than replies, so one of those calls may yet set the run going again.
    """

    def __init__(
        self,
        run: Run,
        missing: Sequence[tuple[Task, int]],
        chat: Chat,
        on_saved: Callable[[Rollout], None],
    ) -> None:
        self.run, self.chat, self.on_saved = run, chat, on_saved
        self.answered = len(missing) < len(run.tasks) * run.group_size
        self.failed = {rollout.task: rollout.error for rollout in run.rollouts() if rollout.error}
        """Each task's last error from before the last reply."""
        self.rejected: dict[str, str] = {}
        """And the rejections since."""
        self.queue = deque(sorted(missing, key=lambda call: call[0].id in self.failed))
        self.fatal: str | None = None

    def collect(self, concurrency: int) -> str | None:
        """Returns the cause, if the run had to stop."""
        self.run.mend()
        asyncio.run(self._dispatch(concurrency))
        return self.fatal or (self._cause() if self.queue or not self.answered else None)

    def _cause(self) -> str | None:
        if len(self.rejected) >= min(PATIENCE, len(self.run.tasks)):
            return self.fatal or next(reversed(self.rejected.values()))
        return self.fatal

    async def _dispatch(self, concurrency: int) -> None:
        calls: set[asyncio.Task[None]] = set()
        async with self.chat.client:
            try:
                while True:
                    while self.queue and len(calls) < concurrency and not self._cause():
                        calls.add(asyncio.create_task(self._call(*self.queue.popleft())))
                    if not calls:
                        return
                    done, calls = await asyncio.wait(calls, return_when=asyncio.FIRST_COMPLETED)
                    await asyncio.gather(*done)
            finally:
                # Before the client closes, or they would be saved as failed calls.
                for call in calls:
                    call.cancel()

    async def _call(self, task: Task, index: int) -> None:
        try:
            rollout = await self.chat.ask(task, index)
        except CallFailed as failure:
            if failure.fault == "run":
                self.fatal = failure.message
                return
            if failure.fault == "request":
                self._doubt(task, failure.message)
            self._save(Rollout(task.id, index, error=failure.message))
            return
        if rollout.error:
            self._doubt(task, rollout.error)
            self._save(rollout)
        else:
            self._save_reply(task, rollout)

    def _doubt(self, task: Task, error: str) -> None:
        # A prompt that fails as it did before, while others got replies, says nothing of the run.
        if not (self.answered and _kind(error) == _kind(self.failed.get(task.id, ""))):
            self.rejected[task.id] = error
        # Other prompts go first, to show whether this one is at fault.
        same = next((k for k, (other, _) in enumerate(self.queue) if other is not task), 0)
        self.queue.rotate(-same)

    def _save_reply(self, task: Task, rollout: Rollout) -> None:
        self.answered = True
        self.failed |= self.rejected
        self.rejected.clear()
        try:
            verdict = grade(task.problem, rollout.reply, truncated=rollout.truncated)
            rollout = replace(rollout, reason=verdict.reason)
        finally:
            self._save(rollout)

    def _save(self, rollout: Rollout) -> None:
        self.run.append(rollout)
        self.on_saved(rollout)


def _kind(error: str) -> str:
    """Such as `HTTP 403`. The rest may hold a request's id."""
    return error.partition(":")[0]
