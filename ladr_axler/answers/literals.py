"""A shortcut to the value of a box that is written just as the prompt asks, as many are."""

import re
from fractions import Fraction

from ..exact import Polynomial, Scalar
from .values import Value, array, in_bounds

# The bounds keep a literal within the limits on digits, degree and length.
_SIZE = r"(?:[0-9]{1,99}|\\frac\{[0-9]{1,99}\}\{[1-9][0-9]{0,98}\})"
_NUMBER = re.compile(rf"-?{_SIZE}")
_ROW = rf"-?{_SIZE}(?:, -?{_SIZE})++"
_TUPLE = rf"(?:\({_ROW}\)|\\left\({_ROW}\\right\))"
_TUPLES = re.compile(rf"{_ROW}|{_TUPLE}(?:, {_TUPLE}){{0,99}}+")
_MATRIX = re.compile(
    rf"\\begin\{{pmatrix\}}\s*-?{_SIZE}(?:\s*(?:&|\\\\)\s*-?{_SIZE})*+\s*\\end\{{pmatrix\}}"
)
_TERM = rf"(?:{_SIZE}?[xz](?:\^[0-9])?|{_SIZE})"
_SUM = re.compile(rf"-?{_TERM}(?: [-+] {_TERM})++")
_PARTS = re.compile(
    r"(-?) ?(?=\\f|[0-9xz])(?:\\frac\{)?([0-9]*)(?:\}\{([0-9]+)\})?([xz]?)\^?([0-9]?)"
)


def literal(text: str, polynomial: bool) -> Value | None:
    if polynomial:
        return _expanded(text) if _SUM.fullmatch(text) else None
    if _NUMBER.fullmatch(text):
        return Value(_numbers(text)[0] if "{" in text else int(text))
    if _MATRIX.fullmatch(text):
        return array([*map(_numbers, text[15:-13].split("\\\\"))], "array")
    if not _TUPLES.fullmatch(text):
        return None
    tuples = [array([_numbers(row)], "tuple") for row in text.split("), ")]
    return Value(tuple(tuples), "list") if tuples[1:] else tuples[0]


def _numbers(text: str) -> list[Scalar]:
    return [
        Fraction(int(sign + p), int(q)) if q else int(sign + (p or "1"))
        for sign, p, q, _, _ in _PARTS.findall(text)
    ]


def _expanded(text: str) -> Value | None:
    powers = [int(k or len(letter)) for *_, letter, k in _PARTS.findall(text)]
    c = dict(zip(powers, _numbers(text)))
    if len(c) < len(powers) or ("x" in text and "z" in text):
        return None
    coefficients = in_bounds([c.get(k, 0) for k in range(max(c) + 1)])
    return Value(Polynomial.from_coordinates(coefficients), "polynomial")
