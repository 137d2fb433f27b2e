"""Tasks as rows of a table, in the shape that each trainer reads."""

from collections.abc import Callable, Iterable, Iterator
from itertools import tee
from os import PathLike
from typing import TYPE_CHECKING, Any

from ..answers import Verdict
from ..tasks.grading import grade
from ..tasks.minting import Task
from ..tasks.parallel import batched, stream_in_parallel
from ..tasks.selection import select
from ..tasks.solutions import solution

if TYPE_CHECKING:
    from datasets import Dataset, IterableDataset
    from pyarrow import RecordBatch

Row = dict[str, Any]
BATCH = 4096


def messages(prompt: str, system_prompt: str | None) -> list[Row]:
    system = [{"role": "system", "content": system_prompt}] if system_prompt else []
    return [*system, {"role": "user", "content": prompt}]


def checked_system_prompt(text: object) -> str | None:
    """An empty one is none."""
    if text is not None and not isinstance(text, str):
        raise ValueError(f"system_prompt must be text, not {text!r:.80}")
    return text or None


def _plain(row: Row, index: int) -> Row:
    return row


def _trl(row: Row, index: int) -> Row:
    row["prompt"] = messages(row["prompt"], row.pop("system_prompt", None))
    return row


def _verl(row: Row, index: int) -> Row:
    about = _trl(row, index)
    return {
        "data_source": "ladr-axler",
        "prompt": about.pop("prompt"),
        "ability": "math",
        "reward_model": {"style": "rule", "ground_truth": about.pop("problem")},
        "extra_info": {"index": index, **about},
    }


def _sft(row: Row, index: int) -> Row:
    """As a prompt and a completion, so that TRL trains on the solution alone."""
    if row["thinking"]:
        raise ValueError("thinking does not apply to the sft format, whose rows are not graded")
    reply = {"role": "assistant", "content": solution(row["problem"])}
    return _trl(row, index) | {"completion": [reply]}


FORMATS: dict[str, Callable[[Row, int], Row]] = {
    "plain": _plain,
    "trl": _trl,
    "verl": _verl,
    "sft": _sft,
}


def rows(
    tasks: Iterable[Task], format: str, thinking: bool = False, system_prompt: str | None = None
) -> Iterator[Row]:
    if format not in FORMATS:
        raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
    if not isinstance(thinking, bool):
        raise ValueError(f"thinking must be True or False, not {thinking!r}")
    shared: Row = {"thinking": thinking}
    if checked_system_prompt(system_prompt):
        shared["system_prompt"] = system_prompt
    return (FORMATS[format](vars(task) | shared, index) for index, task in enumerate(tasks))


def curriculum_rows(drawn: Iterable[tuple[Task, str]], format: str, **shape: Any) -> Iterator[Row]:
    """Each row carries its task's ticket, by which the reward finds the curriculum's folder."""

    def ticketed(row: Row, ticket: str) -> Row:
        row.get("extra_info", row)["curriculum"] = ticket
        return row

    tasks, tickets = tee(drawn)
    table = rows((task for task, _ in tasks), format, **shape)
    return map(ticketed, table, (ticket for _, ticket in tickets))


def record_batches(table: Iterable[Row]) -> Iterator["RecordBatch"]:
    from pyarrow import RecordBatch

    return map(RecordBatch.from_pylist, batched(table, BATCH))


def dataset(
    *,
    format: str = "plain",
    thinking: bool = False,
    system_prompt: str | None = None,
    workers: int | None = 1,
    curriculum: str | PathLike[str] | None = None,
    **options: Any,
) -> "Dataset | IterableDataset":
    """The rows that `ladr-axler export` writes, in memory. `options` are those of `generate`.

    `format` is plain, trl, verl or sft. Pass `thinking` if the chat template opens the model's
    reasoning. `workers=None` uses every core; a script then needs `if __name__ == "__main__"`.
    With a folder as `curriculum`, the `trl` rows are endless, and follow the rewards.
    """
    shape: Row = {"thinking": thinking, "system_prompt": system_prompt}
    if curriculum is not None:
        from .endless import endless

        return endless(curriculum, format, shape, options)
    table = rows(stream_in_parallel(select(**options), workers), format, **shape)

    from datasets import Dataset
    from pyarrow import Table

    return Dataset(Table.from_batches(record_batches(table)))


def grade_row(problem: str, reply: str | None, thinking: bool, truncated: bool = False) -> Verdict:
    return grade(problem, whole_reply(reply, thinking), truncated=truncated)


def whole_reply(reply: str | None, thinking: bool) -> str | None:
    """A `thinking` reply begins inside reasoning, which any model's closing mark then ends."""
    return "<think>" + reply if thinking and isinstance(reply, str) else reply
