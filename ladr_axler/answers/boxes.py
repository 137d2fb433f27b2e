"""Where in a reply the answer stands."""

import re
from typing import NamedTuple

from . import limits
from .verdict import Refusal
from .vocabulary import ALTERNATIVES, CONCLUSIONS, JOINERS


def _balanced(depth: int) -> str:
    """A pattern for text whose braces match. Its atomic groups never backtrack."""
    inner = rf"|\{{{_balanced(depth - 1)}\}}" if depth else ""
    return rf"(?>[^{{}}\\]*(?:(?:\\.{inner})[^{{}}\\]*)*)"


# The marks that open and close reasoning.
_REASONING = {
    "<think>": "</think>",
    "[THINK]": "[/THINK]",
    "<seed:think>": "</seed:think>",
    "<mm:think>": "</mm:think>",
    "◁think▷": "◁/think▷",
    "<|channel|>analysis": "<|channel|>final",
    "<|channel>thought": "<channel|>",
}

_COMMAND = r"\\(?:boxed|fbox|framebox)\s*"
_LAST_OPENING = re.compile(rf".*({_COMMAND}[{{0-9])", re.DOTALL)
_BOX = re.compile(rf"{_COMMAND}(?:\{{({_balanced(limits.NESTING)})\}}|([0-9][0-9,./]*))", re.DOTALL)
_WORD = re.compile(r"\\(?:begin|end)\{\w+\*?\}|\\[A-Za-z]+|[A-Za-z]{2,}|[⇒⟹→∴]")
_SENTENCE_BREAK = re.compile(r"[.!?](?=[\s$*\\])|\n[#* ]{0,8}(?=[A-Z])")

_LAST_DIGIT = re.compile(r".*[0-9]", re.DOTALL)
_INTEGER = re.compile(
    r"[0-9]{1,3}(?:(?:,|\{,\}|,\\!|\\,|[\u00a0\u2009\u202f])[0-9]{3})+(?![0-9])"
    r"|[0-9]{1,3}(?: [0-9]{3})+(?![0-9,{])|[0-9]+"
)
# A dash with a space after it is a sign only where a number is due; elsewhere it is a bullet.
_MINUS = re.compile(r"(?:[-−–](?:\\,|[$*{]*)|(?:[=$(]|is) ?[-−] )\Z")
_PART_OF_A_NUMBER = re.compile(
    r"(?:[0-9][/eE][-+]?|(?<![A-Za-z.])\.|\^[{(]?-?|[0-9]\}\{|(?:±|\\pm) ?)\Z"
)


class Box(NamedTuple):
    """An `alternative` is joined to the next box by a word such as "or"."""

    text: str
    alternative: bool = False


def closes_reasoning(text: str) -> bool:
    """Whether the text holds any model's mark for the end of its reasoning."""
    return any(mark in text for mark in _REASONING.values())


def after_reasoning(reply: str) -> str:
    text = reply
    for closing in _REASONING.values():
        if closing in text:
            text = text.rpartition(closing)[2]
    if any(opening in text for opening in _REASONING):
        raise Refusal("no_answer", "The reasoning is never closed.")
    return text


def last_boxes(text: str, length: int) -> list[Box]:
    """The last box, then those set side by side with it. Empty if there is no box."""
    opening = _LAST_OPENING.match(text)
    if not opening:
        return []
    # A box that holds the last opening, or stands beside it, begins at most one box's length away.
    at = opening.start(1)
    start, stop = max(at - length, 0), opening.end() + length + 1
    earlier = list(_BOX.finditer(text, start, stop))
    if not earlier or (box := earlier.pop()).end() <= at:
        closed = text.count("{", at) <= text.count("}", at)
        raise Refusal("too_large" if closed or len(text) > stop else "malformed")
    boxes = [Box(box[1] or box[2] or "")]
    for before in reversed(earlier):
        alternative = _side_by_side(text[before.end() : box.start()])
        if alternative is None:
            break
        box, content = before, before[1] or before[2]
        if content and all(content != other.text for other in boxes):
            boxes.append(Box(content, alternative))
            if len(boxes) > limits.RIVALS + 1:
                raise Refusal("hedged")
    return boxes


def _side_by_side(gap: str) -> bool | None:
    """Whether the text between two boxes makes them alternatives (True) or only parts them (False).

    None if it is an argument, which leads from the one to the other.
    """
    words = _WORD.findall(gap.lower())
    prose = [word for word in words if word[0] != "\\"]
    if len(prose) > 30 or not CONCLUSIONS.isdisjoint(words):
        return None
    if JOINERS.issuperset(prose):
        return False
    *finished, sentence = _SENTENCE_BREAK.split(gap)
    last = [word for word in _WORD.findall(sentence.lower()) if word[0] != "\\"] or prose
    # "If" offers a choice right after a box, but a new sentence may open with it for any reason.
    conditional = last[:2] in (["if", "not"], ["if", "instead"]) or (
        last[0] == "if" and not finished
    )
    near_a_box = last[:3] if finished else last[:3] + last[-5:]
    return conditional or not ALTERNATIVES.isdisjoint(near_a_box) or None


def last_integer(text: str) -> str:
    """The last integer of a reply with no box, unless it is the tail of some other number."""
    digit = _LAST_DIGIT.match(text)
    if not digit:
        raise Refusal("no_answer")
    tail = text[max(digit.end() - 4 * limits.DIGITS, 0) : digit.end()]
    *_, number = _INTEGER.finditer(tail)
    before = tail[max(number.start() - 8, 0) : number.start()]
    if _PART_OF_A_NUMBER.search(before):
        raise Refusal("malformed")
    return "-" + number[0] if _MINUS.search(before) else number[0]
