"""Where in a reply the reasoning ends, and where its boxes stand."""

import re
from dataclasses import dataclass

from . import limits
from .verdict import Refusal

# The marks that open and close reasoning.
_REASONING = {
    "<think>": "</think>",
    "<thinking>": "</thinking>",
    "<thought>": "</thought>",
    "<reasoning>": "</reasoning>",
    "<|begin_of_thought|>": "<|end_of_thought|>",
    "<seed:think>": "</seed:think>",
    "<mm:think>": "</mm:think>",
    "[THINK]": "[/THINK]",
    "◁think▷": "◁/think▷",
    "<|START_THINKING|>": "<|END_THINKING|>",
    "<|channel|>analysis": "<|channel|>final",
    "<|channel|> analysis": "<|channel|> final",
    "<|channel>thought": "<channel|>",
}
_MARK = re.compile("|".join(map(re.escape, [*_REASONING, *_REASONING.values()])))
# What is left of gpt-oss's channels when its special tokens are dropped, or become spaces.
_BARE_MARK = re.compile(r"assistant(?:(analysis)|final| +final +(?![ a-z]))")
# In an ordinary reply the word would go on as "analysis of", "analysis:" or "analysis-based".
_BARE_OPENING = re.compile(r"\s*+(?:assistant +)?analysis(?:[^\s:,.;-]|-(?![a-z])| +[A-Z][a-z])")


def _balanced(depth: int) -> str:
    """A pattern for text whose braces match. Its atomic groups never backtrack."""
    inner = rf"|\{{{_balanced(depth - 1)}\}}" if depth else ""
    return rf"(?>[^{{}}\\]*(?:(?:\\.{inner})[^{{}}\\]*)*)"


_COMMAND = r"\\(?:boxed|fbox|framebox)(?![A-Za-z])"
_BLANK = r"(?:[\s~]|\\[ ,;:!]|\\q?quad|\\(?:phantom|hspace)\{\w*\}|(?:\\\w+)?\{\s*\}){0,40}+"
# With no braces, a box holds the formula that follows. In "as \boxed asks" there is none.
_YES_OR_NO = r"(?i:yes|no|true|false)\b"
_FORMULA_BEGINS = rf"\s*[0-9]| *(?:[-−+(\[](?! ?[A-Za-z]{{2}})|\\[A-Za-z{{]|[b-z]\b|{_YES_OR_NO})"
_FORMULA = (
    rf"(?:{_YES_OR_NO}|\{{{_balanced(3)}\}}|\((?![A-Za-z]{{2}})[^()$\n]*\)|[A-Za-z]\b|\.[0-9]"
    rf"|(?!{_COMMAND})\\(?:[A-Za-z]+|[^()\[\]])|[^A-Za-z\\(){{}}$.*\n])*+"
)
_OPENING = rf"{_COMMAND}(?=\s*\{{(?!{_BLANK}\}})|{_FORMULA_BEGINS})"
_LAST_OPENING = re.compile(rf".*({_OPENING})", re.DOTALL)
_BOX = re.compile(
    rf"{_OPENING}\s*+(?:\{{({_balanced(limits.NESTING)})\}}|(?!\{{)({_FORMULA}))"
    r"(\^(?:T|\\top|\{(?:T|\\top)\}))?",
    re.DOTALL,
)
# How much of the text on either side can bear on a box.
_REACH = 400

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


@dataclass(slots=True)
class Box:
    """What a box holds, and the text on either side of it, in which □ is the next box."""

    text: str
    before: str = ""
    after: str = ""


def after_reasoning(reply: str) -> str:
    parts = _BARE_MARK.split(reply)
    text, opened = parts[-1], parts[-2] if len(parts) > 1 else _BARE_OPENING.match(reply)
    # Looking for one character is far quicker than looking for a pattern.
    marked = "<" in text or "K" in text or "◁" in text
    mark = ["", *_MARK.findall(text)][-1] if marked else ""
    if mark in _REASONING or (opened and not mark):
        raise Refusal("no_answer", "The reasoning is never closed.")
    text = text.rpartition(mark)[2] if mark else text
    return text.replace("<|begin_of_box|>", "").replace("<|end_of_box|>", "") if marked else text


def last_boxes(text: str, length: int) -> list[Box]:
    """The last box that is not empty, after those that begin within a box's length of it."""
    opening = _LAST_OPENING.match(text)
    if not opening:
        if re.search(rf"{_COMMAND}\s*\{{", text):
            raise Refusal("no_answer", "The box is empty.")
        return []
    at = opening.start(1)
    stop = opening.end() + length + 2
    found = list(_BOX.finditer(text, max(at - length, 0), stop))
    if not found or found[-1].end() <= at:
        if text.count("{", at) <= text.count("}", at) or len(text) > stop:
            raise Refusal("too_large", "The last box is too long, or too deeply nested.")
        raise Refusal("malformed", "The last box is never closed.")
    boxes: list[Box] = []
    end = 0
    for box in found:
        before, end = text[end : box.start()], box.end()
        if boxes:
            boxes[-1].after = before + "□"
        before = "□" + before if boxes else before[-_REACH:]
        boxes.append(Box("".join(box.groups("")), before, text[end : end + _REACH]))
    return boxes


def last_integer(text: str) -> str:
    """The last integer of a reply with no box, unless it is the tail of some other number."""
    digit = _LAST_DIGIT.match(text)
    if not digit:
        raise Refusal("no_answer", "The reply has no box and no integer after its reasoning.")
    tail = text[max(digit.end() - 4 * limits.DIGITS, 0) : digit.end()]
    *_, number = _INTEGER.finditer(tail)
    before = tail[max(number.start() - 8, 0) : number.start()]
    if _PART_OF_A_NUMBER.search(before):
        raise Refusal("malformed", "The reply has no box, and its last number is no integer.")
    return "-" + number[0] if _MINUS.search(before) else number[0]
