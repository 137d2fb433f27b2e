"""A run's calls as the request file of OpenAI's batch API, and its results as rollouts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..integrations.files import read_rows
from ..integrations.rows import Row, messages
from ..tasks.codec import ProblemError
from ..tasks.grading import grade
from ..tasks.minting import Task
from .completions import Completion, cause_in, completion_in, reported
from .failures import CallFailed, one_line
from .run import MANIFEST, RUNS, Rollout, Run, sampling, stamp


class Call(NamedTuple):
    """A `custom_id`. Its stamp is that of the settings, so no other run can take its result."""

    task: str
    rollout: int
    stamp: str

    def __str__(self) -> str:
        return "-".join(map(str, self))


def requests(run: Run, calls: Iterable[tuple[Task, int]]) -> Iterator[Row]:
    settings, own = run.settings, stamp(run.settings)
    body = {"model": settings["model"], **sampling(settings)}
    # Reasoning models take only this name, and a batch gets no second try.
    body["max_completion_tokens"] = body.pop("max_tokens")
    for task, index in calls:
        yield {
            "custom_id": str(Call(task.id, index, own)),
            "method": "POST",
            "url": "/v1/chat/completions",
            "body": body | {"messages": messages(task.prompt, settings.get("system_prompt"))},
        }


def home_of(path: Path) -> Path:
    """The folder that `export` made for these results, if it was given no `--out`."""
    with path.open("rb") as lines:
        _, call = next(read_rows(lines, path, _call))
    for manifest in RUNS.glob(f"*-{call.stamp}/{MANIFEST}"):
        return manifest.parent
    raise ValueError(f"{RUNS} has no run for {path}: give --out the folder that export made")


def new_rollouts(run: Run, paths: Sequence[Path]) -> Iterator[Rollout]:
    """The results that the run does not hold yet, in any order and from any number of files."""
    own = stamp(run.settings)
    held = {_essence(rollout) for rollout in run.rollouts()}
    answered = {rollout.key for rollout in run.rollouts() if rollout.error is None}

    def read(row: Row) -> Rollout | None:
        call = _call(row)
        if call.stamp != own or call.task not in run.tasks or call.rollout >= run.group_size:
            raise ValueError(f"{call} is not a request of the run in {run.folder}")
        rollout = _rollout(call, row)
        if _essence(rollout) in held or (rollout.error and rollout.key in answered):
            return None
        if rollout.key in answered:
            raise ValueError(
                f"{call} already has another reply. To keep both, copy {run.folder / MANIFEST} "
                "into a new folder, and give that as --out"
            )
        held.add(_essence(rollout))
        if rollout.error is None:
            answered.add(rollout.key)
            with suppress(ProblemError):  # the report says so
                problem = run.tasks[call.task].problem
                verdict = grade(problem, rollout.reply, truncated=rollout.truncated)
                rollout = replace(rollout, reason=verdict.reason)
        return rollout

    for path in paths:
        with path.open("rb") as lines:
            yield from (rollout for _, rollout in read_rows(lines, path, read) if rollout)


def _call(row: Row) -> Call:
    if "body" in row and "url" in row:
        raise ValueError("this is a request; give the file of results that the batch wrote")
    if "custom_id" not in row or not row.keys() & {"response", "error"}:
        raise ValueError('the result of a batch has "custom_id", and "response" or "error"')
    if not (match := re.fullmatch(r"([\w-]+)-([0-9]+)-([0-9a-f]{8})", str(row["custom_id"]))):
        raise ValueError(f"export wrote no custom_id such as {row['custom_id']!a:.100}")
    return Call(match[1], int(match[2]), match[3])


def _rollout(call: Call, row: Row) -> Rollout:
    try:
        return Rollout(call.task, call.rollout, **_completion(row)._asdict()).checked()
    except CallFailed as failure:
        return Rollout(call.task, call.rollout, error=one_line(failure.message))


def _completion(row: Row) -> Completion:
    if error := row.get("error"):
        raise reported(error, None)
    response = row.get("response")
    if not isinstance(response, dict):
        raise ValueError('with no "error", the "response" must be a JSON object')
    body, status = response.get("body"), str(response.get("status_code"))
    if re.fullmatch("[45][0-9][0-9]", status):
        raise CallFailed.of_status(int(status), cause_in(body))
    if not isinstance(body, dict):
        raise ValueError('the "response" must have a chat completion as its "body"')
    return completion_in(body)


def _essence(rollout: Rollout) -> int:
    return hash((rollout.key, rollout.reply, rollout.reasoning, rollout.truncated, rollout.error))
