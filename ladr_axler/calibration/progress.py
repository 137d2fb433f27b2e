"""The page that plots a curriculum's run: the levels that it drew, and the rewards that came."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean

from ..integrations.outcomes import lines, read_outcomes
from ..integrations.sampler import JOURNAL, Entry, read_about
from ..planting.draws import LEVELS
from .page import templates
from .statistics import Group, accuracy, mixed_share

STRETCHES = 20


@dataclass
class Stretch:
    """Some of the run's draws, the last of which is the `end`-th."""

    end: int = 0
    levels: list[int] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)

    @property
    def level(self) -> float:
        return fmean(self.levels)

    def quantile(self, share: float) -> int:
        return sorted(self.levels)[int(share * len(self.levels))]

    @property
    def accuracy(self) -> float | None:
        return accuracy(self.groups)

    @property
    def mixed(self) -> float | None:
        return mixed_share(self.groups)


class Progress:
    """A run cut into equal stretches. It only reads the folder, so the run may still be going."""

    def __init__(self, folder: Path) -> None:
        self.name = folder.absolute().name
        outcomes, _ = read_outcomes(read_about(folder)[1], {})
        groups = {o.draw: Group(o.right, o.size) for o in outcomes}
        entries = (entry for entry, _ in lines(folder / JOURNAL, 0, Entry.of) if entry)
        draws = [(e.draw, e.task.section, e.task.topic, e.task.level) for e in entries]
        if not draws:
            raise ValueError(f"the curriculum in {folder} has drawn no task yet")
        count = max(1, min(STRETCHES, len(draws) // 8))
        self.whole, self.stretches = Stretch(), [Stretch() for _ in range(count)]
        self.topics: dict[tuple[str, str], Stretch] = defaultdict(Stretch)
        self.cells: dict[tuple[str, int], Stretch] = defaultdict(Stretch)
        for k, (draw, section, topic, level) in enumerate(draws):
            i = k * count // len(draws)
            parts = self.stretches[i], self.topics[section, topic], self.cells[topic, i]
            for part in self.whole, *parts:
                part.end = k + 1
                part.levels.append(level)
                part.groups += [groups[draw]] if draw in groups else []

    def page(self) -> str:
        return templates().get_template("curriculum.html").render(**vars(self), LEVELS=LEVELS)
