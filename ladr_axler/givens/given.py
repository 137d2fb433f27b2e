"""The objects that a prompt gives, and what of them is stored."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import Any, ClassVar, dataclass_transform

from ..exact import Matrix, Polynomial, Scalar, Vector

Array = Vector | Matrix | Polynomial
Datum = Scalar | Array
_WORDING = str | bool | None


@dataclass_transform(frozen_default=True)
class Given:
    """Each subclass is a frozen dataclass whose fields are what a prompt shows, and no more.

    A field holds a number, string, bool, None, vector, matrix, polynomial, another `Given`, or a
    tuple of these. A stored problem names the `tag` and the fields.
    """

    __match_args__: ClassVar[tuple[str, ...]]
    tagged: ClassVar[dict[str, type["Given"]]] = {}
    tag: ClassVar[str | None]
    stored_as: ClassVar[tuple[tuple[str, str], ...]] = ()
    """Each field that has been renamed, with the name under which it is stored."""
    split_by: ClassVar[tuple[str, ...]]
    """The attributes whose numbers decide the split. Once released, these never change."""

    def __init_subclass__(cls, tag: str | None = None) -> None:
        super().__init_subclass__()
        dataclass(frozen=True)(cls)
        cls.tag = tag
        if tag and Given.tagged.setdefault(tag, cls) is not cls:
            raise TypeError(f"a stored problem could not tell two classes tagged {tag}")

    def shown(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__match_args__}

    def data(self) -> Iterable[Datum]:
        """The mathematical content, apart from wording and presentation."""
        return _numeric([getattr(self, name) for name in self.split_by])

    @cached_property
    def fingerprint(self) -> bytes:
        """A hash of the `data`. It is frozen: a change would put train problems in eval."""
        text = ";".join(sorted([f"{numerators(x)}/{x.denominator}" for x in self.data()]))
        return blake2b(text.encode(), digest_size=8).digest()

    def worded(self, *wordings: str) -> str:
        """One of several ways to say the same thing, and always the same one for these data."""
        return wordings[int.from_bytes(self.fingerprint[1:]) // len(wordings[0]) % len(wordings)]


def numerators(x: Datum) -> Any:
    return x.numerators if isinstance(x, Array) else x.numerator


def _numeric(values: Iterable[Any]) -> list[Datum]:
    data: list[Datum] = []
    for value in values:
        if isinstance(value, Given):
            data += value.data()
        elif isinstance(value, tuple):
            data += _numeric(value)
        elif not isinstance(value, _WORDING):
            data.append(value)
    return data
