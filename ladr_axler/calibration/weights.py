"""The training mix: weight where two rollouts of one task are likely to earn different rewards."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, product, zip_longest

from ..planting.draws import LEVELS, Rng
from ..tasks.learner import Learner, shares
from ..tasks.mix import Mix
from .statistics import Group


def training_mix(observed: Iterable[tuple[str, int, Group]]) -> Mix:
    """Weights of mean 1 for every level of the observed topics."""
    by_topic: dict[str, list[tuple[str, int, int, int]]] = defaultdict(list)
    for topic, level, group in observed:
        by_topic[topic] += [(topic, level, *group)] if group.size else []
    # The topics take turns, so that no one of them sets the curve that they share.
    turns = zip_longest(*map(Rng("mix").shuffled, by_topic.values()))
    groups = list(filter(None, chain.from_iterable(turns)))
    first, learner = Learner(by_topic), Learner(by_topic)
    # A second pass judges even the earliest topics against all the others.
    learner.shared = first.shared
    for model, evidence in product((first, learner), groups):
        model.observe(*evidence)
    cells = list(product(by_topic, LEVELS))
    signals = [signal for topic in by_topic for signal in learner.signals(topic)]
    return {cell: share * len(cells) for cell, share in zip(cells, shares(signals))}
