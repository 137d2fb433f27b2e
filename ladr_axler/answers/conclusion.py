"""The one value that a reply concludes with, in its last box or in several side by side."""

from functools import lru_cache
from itertools import pairwise
from typing import Any, TypeVar

from . import boxes, limits
from .boxes import Box
from .kinds import Kind
from .surroundings import Gap, as_part, gap_before, rivals
from .verdict import Refusal, quoted

A = TypeVar("A")


def answer_in(reply: str, kind: Kind[A]) -> A:
    text = boxes.after_reasoning(reply)
    found = boxes.last_boxes(text, kind.box_length)
    if not found and not kind.unboxed:
        raise Refusal("no_answer", "The reply has no box after its reasoning.")
    listed = kind.parts is not None
    # The boxes of the conclusion, in the runs between which the reply offers a choice.
    runs = [[(found.pop() if found else Box(boxes.last_integer(text)), Gap.SPACE)]]
    while found and (gap := gap_before(runs[-1][-1][0], listed)) is not Gap.ARGUMENT:
        if gap in (Gap.CHOICE, Gap.EQUALITY):
            runs.append([])
        runs[-1].append((found.pop(), gap))
    (last, _), *others = [offer for run in runs for offer in _offers(kind, run[::-1])]
    value = reading(kind, last)
    if isinstance(value, Refusal):
        raise Refusal(value.reason, f"{value.cause} The box holds {quoted(last)}.")
    for count, (other, offered) in enumerate(dict.fromkeys(o for o in others if o[0] != last)):
        if count >= limits.RIVALS or _differs(kind, other, offered, last, value):
            raise Refusal("hedged", f"The reply offers {quoted(other)} beside {quoted(last)}.")
    return value


def _offers(kind: Kind[Any], run: list[tuple[Box, Gap]]) -> list[tuple[str, bool]]:
    """Each answer in these boxes or beside them, last first, and whether it is put as a choice."""
    read, gaps = [box for box, _ in run], [gap for _, gap in run]
    texts = [box.text for box in reversed(read)]
    parts = _as_list(kind, read, gaps) if kind.parts and len(run) <= limits.BOXES else []
    if parts:
        texts = [", ".join(part.text for part in parts)]
    offers = [(text, gaps[-1] is Gap.CHOICE) for text in texts]
    if gaps[-1] is not Gap.SPACE:
        return offers
    beside = [rival for box in parts or read[-1:] for rival in rivals(box, bool(kind.parts))]
    return offers + [(rival, False) for rival in beside]


def _as_list(kind: Kind[Any], run: list[Box], gaps: list[Gap]) -> list[Box]:
    """The parts of the list that these boxes make together, if they make one."""
    assert kind.parts
    if len(run) == 1 and ("," in run[0].text or not run[0].after.strip(" \n$.")):
        return []
    names, parts = zip(*map(as_part, run))
    values = [reading(kind.parts(), box.text) for box in run]
    lengths = [0 if isinstance(value, Refusal) else len(value) for value in values]
    earlier = ", ".join(part.text for part in parts[:-1])
    if lengths[-1] > 1 and (not earlier or reading(kind, earlier) == reading(kind, run[-1].text)):
        return run[-1:]
    named = [bool(a and b) and a != b for a, b in pairwise(names)]
    joined = all(gap is Gap.COMMA or apart for gap, apart in zip(gaps, named))
    # With nothing to join them, boxes of one value only repeat it.
    distinct = set(lengths) == {1} and values.count(values[0]) < len(values)
    return list(parts) if joined or distinct else []


def _differs(kind: Kind[A], other: str, offered: bool, last: str, value: A) -> bool:
    """Whether the text beside the last box is another answer."""
    rival = reading(kind, other)
    if isinstance(rival, Refusal) and rival.reason == "unfinished":
        # It is a step on the way if the two make a true chain.
        rival = reading(kind, f"{other} = {last}")
    elif isinstance(rival, Refusal) and rival.reason in ("malformed", "no_answer"):
        return offered
    return bool(rival != value)


def reading(kind: Kind[A], text: str) -> A | Refusal:
    """The value in a box, or else why there is none."""
    return (_remembered if len(text) <= limits.CACHED else _read)(kind, text)


def _read(kind: Kind[A], text: str) -> A | Refusal:
    if len(text) > kind.box_length:
        return Refusal("too_large", f"A box may hold {kind.box_length:,} characters.")
    try:
        return kind.read(text)
    except Refusal as refusal:
        # A fresh one holds on to no frames.
        return Refusal(refusal.reason, refusal.cause)


# The replies of a group often agree.
_remembered = lru_cache(maxsize=512)(_read)
