"""The dataset class for verl: a curriculum if given a folder, and otherwise the files' rows."""

import warnings
from pathlib import Path
from typing import Any

from verl.utils.dataset.rl_dataset import RLHFDataset

# verl may load this file by its path, outside the package, where a relative import fails.
from ladr_axler.integrations.rows import Row, curriculum_rows
from ladr_axler.integrations.sampler import Sampler

EPOCH = 1_000_000


class Draws:
    """In place of verl's table. Any index gives a new task, so a shuffled order does no harm."""

    def __init__(self, folder: str, length: int, batch: int, options: dict[str, Any]) -> None:
        shape = {
            name: options.pop(name) for name in ("thinking", "system_prompt") if name in options
        }
        self.sampler, self.length, self.batch = Sampler(folder, **options), length, batch
        self.rows = curriculum_rows(iter(self.sampler.fresh, None), "verl", **shape)

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: int) -> Row:
        row, curriculum = next(self.rows), self.sampler.curriculum
        row["extra_info"]["index"] = curriculum.draws - 1
        if curriculum.draws % self.batch == 0:
            # verl gives a dataset no way to its trackers, so this is its console's format.
            print(" - ".join(f"{k}:{v:.3g}" for k, v in curriculum.metrics().items()), flush=True)
        return row


class CurriculumDataset(RLHFDataset):
    """verl makes its validation set with the same class. `data.curriculum` holds the options."""

    def _folder(self) -> str | None:
        first, *others = self.original_data_files
        is_file = others or Path(first).suffix in (".parquet", ".json", ".jsonl")
        return None if is_file else str(first)

    def _download(self, *arguments: Any, **options: Any) -> None:
        if not self._folder():
            super()._download(*arguments, **options)

    def _read_files_and_tokenize(self) -> None:
        if not (folder := self._folder()):
            super()._read_files_and_tokenize()
            return
        if workers := self.config.get("dataloader_num_workers"):
            warnings.warn(
                f"verl's loader draws {2 * workers} batches ahead, so the curriculum follows that "
                "late. Set data.dataloader_num_workers=0.",
                stacklevel=1,
            )
        length = self.max_samples if self.max_samples > 0 else EPOCH
        options = dict(self.config.get("curriculum") or {})
        self.dataframe = Draws(folder, length, self.config["train_batch_size"], options)
