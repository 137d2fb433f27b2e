"""Every topic, in the order of the book."""

from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from typing import Any

from .. import topics
from ..givens.given import Given
from ..topics.base import Topic

AnyTopic = type[Topic[Any]]


@dataclass(frozen=True)
class Entry:
    """A topic as the catalogue lists it."""

    name: str
    section: str
    kind: str
    witness: bool
    strict: bool
    summary: str


def catalogue() -> tuple[Entry, ...]:
    """Every topic, in the order of the book."""
    return tuple(
        Entry(T.name, T.section, T.kind.name, T.witness, not T.guessable(), _summary(T))
        for T in all_topics().values()
    )


@cache
def all_topics() -> dict[str, AnyTopic]:
    for module in walk_packages(topics.__path__, f"{topics.__name__}."):
        import_module(module.name)
    found = [T for T in Given.tagged.values() if T.__module__.startswith(topics.__name__)]
    named = [T for T in found if issubclass(T, Topic)]
    return {T.name: T for T in sorted(named, key=lambda T: (T.section, T.name))}


def topic_named(name: str) -> AnyTopic:
    known = all_topics()
    if name not in known:
        (nearest,) = get_close_matches(name[:100].lower(), known, n=1, cutoff=0)
        raise ValueError(f"unknown topic {name[:100]!r}; the nearest is {nearest!r}")
    return known[name]


def _summary(T: AnyTopic) -> str:
    return (T.__doc__ or "").partition("\n")[0]
