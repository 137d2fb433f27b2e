"""The audit of one topic at one level."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..tasks.catalogue import topic_named
from ..tasks.minting import Address
from .ceilings import LARGE_NUMBERS, TELLING, Score
from .sample import Pool
from .strategies import Family, Group, families, holds_a_large_number, usual_count
from .twins import twin_scores
from .work import BANDS, METERED_TASKS, by_band, grows, work


@dataclass(frozen=True)
class Trial:
    topic: str
    level: int
    seed: int
    scores: dict[Group, list[Score]]
    flaws: list[Score]
    """How many tasks have twins, or large numbers."""
    work: float

    def best(self, group: Group) -> Score:
        """The strategy that was paid on the largest share of the tasks."""
        return max(self.scores[group], key=lambda s: s.share, default=Score("none", 0, 1, 1))

    @property
    def blind_rate(self) -> float:
        return self.best("blind").share


def run_trial(topic: str, level: int, seed: int, count: int) -> Trial:
    T, pool = topic_named(topic), Pool(Address(seed, "train", topic, level, 0), count)
    usual = usual_count(T)
    scores: dict[Group, list[Score]] = {"blind": [], "shortcut": [], "mistake": []}
    for family in families(T, level):
        scores[family.group] += _play(family, pool, usual)
    # What sets the problems of a `reasoning` topic apart is not in their matrices.
    flaws = [] if T.reasoning else twin_scores(pool, max(usual, 200) if level <= 2 else usual)
    if level == 1:
        flaws.append(_large_numbers(pool))
    return Trial(topic, level, seed, scores, flaws, work(pool.first(usual)))


def stalled_work(trials: Sequence[Trial]) -> list[float]:
    """The work in each band of these levels if it does not grow, and otherwise nothing.

    Work need only grow from one whole band to the next. So before a topic fails, each band is
    measured as a full audit would, whichever levels and however few tasks were asked for.
    """
    work_at = {t.level: t.work for t in trials}
    if not grows(work_at):
        T, seed = topic_named(trials[0].topic), trials[0].seed
        for level in [level for band in BANDS if work_at.keys() & band for level in band]:
            pool = Pool(Address(seed, "train", T.name, level, 0), usual_count(T))
            work_at[level] = work(pool.first(pool.limit if T.reasoning else METERED_TASKS))
    return [] if grows(work_at) else by_band(work_at)


def _play(family: Family, pool: Pool, usual: int) -> list[Score]:
    """Double the tasks until the case of each strategy is settled, or there are no more."""
    scores: dict[str, Score] = {}
    settled: set[str] = set()
    count = family.least
    while len(samples := pool.first(count)) > 1:
        for name, play in family.plays(samples):
            if play and name not in settled:
                paid, sat_out = sum([s.pays(a) for s, a in play]), len(samples) - len(play)
                score = Score(name, paid, len(play), family.ceiling, family.floor, sat_out)
                scores[name] = score
                if _is_settled(score, count, usual):
                    settled.add(name)
        if len(samples) < count or count >= pool.limit or settled == scores.keys():
            break
        count = 25 if count < 25 else 2 * count
    return list(scores.values())


def _is_settled(score: Score, count: int, usual: int) -> bool:
    if score.fails:
        return count >= TELLING
    never_paid = count >= TELLING and not score.paid and not score.floor
    return score.clear or never_paid or (count >= usual and not score.doubtful)


def _large_numbers(pool: Pool) -> Score:
    for count in 200, pool.limit:
        large = list(map(holds_a_large_number, pool.first(count)))
        score = Score("a number over 50", sum(large), len(large), LARGE_NUMBERS)
        if not score.doubtful:
            break
    return score
