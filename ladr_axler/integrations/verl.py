"""A reward function for verl, for those who must keep another reward manager."""

import warnings
from collections.abc import Mapping
from typing import Any

# verl may load this file by its path, outside the package, where a relative import fails.
from ladr_axler.integrations.outcomes import report
from ladr_axler.integrations.rows import grade_row


def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: str,
    extra_info: Mapping[str, Any] | None = None,
    **other_options: object,
) -> float:
    """1.0 or 0.0. verl does not say whether a reply was cut off, so its text alone decides."""
    warnings.warn(
        "compute_score cannot see that a reply was cut off, and may pay it. Use the RewardManager "
        "of pkg://ladr_axler.integrations.verl_manager, as docs/training.md shows.",
        stacklevel=1,
    )
    extra = extra_info or {}
    reward = grade_row(ground_truth, solution_str, extra.get("thinking", False)).reward
    report([(extra.get("curriculum"), reward)])
    return reward
