"""Every strategy, and the bounds that it is held to.

To add one, write a function from a `Sample` to named answers, which yields nothing where the types
do not fit, and list it in `BLIND` or `RECIPES`. An answer is a value, or the text of a box.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Literal

from ..answers import BOOL
from ..answers.proofs import PROOF
from ..exact import Matrix, Multiset, Vector
from ..tasks.catalogue import AnyTopic
from . import ceilings, cheapened, clues, guesses, searches, spectra, statements
from .fitted import fitted_plays
from .learner import learned
from .sample import Guesses, Play, Sample

Guesser = Callable[[Sample], Guesses]
Group = Literal["blind", "shortcut", "mistake"]

BLIND: list[Guesser] = [guesses.stock_guesses, guesses.copied_guesses]
RECIPES: list[Guesser] = [
    searches.small_functional,
    searches.small_vectors,
    searches.near_twin_rows,
    spectra.assume_two_eigenvalues,
    spectra.iterate_one_vector,
    spectra.fixed_power,
    spectra.column_of_the_inverse,
    spectra.companion_and_scalar,
]
RECIPES_FOR_GUESSABLE: list[Guesser] = [
    partial(cheapened.modulo, 2),
    partial(cheapened.modulo, 3),
    cheapened.corners,
]


@dataclass(frozen=True)
class Family:
    """Strategies that are played together, on `least` tasks or more."""

    group: Group
    plays: Callable[[Sequence[Sample]], Iterator[Play]]
    least: int
    ceiling: float
    floor: float = 0.0


def families(topic: AnyTopic, level: int) -> Iterator[Family]:
    blind = ceilings.blind_ceiling(topic, level)
    yield Family("blind", fitted_plays, usual_count(topic), blind)
    yield from (Family("blind", _where_it_applies(guesser), 50, blind) for guesser in BLIND)
    methods = _where_it_applies(partial(_mistakes, topic.mistakes()))
    yield Family("mistake", methods, 25, *ceilings.mistake_bounds(topic))
    if topic.kind is PROOF:
        yield Family("blind", _where_it_applies(statements.stock_arguments), 50, blind)
        yield Family("blind", statements.remembered_counterexample, 50, blind)
        yield Family("shortcut", statements.always_true, 50, *statements.TRUE_SHARE)
        yield Family("shortcut", statements.by_look, 50, statements.look_ceiling(level))
        return
    if level < ceilings.FIRST_LEVEL_OF_RECIPES:
        return
    bounds = ceilings.recipe_bounds(topic)
    for recipe in RECIPES_FOR_GUESSABLE if topic.guessable() else RECIPES:
        yield Family("shortcut", _on_every_task(recipe), 12, *bounds)
    if topic.guessable():
        checks = partial(learned, "check only", _once(clues.spot_checks))
        rules = partial(learned, "a rule on", _once(clues.residues))
        yield Family("shortcut", checks, 100, bounds[0])
        yield Family("shortcut", rules, usual_count(topic), ceilings.RESIDUES)
    else:
        yield Family("shortcut", spectra.fixed_formulas, 25, *bounds)


def usual_count(topic: AnyTopic) -> int:
    """The tasks after which a strategy is played on only if it is doubtful."""
    return 400 if topic.guessable() else 50 if topic.kind is PROOF else 100


def holds_a_large_number(sample: Sample) -> bool:
    numbers = re.findall(r"\d+", re.sub(r"_\{[\d,]+\}", "", sample.task.prompt))
    return any(int(digits) > 50 for digits in numbers)


def _mistakes(methods: dict[str, Callable[[Any], Any]], sample: Sample) -> Guesses:
    for name, method in methods.items():
        if (value := method(sample.problem)) is not None:
            yield name.replace("_", " "), value


def _once(guesser: Guesser) -> Callable[[Sample], dict[str, Any]]:
    return cache(lambda sample: dict(guesser(sample)))


def _where_it_applies(guesser: Guesser) -> Callable[[Sequence[Sample]], Iterator[Play]]:
    answers = _once(guesser)

    def plays(samples: Sequence[Sample]) -> Iterator[Play]:
        found = defaultdict(list)
        for s in samples:
            for name, answer in answers(s).items():
                found[name].append((s, answer))
        yield from found.items()

    return plays


def _on_every_task(recipe: Guesser) -> Callable[[Sequence[Sample]], Iterator[Play]]:
    """Where a recipe gives nothing, it earns nothing, or on a yes or no it says no.

    It is scored on each field apart, so that the tasks over one cannot hide a leak over the other.
    """
    answers = _once(lambda s: ((name, x) for name, x in recipe(s) if _fits(x, s.value)))

    def plays(samples: Sequence[Sample]) -> Iterator[Play]:
        otherwise = False if samples[0].problem.kind is BOOL else None
        for over_complex, suffix in (False, ""), (True, " (over ℂ)"):
            tasks = [s for s in samples if s.problem.is_complex == over_complex]
            for name in dict.fromkeys(name for s in tasks for name in answers(s)):
                yield name + suffix, [(s, answers(s).get(name, otherwise)) for s in tasks]

    return plays


def _fits(answer: Any, shape: Any) -> bool:
    if isinstance(answer, Matrix):
        return bool(answer.shape == shape.shape)
    return type(answer) not in (Vector, Multiset, tuple) or len(answer) == len(shape)
