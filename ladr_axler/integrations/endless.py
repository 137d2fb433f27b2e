"""A curriculum as a dataset that TRL's trainers take."""

from typing import Any, Self

from datasets import IterableDataset

from .rows import curriculum_rows
from .sampler import Folder, Sampler


class Endless(IterableDataset):
    def shuffle(self, *_: object, **__: object) -> Self:
        """The rows are mixed already, and a buffer would hold each back for a thousand draws."""
        return self


def endless(folder: Folder, format: str, shape: dict[str, Any], options: dict[str, Any]) -> Endless:
    if format != "trl":
        raise ValueError(f"a curriculum's dataset needs format='trl', not {format!r}")
    curriculum_rows((), format, **shape)  # to refuse a bad option before the folder is claimed
    sampler = Sampler(folder, **options)
    stream: Endless = Endless.from_generator(lambda: curriculum_rows(sampler, format, **shape))
    stream.__class__ = Endless
    return stream
