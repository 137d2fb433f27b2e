"""From a reply to a verdict."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from . import kinds
from .conclusion import answer_in, reading
from .kinds import Kind, ListKind
from .verdict import REASONS, Refusal, Verdict, quoted

A = TypeVar("A")

_VERDICTS = {reason: Verdict.of(reason) for reason in REASONS}
_KINDS: dict[str, Kind[Any]] = {
    kind.name: kind if kind is kinds.RATIONAL else kind.over_complex
    for kind in (
        kinds.BOOL,
        kinds.INT,
        kinds.RATIONAL,
        kinds.COMPLEX,
        kinds.MULTISET,
        kinds.VECTOR,
        kinds.VECTORS,
        kinds.MATRIX,
        kinds.MATRICES,
        kinds.POLYNOMIAL,
        kinds.POLYNOMIALS,
    )
}


def judge(kind: Kind[A], accepts: Callable[[A], bool], reply: str) -> Verdict:
    """Read the reply as an answer of this kind, and put its value to the test."""
    try:
        return _VERDICTS["correct" if accepts(answer_in(reply, kind)) else "wrong"]
    except Refusal as refusal:
        return _VERDICTS[refusal.reason]


def explanation(kind: Kind[A], fault: Callable[[A], str | None], reply: str) -> str:
    """How the reply was read, and why it earns what it does.

    `fault` gives None for a right value, and otherwise a sentence on what is wrong with it.
    """
    try:
        finding = fault(value := answer_in(reply, kind)) or "It is correct."
    except Refusal as refusal:
        return refusal.cause
    return f"The answer was read as {quoted(kind.write(value))}. {finding}"


def check(kind: str, expected: str, reply: str) -> Verdict:
    r"""Grade a reply against an answer of your own, given in LaTeX.

    >>> check("polynomial", "x^2 - 1", r"It is $\boxed{(z - 1)(z + 1)}$.")
    Verdict(reward=1.0, reason='correct')
    """
    reader, answer = _expected(kind, expected)
    return judge(reader, lambda value: bool(value == answer), reply)


@lru_cache(maxsize=1024)
def _expected(name: str, expected: str) -> tuple[Kind[Any], Any]:
    if name not in _KINDS:
        raise ValueError(f"unknown kind {name!r}; the kinds are {', '.join(_KINDS)}")
    kind = _KINDS[name]
    if isinstance(kind, ListKind) and "=" in expected:
        return _readable(kind.with_its_names, name, expected)
    return kind, _readable(kind.read, name, expected)


def _readable(read: Callable[[str], A], name: str, expected: str) -> A:
    if isinstance(answer := reading(read, expected), Refusal):
        cause = f"{answer.reason}. {answer.cause}"
        raise ValueError(f"expected={expected[:200]!r} cannot be read as {name}: {cause}")
    return answer
