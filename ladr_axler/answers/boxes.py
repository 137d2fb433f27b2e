"""Where in a reply the answer stands."""

import re

from . import limits
from .verdict import Refusal
from .vocabulary import ALTERNATIVES, CONCLUSIONS, JOINERS


def _balanced(depth: int) -> str:
    """A pattern for text whose braces match. Its atomic groups never backtrack."""
    inner = rf"|\{{{_balanced(depth - 1)}\}}" if depth else ""
    return rf"(?>[^{{}}\\]*(?:(?:\\.{inner})[^{{}}\\]*)*)"


_COMMAND = r"\\(?:boxed|fbox|framebox)\s*"
_LAST_OPENING = re.compile(rf".*({_COMMAND}[{{0-9])", re.DOTALL)
_BOX = re.compile(rf"{_COMMAND}(?:\{{({_balanced(limits.NESTING)})\}}|([0-9][0-9,./]*))", re.DOTALL)
_WORD = re.compile(r"\\(?:begin|end)\{\w+\*?\}|\\[A-Za-z]+|[A-Za-z]{2,}|[⇒⟹→∴]")
_SENTENCE_BREAK = re.compile(r"[.!?](?=[\s$*\\])")
_NUMBER = re.compile(r"[0-9]+(?:(?:,|\{,\}|,\\!|\\,|[\u2009\u202f])[0-9]{3}(?![0-9]))*")
_LAST_DIGIT = re.compile(r".*[0-9]", re.DOTALL)
_SIGN = re.compile(r"[-−–][ $*]?(?<![\n][-−–] )\Z")
_PART_OF_A_NUMBER = re.compile(
    r"(?:[0-9][,/eE][-+]?|(?<![A-Za-z.])\.|\^[{(]?-?|\}\{|(?:±|\\pm) ?)\Z"
)


def after_thinking(reply: str) -> str:
    text = reply.rpartition("</think>")[2]
    if "<think>" in text:
        raise Refusal("no_answer")
    return text


def last_boxes(text: str) -> list[str]:
    """The contents of the last box, then of those set side by side with it. Empty if no box."""
    opening = _LAST_OPENING.match(text)
    if not opening:
        return []
    # A box that holds the last opening, or stands beside it, begins at most one box's length away.
    at = opening.start(1)
    start, stop = max(at - limits.BOX_LENGTH, 0), opening.end() + limits.BOX_LENGTH + 1
    earlier = list(_BOX.finditer(text, start, stop))
    if not earlier or (box := earlier.pop()).end() <= at:
        closed = text.count("{", at) <= text.count("}", at)
        raise Refusal("too_large" if closed or len(text) > stop else "malformed")
    contents = [box[1] or box[2] or ""]
    while earlier and (before := earlier.pop()) and _joins(text[before.end() : box.start()]):
        box = before
        if (content := box[1] or box[2]) and content not in contents:
            contents.append(content)
            if len(contents) > limits.RIVALS + 1:
                raise Refusal("hedged")
    return contents


def _joins(gap: str) -> bool:
    """Whether this text offers the boxes around it as alternatives, or merely separates them."""
    words = _WORD.findall(gap.lower())
    if not CONCLUSIONS.isdisjoint(words):
        return False
    prose = [word for word in words if word[0] != "\\"]
    if JOINERS.issuperset(prose):
        return True
    *finished, sentence = _SENTENCE_BREAK.split(gap.lower())
    last = [word for word in _WORD.findall(sentence) if word[0] != "\\"]
    if finished:
        return len(last) <= 12 and not (ALTERNATIVES - {"if"}).isdisjoint(last[:3])
    return len(last) <= 20 and not ALTERNATIVES.isdisjoint(last)


def last_integer(text: str) -> str:
    """The last integer of a reply with no box, unless it is the tail of some other number."""
    digit = _LAST_DIGIT.match(text)
    if not digit:
        raise Refusal("no_answer")
    tail = text[max(digit.end() - 4 * limits.DIGITS, 0) : digit.end()]
    *_, number = _NUMBER.finditer(tail)
    before = tail[max(number.start() - 8, 0) : number.start()]
    if _PART_OF_A_NUMBER.search(before):
        raise Refusal("malformed")
    return "-" + number[0] if _SIGN.search(before) else number[0]
