"""The one value that a reply concludes with, in its last box or in several side by side."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import Any, TypeVar

from . import boxes, limits
from .boxes import Box
from .kinds import Kind
from .surroundings import Gap, as_part, continuation, gap_before, left_out, rivals, stands_alone
from .verdict import Refusal, quoted

A = TypeVar("A")


def answer_in(reply: str, kind: Kind[A]) -> A:
    text = boxes.after_reasoning(reply)
    found = boxes.last_boxes(text, kind.box_length)
    if not found and not kind.unboxed:
        raise Refusal("no_answer", "The reply has no box after its reasoning.")
    found = found or [Box(boxes.last_integer(text))]
    final = found[-1]
    if len(found) == 1 and not kind.read_part and stands_alone(final):
        return _value(kind, final.text)
    last, others = _offers(kind, found)
    value = _value(kind, last)
    if kind.variations and (rest := continuation(final)):
        chain = reading(kind.read_part or kind.read, f"{{{final.text}}} {rest}")
        if isinstance(chain, Refusal) and chain.reason in ("hedged", "too_large"):
            raise Refusal("hedged", f"The box is followed by {quoted(rest)}. {chain.cause}")
    for count, (other, offered) in enumerate(others.items()):
        if count >= limits.RIVALS or _differs(kind, other, offered, last, value):
            raise Refusal("hedged", f"The reply offers {quoted(other)} beside {quoted(last)}.")
    return value


def _value(kind: Kind[A], text: str) -> A:
    limits.within(len(text), kind.box_length, "characters")
    value = reading(kind.read, text)
    if isinstance(value, Refusal):
        raise Refusal(value.reason, f"The box holds {quoted(text)}. {value.cause}")
    return value


def _offers(kind: Kind[Any], found: list[Box]) -> tuple[str, dict[str, bool]]:
    """The last answer, and each other one beside it, with whether that is put as a choice."""
    listed = kind.read_part is not None
    offers: dict[str, bool] = {}
    gap = None
    # Each run of boxes with no choice between them may be one list.
    while found and gap is not Gap.ARGUMENT:
        run, offered = [found.pop()], gap is Gap.CHOICE
        gaps: list[Gap] = []
        while found and (gap := gap_before(run[0], listed)) in (Gap.COMMA, Gap.SPACE):
            run.insert(0, found.pop())
            gaps.insert(0, gap)
        in_parts = listed or (kind.by_entry and len(run) > 1)
        parts = _as_list(kind, run, gaps) if in_parts and len(run) <= limits.BOXES else []
        texts = [", ".join([part.text for part in parts])] if parts else [b.text for b in run[::-1]]
        if not offers:
            texts += [rival for box in parts or run[-1:] for rival in rivals(box, listed)]
            texts += [rest for box in parts or run[-1:] if in_parts for rest in left_out(box)]
        for text in texts:
            offers[text] = offered or offers.get(text, False)
    del offers[last := next(iter(offers))]
    return last, offers


def _as_list(kind: Kind[Any], run: list[Box], gaps: list[Gap]) -> list[Box]:
    """The parts of the list that these boxes make together, if they make one."""
    if len(run) == 1 and not run[0].after.strip(" \n$."):
        return []
    names, parts = zip(*map(as_part, run))
    if len(run) == 1 and "," in run[0].text:
        return list(parts) if parts[0].after != run[0].after else []
    values = [reading(kind.read_part or kind.read, box.text) for box in run]
    lengths = [0 if isinstance(value, Refusal) else len(value) for value in values]
    earlier = ", ".join(part.text for part in parts[:-1])
    if lengths[-1] > 1 and (
        not earlier or reading(kind.read, earlier) == reading(kind.read, run[-1].text)
    ):
        return run[-1:]
    if kind.by_entry and set(lengths) != {1}:
        return []
    # The whole list may be given twice.
    half = len(run) // 2
    if half > 1 and values[:half] == values[half:] and gaps[half - 1] is Gap.SPACE != gaps[-1]:
        return list(parts[half:])
    named = [bool(a and b) and a != b for a, b in pairwise(names)]
    joined = all(gap is Gap.COMMA or apart for gap, apart in zip(gaps, named))
    # With nothing to join them, boxes of one value only repeat it.
    distinct = set(lengths) == {1} and values.count(values[0]) < len(values)
    return list(parts) if joined or distinct else []


def _differs(kind: Kind[A], other: str, offered: bool, last: str, value: A) -> bool:
    """Whether the text beside the last box is another answer."""
    rival = reading(kind.read, other)
    if isinstance(rival, Refusal) and rival.reason == "unfinished":
        # It is a step on the way if the two make a true chain.
        rival = reading(kind.read, f"{other} = {last}")
    elif isinstance(rival, Refusal) and rival.reason in ("malformed", "no_answer"):
        return offered
    return bool(rival != value)


def reading(read: Callable[[str], A], text: str) -> A | Refusal:
    """The value in a box, or else why there is none."""
    return (_remembered if len(text) <= limits.CACHED else _read)(read, text)


def _read(read: Callable[[str], A], text: str) -> A | Refusal:
    try:
        return read(text)
    except Refusal as refusal:
        # A fresh one holds on to no frames.
        return Refusal(refusal.reason, refusal.cause)


# The replies of a group often agree.
_remembered = lru_cache(maxsize=512)(_read)
