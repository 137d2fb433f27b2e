"""A run's own replies as rows to train on: the right ones, or right ones against wrong ones."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from ..integrations.rows import Row, messages
from ..tasks.minting import Task
from .results import Results
from .run import Rollout, Run


def reply_rows(
    run: Run, format: str, wanted: Callable[[Task], bool], system_prompt: str | None
) -> Iterator[Row]:
    """TRL's conversational rows, in the `sft` or the `preference` format."""
    if run.settings["split"] != "train":
        raise ValueError(
            f"{run.folder} is a run on the eval split, and training on its replies would "
            "contaminate the evaluation: calibrate with --split train"
        )
    by_task: dict[str, dict[object, Rollout]] = defaultdict(dict)
    apart = False
    for rollout, result in Results.of(run).replies():
        # A trainer would end a cut-off reply with the mark of a finished one.
        if wanted(result.task) and rollout.reply and not rollout.truncated:
            by_task[rollout.task].setdefault((rollout.reply, rollout.reasoning), rollout)
            apart |= bool(rollout.reasoning)

    def said(rollout: Rollout) -> list[Row]:
        message = {"role": "assistant", "content": _encodable(rollout.reply)}
        # In every row or in none, because a table's rows must have the same fields.
        return [
            message | {"reasoning_content": _encodable(rollout.reasoning)} if apart else message
        ]

    count = 0
    for task in run.tasks.values():
        replies = sorted(by_task[task.id].values(), key=lambda r: (r.reason != "wrong", r.index))
        right = [rollout for rollout in replies if rollout.reason == "correct"]
        failed = [rollout for rollout in replies if rollout.reason != "correct"]
        found: list[Row] = (
            [{"completion": said(rollout)} for rollout in right]
            if format == "sft"
            else [
                {"chosen": said(a), "rejected": said(b), "rejected_reason": b.reason}
                for a, b in zip(right, failed)
            ]
        )
        count += len(found)
        about = vars(task) | {"prompt": messages(task.prompt, system_prompt)}
        yield from (about | row for row in found)
    if not count:
        need = "a right reply" if format == "sft" else "both a right and a failed reply"
        raise ValueError(f"no chosen task of {run.folder} has {need}")


def _encodable(text: str | None) -> str:
    """A server can send half of a surrogate pair, which no UTF-8 file can hold."""
    return (text or "").encode(errors="replace").decode()
