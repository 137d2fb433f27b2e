"""The task for lm-evaluation-harness, whose `--include_path` is this folder."""

from typing import Any

from ...tasks.sections import chapter_of
from ..rows import Row, dataset, grade_row


def load(ladr_axler: Row | None = None, **_: object) -> dict[str, Any]:
    """The options have a key of their own, since the harness mixes in the model's, such as seed."""
    options = dict(ladr_axler or {})
    if "system_prompt" in options:
        raise ValueError("give lm_eval the system prompt as --system_instruction")
    return {"test": dataset(format="plain", **options)}


def score(row: Row, replies: list[str | None]) -> dict[str, float]:
    """The harness does not say whether a reply was cut off, so its text alone decides."""
    reward = grade_row(row["problem"], replies[0], row["thinking"]).reward
    return {"acc": reward, f"chapter_{chapter_of(row['section'])}": reward}
