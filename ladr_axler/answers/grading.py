"""From a reply to a verdict."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from . import boxes, kinds
from .boxes import Box
from .kinds import Kind, ListKind
from .verdict import REASONS, Reason, Refusal, Verdict, quoted

A = TypeVar("A")

_VERDICTS = {reason: Verdict.of(reason) for reason in REASONS}
_KINDS: dict[str, Kind[Any]] = {
    kind.name: kind
    for kind in (
        kinds.BOOL,
        kinds.INT,
        kinds.RATIONAL,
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
        return _VERDICTS["correct" if accepts(_answer(kind, reply)) else "wrong"]
    except Refusal as refusal:
        return _VERDICTS[refusal.reason]


def explanation(kind: Kind[A], fault: Callable[[A], str | None], reply: str) -> str:
    """How the reply was read, and why it earns what it does.

    `fault` gives None for a right value, and otherwise a sentence on what is wrong with it.
    """
    try:
        finding = fault(value := _answer(kind, reply)) or "It is correct."
    except Refusal as refusal:
        return refusal.cause
    return f"The answer was read as {quoted(kind.write(value))}. {finding}"


def _answer(kind: Kind[A], reply: str) -> A:
    text = boxes.after_reasoning(reply)
    found = boxes.last_boxes(text, kind.box_length)
    if not found and kind.unboxed:
        found = [Box(boxes.last_integer(text))]
    if not found:
        raise Refusal("no_answer", "The reply has no box after its reasoning.")
    last, *beside = found
    if len(last.text) > kind.box_length:
        raise Refusal("too_large")
    value = kind.read(last.text)
    if beside and any(_rivals(kind, box, last, value) for box in beside):
        raise Refusal("hedged", "Boxes side by side give different answers.")
    return value


def _rivals(kind: Kind[A], box: Box, last: Box, value: A) -> bool:
    """Whether a box beside the last one offers another answer."""
    other, reason = _read(kind, box.text)
    if reason == "unfinished":
        # It is a step on the way if the two make a true chain.
        other, reason = _read(kind, f"{box.text} = {last.text}")
    elif reason in ("malformed", "no_answer"):
        return box.alternative
    return bool(other != value)


def check(kind: str, expected: str, reply: str) -> Verdict:
    r"""Grade a reply against an answer of your own, given in LaTeX.

    >>> check("polynomial", "x^2 - 1", r"It is $\boxed{(z - 1)(z + 1)}$.")
    Verdict(reward=1.0, reason='correct')
    """
    reader, answer = _expected(kind, expected)
    return judge(reader, lambda value: bool(value == answer), reply)


def _read(kind: Kind[Any], text: str) -> tuple[Any, Reason | None]:
    """The value in a box, or else the reason why there is none."""
    if len(text) > kind.box_length:
        return None, "too_large"
    try:
        return kind.read(text), None
    except Refusal as refusal:
        return None, refusal.reason


@lru_cache(maxsize=1024)
def _expected(name: str, expected: str) -> tuple[Kind[Any], Any]:
    if name not in _KINDS:
        raise ValueError(f"unknown kind {name!r}; the kinds are {', '.join(_KINDS)}")
    kind = _KINDS[name]
    answer, reason = _read(kind, expected)
    if reason:
        raise ValueError(f"expected={expected[:200]!r} cannot be read as {name}: {reason}")
    if isinstance(kind, ListKind) and "=" in expected:
        names = kind.names_in(expected)
        if len(set(names)) == len(answer) > 1:
            kind = kind.named(*names)
            return kind, kind.read(expected)
    return kind, answer
