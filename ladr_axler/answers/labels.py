"""What labels say about the order of a list, and about how often a value occurs."""

import re
from collections.abc import Sequence
from functools import lru_cache

from .tokens import tokenize
from .values import Annotated, Item, Label, Listing, Value, bare
from .verdict import Refusal

_NAMES = re.compile(r"(?:[^,{(]|\{[^{}]*\}|\([^()]*\)|[{(])+")
_ARGUMENT = re.compile(r"(?<=.)\([^\W\d]\)\Z")
_INDEXED = re.compile(
    r"([^\W\d_]+'?)(?:\^\w)?(?:_|\^\()?([0-9]{1,3}(?:,[0-9…]{1,3})*)\)?(?:\^\w|\(.\))?"
)
_TRANSPOSED = re.compile(r"(.+)\^[Tt⊤*]")


@lru_cache(maxsize=1024)
def names(label: Label) -> tuple[str, ...]:
    """The names that a label lists, without fonts, braces or the argument of a polynomial.

    >>> names(tuple("(u_{1}(x),v)"))
    ('u_1', 'v')
    """
    if len(label) > 100:
        return ()
    text = "".join("," if token == "gap" else token for token in label).replace("\\", "")
    if text[0] + text[-1] in ("()", "[]", "{}"):
        text = text[1:-1]
    return tuple(_ARGUMENT.sub("", re.sub("[{}]", "", name)) for name in _NAMES.findall(text))


def declared(latex: str) -> str:
    """The name that a reply must use for the part which a prompt calls this."""
    return ",".join(names(tuple(map(str, tokenize(latex, grouped=False)[1][:-1]))))


def repeats(labels: list[Label]) -> int:
    """How many values these labels name: 3 for λ₁ = λ₂ = λ₃, λ₁ = ⋯ = λ₃ and λ_{1,2,3}."""
    listed = [name for label in labels for name in names(label)]
    indices = {k for name in listed if (m := _INDEXED.fullmatch(name)) for k in m[2].split(",")}
    numbers = {int(k) for k in indices if k.isdigit()}
    if numbers and "…" in (*indices, *listed):
        return max(numbers) - min(numbers) + 1
    return max(len(numbers), 1)


def parts(value: Value) -> list[tuple[list[str], Value]]:
    """The members of a list, each with its names. "a, b = 1, 2" gives one name to each."""
    outer: list[Label] = []
    while isinstance(value, Listing) and len(value.items) == 1:
        inner = bare(value.items[0])
        if not isinstance(inner, Listing):
            break
        outer += _labels(value.items[0])
        value = inner
    items = value.items if isinstance(value, Listing) else [value]
    found = [([n for label in _labels(item) for n in names(label)], bare(item)) for item in items]
    for label in outer + _labels(items[0]):
        if len(names(label)) == len(items) > 1 and not any(own for own, _ in found[1:]):
            return [([name], part) for name, (_, part) in zip(names(label), found)]
    return found


def _labels(item: Item) -> list[Label]:
    return item.labels if isinstance(item, Annotated) else []


def in_order(found: list[tuple[list[str], Value]]) -> list[Value]:
    """By index if the parts are one letter with indices, and otherwise as written."""
    indexed = [
        next(((m[1], m[2]) for name in own[::-1] if (m := _INDEXED.fullmatch(name))), None)
        for own, _ in found
    ]
    keys = [
        int(key[1])
        for key in indexed
        if key and indexed[0] and key[0] == indexed[0][0] and key[1].isdigit()
    ]
    if len(keys) < len(found):
        return [part for _, part in found]
    if len(set(keys)) < len(keys):
        raise Refusal("hedged")
    return [found[k][1] for k in sorted(range(len(keys)), key=keys.__getitem__)]


def by_name(
    found: list[tuple[list[str], Value]], wanted: Sequence[str]
) -> list[tuple[Value, bool]]:
    """The parts in the declared order, each with whether it was given as its transpose."""
    bound: dict[str, tuple[Value, bool]] = {}
    others = []
    for own, part in found:
        matches = dict(filter(None, (_match(name, wanted) for name in own)))
        if not matches:
            others.append((own, part))
        for name, transposed in matches.items():
            if name in bound:
                raise Refusal("hedged")
            bound[name] = part, transposed
    if len(bound) + len(others) != len(wanted):
        raise Refusal("malformed")
    rest = iter(in_order(others))
    return [bound.get(name) or (next(rest), False) for name in wanted]


def _match(name: str, wanted: Sequence[str]) -> tuple[str, bool] | None:
    """The declared part that a label names: `u1` is u_1, `remainder` is r, and V^T transposes V."""
    plain = {declared.replace("_", ""): declared for declared in wanted}
    name = name.replace("_", "")
    if name in plain:
        return plain[name], False
    if (transposed := _TRANSPOSED.fullmatch(name)) and transposed[1] in plain:
        return plain[transposed[1]], True
    if name.partition("^")[0] in plain:
        raise Refusal("unfinished")
    for guess in (
        name.swapcase(),
        name[:1]
        if name in ("quotient", "remainder")
        else name[-1:]
        if len(name) > 4 and name.isalpha() and name[-1].isupper()
        else "",
    ):
        if guess in plain:
            return plain[guess], False
    return None
