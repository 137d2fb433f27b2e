"""Strategies for statements that are to be proved or refuted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from statistics import fmean
from typing import get_args

from ..exact import Matrix
from ..exact.words import Word
from ..planting.write_up import at_a_stroke, one_letter_at_most
from ..theory.proofs import Counterexample, Proof, Rule, Statement
from ..topics.proving import ProveOrRefute
from .learner import learned
from .sample import Guesses, Play, Sample

TRUE_SHARE = 0.75, 0.40

_STOCK: dict[str, tuple[list[list[int]], list[list[int]]]] = {
    "0 and I": ([[0]], [[1]]),
    "I and −I": ([[1]], [[-1]]),
    "two shifts": ([[0, 1], [0, 0]], [[0, 0], [1, 0]]),
    "a projection and a shift": ([[1, 0], [0, 0]], [[0, 1], [0, 0]]),
    "two projections with one range": ([[1, 0], [0, 0]], [[1, 1], [0, 0]]),
    "two projections with one null space": ([[1, 0], [0, 0]], [[1, 0], [1, 0]]),
    "a projection and a swap": ([[1, 0], [0, 0]], [[0, 1], [1, 0]]),
    "two reflections": ([[1, 0], [0, -1]], [[0, 1], [1, 0]]),
    "a reflection and a quarter turn": ([[1, 0], [0, -1]], [[0, -1], [1, 0]]),
    "a swap and a cycle": ([[0, 1, 0], [1, 0, 0], [0, 0, 1]], [[0, 1, 0], [0, 0, 1], [1, 0, 0]]),
    "two nilpotents": ([[0, 1, 0], [0, 0, 0], [0, 0, 0]], [[0, 0, 0], [0, 0, 1], [0, 0, 0]]),
}


def look_ceiling(level: int) -> float:
    """To say "true" is right four times in seven, and a proof of one line can be seen."""
    return 0.75 if level <= 2 else 0.65


def _statement(sample: Sample) -> Statement:
    assert isinstance(sample.problem, ProveOrRefute)
    return sample.problem.statement


def _is_true(sample: Sample) -> bool:
    return isinstance(sample.value, Proof)


def stock_arguments(sample: Sample) -> Guesses:
    """One line that cites as much as it may, and the first matrices that come to mind."""
    statement = _statement(sample)
    letters, starred = statement.letters, statement.claim.adjoint()
    multipliers = {
        "every hypothesis": [("", "")],
        "their multiples by one letter": one_letter_at_most(letters),
        "their multiples by its adjoint": [p for word in starred for p in ((word, ""), ("", word))],
    }
    for rule in get_args(Rule):
        for name, pairs in multipliers.items():
            yield f"the claim by {rule}, from {name}", at_a_stroke(statement, rule, pairs)
    for name, pair in _STOCK.items():
        for order, label in (1, ""), (-1, ", exchanged"):
            yield name + label, Counterexample(dict(zip(letters, map(Matrix, pair[::order]))))


def remembered_counterexample(samples: Sequence[Sample]) -> Iterator[Play]:
    """The matrices that refute the most of one half of the tasks, offered on the other half."""

    def offered(matrices: Sequence[Matrix], sample: Sample) -> Counterexample:
        return Counterexample(dict(zip(_statement(sample).letters, matrices)))

    play = []
    for taught, tested in (samples[::2], samples[1::2]), (samples[1::2], samples[::2]):
        false = [s for s in taught if not _is_true(s)][:30]
        known = [list(s.value.operators.values())[::order] for s in false for order in (1, -1)]
        if known:
            best = max(known, key=lambda M: sum(s.problem.accepts(offered(M, s)) for s in false))
            play += [(s, offered(best, s)) for s in tested]
    yield "the most useful counterexample to other tasks", play


def always_true(samples: Sequence[Sample]) -> Iterator[Play]:
    yield "told the argument, if the claim is true", [_verdict(s, True) for s in samples]


def by_look(samples: Sequence[Sample]) -> Iterator[Play]:
    """Each rule is paid as if it had only to tell true from false."""
    labelled = {replace(s, value=_is_true(s)): s for s in samples}
    for name, play in learned("true or false by", looks, list(labelled)):
        yield name, [_verdict(labelled[s], guess) for s, guess in play]


def _verdict(sample: Sample, true: bool) -> tuple[Sample, str | None]:
    return sample, sample.task.answer if true == _is_true(sample) else None


def looks(sample: Sample) -> dict[str, int]:
    """What can be seen in a statement without rewriting anything."""
    hypotheses, claim = _statement(sample)
    words, given = list(claim), [word for E in hypotheses for word in E if word]
    backward = [word[::-1] for word in words]
    return {
        "the number of hypotheses": len(hypotheses),
        "the length of the prompt": len(sample.task.prompt),
        "the claim's degree": claim.degree,
        "the claim's terms": len(claim),
        "its changes of letter": sum(x != y for word in words for x, y in pairwise(word)),
        "its words' common start": _common_start(words),
        "its words' common end": _common_start(backward),
        "its words with a hypothesis's word": sum(any(g in w for g in given) for w in words),
        "its pieces that no hypothesis has": len(_pieces(words) - _pieces(given)),
        "its words' starts in the hypotheses": _shared(words, given),
        "its words' ends in the hypotheses": _shared(backward, [word[::-1] for word in given]),
        "its letters out of order": sum(
            x > y for w in words for k, x in enumerate(w) for y in w[k:]
        ),
    }


def _pieces(words: Sequence[Word]) -> set[Word]:
    return {word[k : k + n] for word in words for n in (2, 3) for k in range(len(word) - n + 1)}


def _common_start(words: Sequence[Word]) -> int:
    return len(list(takewhile(lambda letters: len(set(letters)) == 1, zip(*words))))


def _shared(words: Sequence[Word], given: Sequence[Word]) -> int:
    return sum(max(_common_start([word, other]) for other in given) for word in words)


def depth(samples: Sequence[Sample]) -> float:
    """How many terms the planted proofs cite."""
    proofs = [s.value.rows for s in samples if _is_true(s)]
    return fmean([sum(len(line.terms) for line in rows) for rows in proofs] or [1])
