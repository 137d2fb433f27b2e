"""What a label is, and what it says about the order of a list or how often a value occurs."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from .tokens import NUMERALS, Tokens, tokenize
from .values import Value, single
from .verdict import Refusal
from .vocabulary import SPECTRAL, TRANSPOSES, USUAL_VARIABLES, words

_NAMING = frozenset({"letter", "word", "‖", "|", "sqrt", "…", "⟨", "<", "other", "binom", "brace"})
_OF_NUMBERS = words(
    "i π e ∞ infty sqrt binom | ° ln log exp sin cos tan arcsin arccos arctan sinh cosh arg mod "
    "bmod re im overline max min gcd lcm"
)
# A longer label is a formula or a sentence, and names no part.
_LONGEST = 200
_NAMES = re.compile(r"(?:[^,{(]|\{[^{}]*\}|\([^()]*\)|[{(])+")
# What may surround a name: "the matrix Q", M(Q), q(x).
_DRESSED = re.compile(r"(?:[A-Za-z]{2,} )*(?:M\((.+)\)|(.+?)(?:\([^\W\d]\))?)", re.DOTALL)
_INDEXED = re.compile(
    r"([^\W\d_]+ ?'?)(?:\^\w(?=_))?(?:_|\^\(| ?)([0-9]{1,3}(?:,[0-9…]{1,3})*)\)?(?:\^\w|\(.\))?"
)
_WORDS = {"quotient": "q", "remainder": "r"}


class Part(NamedTuple):
    value: Value
    names: Sequence[str] = ()
    transposed: str = ""
    """The operation on the part that its label shows: Vᵀ is its transpose, and V* its adjoint."""


def is_label(label: Tokens, variable: str) -> bool:
    """A label names something. It is not a number with words after it, and it offers no choice."""
    types, values = [token.type for token in label], [token.value for token in label]
    named = {token.value for token in label if token.type in _NAMING}
    if not named or "or" in values:
        return False
    is_sum = ("+" in types or "-" in types) and "_" not in types
    if variable and is_sum and len(named) == 1 and named <= USUAL_VARIABLES - {variable}:
        raise Refusal("hedged", "It equates polynomials in different letters.")
    return types[0] not in NUMERALS or types[1] != "word" or "letter" in types


def is_a_number(label: Tokens, variable: str) -> bool:
    """Whether this is made only of numbers, as π + ln 2 is, and so is no label.

    A norm or an inner product is a label, since its value depends on the problem.
    """
    # π may be a map, and e₁ a vector.
    if label[0].type == "letter" and label[1:] and label[1].type in ("(", "_", "'"):
        return False
    named = {str(token.value).lstrip("\\") for token in label if token.type in _NAMING}
    norm = "|" in named and any(token.type in (",", "\\\\") for token in label)
    indexed = "log" not in named and any(token.type == "_" for token in label)
    return not (norm or indexed) and named - {variable} <= _OF_NUMBERS and named != {variable}


def is_a_constant(label: Tokens) -> bool:
    """Whether this is π or ∞ alone. A map may be called π, but no rational number may."""
    return len(label) == 1 and str(label[0].value).lstrip("\\") in ("π", "∞", "infty")


def names(label: Tokens) -> tuple[str, ...]:
    """The names that a label lists, without fonts, braces or the argument of a polynomial.

    >>> names(tokenize("(u_{1}(x), v)"))
    ('u_1', 'v')
    """
    plain = [str(token.value).lstrip("\\") for token in label]
    spaced = [f"{token} " if token.isalpha() and token[1:] else token for token in plain]
    text = "".join(spaced).replace("gap ", ",")
    return _names(text) if len(text) <= _LONGEST else ()


@lru_cache(maxsize=512)
def _names(text: str) -> tuple[str, ...]:
    if text[:1] + text[-1:] in ("()", "[]", "{}"):
        text = text[1:-1]
    dressed = [_DRESSED.fullmatch(re.sub("[{}]", "", name)) for name in _NAMES.findall(text)]
    return tuple([(name[1] or name[2]).strip() for name in dressed if name])


def declared(latex: str) -> str:
    """The name that a reply must use for the part which a prompt calls this."""
    return ",".join(names(tokenize(latex, grouped=False)))


def indices(labels: Sequence[Tokens]) -> set[int]:
    """The values that labels name: 1 to 3 for λ₁ = λ₂ = λ₃, for λ₁ = ⋯ = λ₃ and for λ_{1,2,3}."""
    listed = [name for label in labels for name in names(label)]
    written = {k for name in listed if (m := _INDEXED.fullmatch(name)) for k in m[2].split(",")}
    numbers = {int(k) for k in written if k.isdigit()}
    if numbers and "…" in (*written, *listed):
        return set(range(min(numbers), max(numbers) + 1))
    return numbers


def parts(items: Sequence[Value], outer: Sequence[Tokens] = ()) -> list[Part]:
    """The members of a list, each with its names. "a, b = 1, 2" gives one name to each."""
    found = list(map(_part, items))
    if len(items) > 1 and not any(part.names for part in found[1:]):
        for label in (*outer, *items[0].labels):
            if len(shared := names(label)) == len(items):
                return [Part(part.value, [name]) for name, part in zip(shared, found)]
    return found


def _part(value: Value) -> Part:
    own = [name for label in single(value).labels for name in names(label)]
    if value.form == "list" and len(value.x) == 1:
        inner = _part(value.x[0])
        return Part(inner.value, [*own, *inner.names])
    return Part(value, own)


def without_eigenvalues(found: list[Part]) -> list[Part]:
    """In "λ₁ = 2, v₁ = (1, 0)" the number only says which vector this is."""
    spectral = [part for part in found if part.names and any(map(_is_spectral, part.names))]
    if not spectral or any(part.value.form != "number" for part in spectral):
        return found
    others = [part for part in found if not any(map(_is_spectral, part.names))]
    return found if all(part.value.form == "number" for part in others) else others


def _is_spectral(name: str) -> bool:
    return name[:1] in SPECTRAL or name.startswith(("s_", "eigenvalue"))


def in_order(found: list[Part]) -> list[Part]:
    """By index if the parts are one letter with indices, and otherwise as written."""
    letters, keys = set(), []
    for part in found:
        # In "e₁ = v₂, e₂ = v₁" the first name is the part's own.
        name = next(filter(None, map(_INDEXED.fullmatch, part.names)), None)
        if not name or not name[2].isdigit():
            return found
        letters.add(name[1])
        keys.append(int(name[2]))
    if len(letters) > 1:
        return found
    by_index = dict(zip(keys, found))
    if len(by_index) < len(found):
        raise Refusal("hedged", "Two parts have one name.")
    return [by_index[k] for k in sorted(keys)]


def by_name(found: list[Part], wanted: Sequence[str]) -> list[Part]:
    """The parts in the declared order. Those without a declared name fill the places left."""
    places = {name.replace("_", ""): k for k, name in enumerate(wanted)}
    placed: dict[int, Part] = {}
    others = []
    for part in found:
        spelled = [name.replace("_", "") for name in part.names]
        claims = dict(filter(None, [_claim(name, places) for name in reversed(spelled)]))
        if not claims:
            # R⁻¹ is no name for R, and neither is it some other letter.
            if any(name.partition("^")[0] in places for name in spelled):
                raise Refusal("unfinished", "It gives a power of a part, and not the part.")
            others.append(part)
        for place, transposed in claims.items():
            if place in placed:
                raise Refusal("hedged", "Two parts have one name.")
            placed[place] = part._replace(transposed=transposed)
    if len(placed) + len(others) != len(wanted):
        raise Refusal("malformed", f"The parts asked for are {len(wanted)}, and not {len(found)}.")
    rest = iter(in_order(others))
    return [placed.get(k) or next(rest) for k in range(len(wanted))]


def _claim(name: str, places: dict[str, int]) -> tuple[int, str] | None:
    """The place that a name claims, and whether it names the transpose or the adjoint."""
    for spelling in (name, name.swapcase(), _WORDS.get(name, name)):
        if spelling in places:
            return places[spelling], ""
    stem, _, script = name.rpartition("^")
    return (places[stem], TRANSPOSES[script]) if stem in places and script in TRANSPOSES else None
