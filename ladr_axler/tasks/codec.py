"""The `problem` string: one JSON object with a format version, a topic, data and a checksum."""

import json
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeVar
from zlib import crc32

from ..exact import I, Matrix, Polynomial, Vector, is_real
from ..givens.given import Given, numerators
from ..topics.base import Topic
from .catalogue import topic_named

FORMAT = 1

G = TypeVar("G", bound=Given)


class ProblemError(ValueError):
    """The `problem` is damaged, or comes from a newer release."""


def encode(problem: Topic[Any]) -> str:
    data = _canonical(_stored(problem))
    checksum = _checksum(problem.name, data)
    return f'{{"format":{FORMAT},"topic":"{problem.name}","data":{data},"checksum":"{checksum}"}}'


def decode(text: str, integer: Callable[[str], int] | None = None) -> Topic[Any]:
    """The problem that `encode` wrote, with each of its integers made by `integer`, if given."""
    try:
        record = json.loads(text, parse_int=integer)
        version, name = record["format"], record.get("topic")
        if version > FORMAT:
            raise ProblemError(
                f"the problem is in format {version}, and this release reads up to format "
                f"{FORMAT}: upgrade ladr-axler"
            )
        # A changed digit leaves a well-formed problem, and would turn right answers wrong.
        if version != FORMAT or record["checksum"] != _checksum(name, _canonical(record["data"])):
            raise ProblemError("the problem is damaged: its checksum or format does not match")
        return _built(topic_named(name), record["data"])
    except ProblemError:
        raise
    except (ValueError, TypeError, LookupError, ZeroDivisionError, RecursionError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise ProblemError(f"the problem is damaged, or from a newer release: {cause}") from error


_EXACT: dict[str, Callable[[Any, int], Any]] = {
    "Fraction": Fraction,
    "Vector": Vector.over,
    "Matrix": Matrix.over,
    "Polynomial": Polynomial.over,
}
_TAGS = dict(zip((Fraction, Vector, Matrix, Polynomial), _EXACT))


def _tagged(value: Given | Fraction | Vector | Matrix | Polynomial) -> dict[str, Any]:
    if isinstance(value, Given):
        if not value.tag:
            raise TypeError(f"{type(value).__name__} has no tag to be stored by")
        return {value.tag: _stored(value)}
    if not is_real(value):
        # Under a tag of its own, which a release that knows only real numbers refuses.
        return {"Complex": (value.real, value.imag)}
    return {_TAGS[type(value)]: (numerators(value), value.denominator)}


_canonical = json.JSONEncoder(
    default=_tagged, sort_keys=True, separators=(",", ":"), check_circular=False
).encode


def _checksum(name: str, data: str) -> str:
    return f"{crc32(f'{name}:{data}'.encode()):08x}"


def _restore(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_restore, value))
    if isinstance(value, dict):
        ((tag, content),) = value.items()
        if tag in _EXACT:
            return _EXACT[tag](*content)
        if tag == "Complex":
            real, imag = _restore(content)
            return real + imag * I
        return _built(Given.tagged[tag], content)
    return value


def _stored(given: Given) -> dict[str, Any]:
    fields = given.shown()
    for name, stored in given.stored_as:
        fields[stored] = fields.pop(name)
    return fields


def _built(cls: type[G], stored: dict[str, Any]) -> G:
    names = {stored: name for name, stored in cls.stored_as}
    return cls(**{names.get(key, key): _restore(stored[key]) for key in stored})
