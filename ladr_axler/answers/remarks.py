"""What may follow a value without changing it, and what gives it a multiplicity.

A remark is made of known words, because an unknown one might change the value: "3 million".
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .tokens import Token
from .values import ARRAYS, POLYNOMIAL, Value
from .vocabulary import BECAUSE, COUNT_FILLERS, COUNTERS, COUNTS, DOUBTS, REMARKS

_PUNCTUATION = frozenset({"(", ")", "[", "]", "{", "}", ".", ",", "gap"})
_SYMBOLS = frozenset({"letter", "∈", "^", "_", "*", "'"})
_IN_FORMULAS = _SYMBOLS | {"int", "ratio", "decimal", "+", "-", "/", "…", "\\{", "\\}"}


class Remark(NamedTuple):
    """`each` says that the multiplicity is also that of the values before this one."""

    multiplicity: int | None = None
    each: bool = False


def runs_on(types: Sequence[str], values: Sequence[Any], start: int, at: int) -> bool:
    """Whether the remark that began at `start` goes on past the comma or full stop here."""
    if types[at] == ".":
        return values[at - 1] in ("mult", "alg")
    if types[start] != "word":
        return False
    return values[start] in BECAUSE or "basis" in values[start + 1 : min(at - 1, start + 8)]


def read_remark(types: Sequence[str], values: Sequence[Any], about: Value) -> Remark | None:
    tokens = [
        (type_, value)
        for type_, value, following in zip(types, values, (*types[1:], ""))
        if type_ not in _PUNCTUATION and (type_, following) != ("-", "word")
    ]
    if not tokens:
        return None
    if not isinstance(about, POLYNOMIAL) and (count := _multiplicity(tokens)) is not None:
        return Remark(count, any(word in ("each", "both", "all") for _, word in tokens))
    if tokens[0][1] in BECAUSE:
        return None if any(word in DOUBTS or word == "or" for _, word in tokens) else Remark()
    if len(tokens) == 1 and COUNTS.get(tokens[0][1]) == about:
        return Remark()
    return Remark() if _is_gloss(tokens, isinstance(about, ARRAYS)) else None


def _multiplicity(tokens: list[Token]) -> int | None:
    """As in "with multiplicity 2", "(twice)", "(three times)", "(×2)", "^{(2)}" and ": 2"."""
    counts, marked = [], False
    if [value for _, value in tokens[:2]] == ["m", "_"]:
        tokens = [tokens[0], *tokens[3:]]
    for type_, value in tokens:
        if type_ == "int":
            counts.append(value)
        elif type_ == "word" and value.removesuffix("fold") in COUNTS:
            counts.append(COUNTS[value.removesuffix("fold")])
            # "Twice", "double" and "twofold" are counts already, as "two" is not.
            marked |= value.endswith(("ce", "le", "fold"))
        elif type_ in ("*", "^", ":") or (type_ in ("word", "letter") and value in COUNTERS):
            marked = True
        elif type_ != "=" and value not in COUNT_FILLERS:
            return None
    return int(counts[0]) if marked and len(counts) == 1 else None


def _is_gloss(tokens: list[Token], of_vector: bool) -> bool:
    """As in "∈ ℝ³", "in the basis 1, x" and, of a vector, "for λ = 2"."""
    opening = [type_ for type_, _ in tokens[:2]]
    if opening[0] != "word" and "∈" not in opening and not (of_vector and tokens[0][1] == "λ"):
        return False
    allowed, previous = _SYMBOLS, ""
    for k, (type_, value) in enumerate(tokens):
        in_script = previous in ("^", "_", "*", "degree") and type_ == "int"
        if not (value in REMARKS if type_ == "word" else type_ in allowed or in_script):
            return False
        if previous in ("over", "by") and type_ == "letter" and value not in "RCQF":
            return False
        if of_vector and value in ("λ", "eigenvalue", "chain", "block"):
            allowed = _IN_FORMULAS | {"="}
        elif (k and value == "basis") or (value == "in" and tokens[0][1] == "coordinates"):
            allowed = _IN_FORMULAS
        previous = previous if in_script else value
    return True
