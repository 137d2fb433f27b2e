"""What may follow a value without changing it, and what gives it a multiplicity."""

from collections.abc import Sequence
from typing import Any

from .vocabulary import COUNT_FILLERS, COUNTERS, COUNTS, REMARKS

_PUNCTUATION = frozenset({"(", ")", "[", "]", "{", "}", ".", ",", "gap", "-"})


def read_remark(types: Sequence[str], values: Sequence[Any]) -> tuple[int | None, bool] | None:
    """Any multiplicity stated, and whether it is for each value so far. None if no remark."""
    tokens = [token for token in zip(types, values) if token[0] not in _PUNCTUATION]
    if not tokens:
        return None
    count = _multiplicity(tokens)
    if count is not None:
        return count, any(word in ("each", "both", "all") for _, word in tokens)
    return (None, False) if _is_gloss(tokens) else None


def _multiplicity(tokens: list[tuple[str, Any]]) -> int | None:
    """As in "with multiplicity 2", "(twice)", "(three times)", "(×2)", "^{(2)}" and ": 2"."""
    counts, marked = [], False
    for type_, value in tokens:
        if type_ == "int":
            counts.append(value)
        elif type_ in ("word", "letter") and value in COUNTS:
            counts.append(COUNTS[value])
            marked |= value.endswith(("ce", "le"))
        elif type_ in ("*", "^", ":") or (type_ in ("word", "letter") and value in COUNTERS):
            marked = True
        elif type_ != "=" and value not in COUNT_FILLERS:
            return None
    return int(counts[0]) if marked and len(counts) == 1 else None


def _is_gloss(tokens: list[tuple[str, Any]]) -> bool:
    """As in "(in the standard basis)" and "∈ ℝ³": known words, symbols, and numbers in scripts."""
    if tokens[0][0] not in ("word", "∈"):
        return False
    previous = ""
    for type_, value in tokens:
        if type_ == "int":
            harmless = previous in ("^", "_", "*", "int")
        else:
            harmless = value in REMARKS if type_ == "word" else type_ in _SYMBOLS
        if not harmless:
            return False
        previous = type_
    return True


_SYMBOLS = frozenset({"letter", "∈", "^", "_", "*", "'"})
