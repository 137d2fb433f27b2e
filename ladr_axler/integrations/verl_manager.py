"""The reward manager for verl, on rows in the `verl` format. It sees where a reply was cut off."""

from typing import Any

from verl.experimental.reward_loop.reward_manager.base import RewardManagerBase
from verl.utils.fs import copy_to_local

# verl may load this file by its path, outside the package, where a relative import fails.
from ladr_axler.integrations.outcomes import report
from ladr_axler.integrations.rows import grade_row
from ladr_axler.integrations.tokens import end_tokens, is_cut_off, text_of


class RewardManager(RewardManagerBase):
    def __init__(self, config: Any, tokenizer: Any, compute_score: object = None, **_: object):
        super().__init__(config, tokenizer, compute_score)
        self.ends = end_tokens(copy_to_local(config.actor_rollout_ref.model.path), tokenizer)

    async def run_single(self, data: Any) -> dict[str, Any]:
        """1.0 or 0.0 for a rollout's last sequence, and the verdict's reason for verl's logs."""
        item = data[-1:][0]
        padded, row = item.batch["responses"].tolist(), item.non_tensor_batch
        ids = padded[: sum(item.batch["attention_mask"].tolist()[-len(padded) :])]
        extra = row.get("extra_info") or {}
        verdict = grade_row(
            row["reward_model"]["ground_truth"],
            text_of(ids, self.ends, self.tokenizer),
            extra.get("thinking", False),
            is_cut_off(ids, self.ends),
        )
        report([(extra.get("curriculum"), verdict.reward)])
        about = {"acc": verdict.reward, "reason": verdict.reason}
        return {"reward_score": verdict.reward, "reward_extra_info": about}
