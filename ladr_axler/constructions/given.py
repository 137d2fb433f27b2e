"""The objects that a prompt gives: spaces, maps, inner products and the like."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from ..exact import Matrix, Polynomial, Scalar, Vector

Datum = Scalar | Vector | Matrix | Polynomial


@dataclass(frozen=True)
class Given:
    """A frozen dataclass whose fields are what a prompt shows, and nothing that it does not.

    A field holds a number, string, bool, None, vector, matrix, polynomial, another `Given`, or a
    tuple of these. Stored problems name the class and its fields, so those names never change.
    """

    classes: ClassVar[dict[str, type["Given"]]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if Given.classes.setdefault(cls.__name__, cls) is not cls:
            raise TypeError(f"a stored problem could not tell two classes named {cls.__name__}")

    def shown(self) -> dict[str, Any]:
        names: tuple[str, ...] = self.__match_args__
        return {name: getattr(self, name) for name in names}

    def data(self) -> Iterable[Datum]:
        """The mathematical content, apart from wording and presentation."""
        return _numeric(self.shown().values())


def _numeric(values: Iterable[Any]) -> Iterator[Datum]:
    for value in values:
        if isinstance(value, Given):
            yield from value.data()
        elif isinstance(value, tuple):
            yield from _numeric(value)
        elif not isinstance(value, str | bool | None):
            yield value
