"""The audit's findings as text."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from ..tasks.suites import SUITES, suite_quotas
from .ceilings import Score
from .trial import Trial, stalled_work
from .work import by_band

NAME_WIDTH, WORST = 36, 4


def heading(levels: Sequence[int]) -> str:
    columns = "".join(f"{f'L{level}':>6}" for level in levels)
    return f"{'Best blind rate, %':<{NAME_WIDTH}}{columns}  {'work':>8}  best strategy"


def topic_row(trials: Sequence[Trial]) -> str:
    rates = "".join(f"{100 * t.blind_rate:5.1f}{'!' if any(_faults(t)) else ' '}" for t in trials)
    bands = by_band({t.level: t.work for t in trials})
    best = max(trials, key=lambda t: t.blind_rate).best("blind")
    growth = f"×{bands[-1] / bands[0]:,.0f}"
    strategy = best.strategy if best.paid else "none"
    return f"{trials[0].topic:<{NAME_WIDTH}} {rates} {growth:>8}  {strategy}"


def details(trials: Sequence[Trial]) -> Iterator[str]:
    for t in trials:
        best = [s for s in (t.best("blind"), t.best("shortcut")) if s.paid]
        shown = *best, *t.scores["mistake"], *t.flaws
        scores = [f"{s.strategy} {s.paid}/{s.played}" for s in shown]
        yield "; ".join([f"    level {t.level}: work {t.work:,.0f}", *scores])


def _faults(trial: Trial) -> Iterator[str]:
    """One leak can fail hundreds of rules, so only the worst few under each ceiling are told."""
    told: Counter[tuple[str, float]] = Counter()
    for group, scores in trial.scores.items():
        for s in sorted((s for s in scores if s.fails), key=lambda s: -s.rate):
            told[group, s.ceiling] += 1
            if group != "shortcut" or told[group, s.ceiling] <= WORST:
                yield f"{s.strategy} earns {_against_bounds(s)}"
    yield from (f"{s.strategy}: {_against_bounds(s)}" for s in trial.flaws if s.fails)


def _against_bounds(s: Score) -> str:
    allowed = f"{s.floor:.0%} to {s.ceiling:.0%}" if s.floor else f"up to {s.ceiling:.0%}"
    return f"{s.paid} of {s.played} ({s.rate:.1%}); allowed: {allowed}"


def failures(trials: Sequence[Trial]) -> Iterator[str]:
    for t in trials:
        yield from (f"{t.topic}, level {t.level}: {fault}" for fault in _faults(t))
    if work := stalled_work(trials):
        bands = ", ".join(f"{band:,.1f}" for band in work)
        yield f"{trials[0].topic}: the work does not grow with the level ({bands})"


def suite_rates(rates: Mapping[str, Mapping[str, float]]) -> dict[str, float]:
    """The blind rate of each suite that `rates` covers, with the best strategy in every cell."""
    found = {}
    for suite in SUITES:
        quotas = suite_quotas(suite).values()
        cells = [(q.topic, str(k), q.weight / len(q.levels)) for q in quotas for k in q.levels]
        if cells and all(level in rates.get(topic, ()) for topic, level, _ in cells):
            paid = sum(weight * rates[topic][level] for topic, level, weight in cells)
            found[suite] = paid / sum(q.weight for q in quotas)
    return found
