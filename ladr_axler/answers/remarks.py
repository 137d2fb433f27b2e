"""What may follow a value without changing it, and what gives it a multiplicity.

A remark is made of plain words, and not of those that might change the value: "3 million".
"""

from itertools import pairwise, takewhile
from typing import Any

from .tokens import Token, Tokens
from .tree import NO_REMARK, POLYNOMIAL, TUPLE, Node, Remark, Tree, sort_of
from .vocabulary import (
    BECAUSE,
    COMPARATIVES,
    COUNT_FILLERS,
    COUNTED,
    COUNTERS,
    COUNTS,
    DOUBTS,
    LINKS,
    NUMBERED,
    OPERATORS,
    SPECTRAL,
    is_plain,
)

_PUNCTUATION = frozenset({"(", ")", "[", "]", "{", "}", ".", ",", "gap"})
_SYMBOLS = frozenset({"letter", "∈", "^", "_", "*", "'"})
_IN_FORMULAS = _SYMBOLS | {"int", "ratio", "decimal", "+", "-", "/", "…", "\\{", "\\}"}
_IN_EQUATIONS = _IN_FORMULAS | {"=", "frac"}
_LEADS = LINKS | {"over", "from", "onto", "basis"}
_OF_I = ("i=sqrt-1", "i^2=-1", "j=sqrt-1", "j^2=-1", "iistheimaginaryunit")
# After a vector, these may be followed by a formula.
_OF_VECTORS = SPECTRAL | {"eigenvalue", "chain", "block", "length", "size"}


# The type and value of each token of a remark, but for its punctuation.
Words = list[tuple[str, Any]]


def runs_on(line: Tokens, start: int, at: int) -> bool:
    """Whether the remark that began at `start` goes on past the comma or full stop here."""
    before, type_ = line[at - 1], line[at].type
    if type_ in (".", "eof", ">") or line[start].type != "word":
        return type_ == "." and before.value in ("mult", "alg", "sq", "cu")
    said = [token.value for token in line[start : min(at, start + 9)]]
    if "multiplicities" in said[:4]:
        return (before.type == "int" or before.value in COUNTS) and type_ in (",", "gap")
    return said[0] in BECAUSE or "basis" in said[1:-1]


def as_a_count(said: Tokens) -> Tokens:
    """The remark, with a plain word for each that only says what a number counts."""
    words = [str(token.value) for token in said if token.type not in _PUNCTUATION]
    harmless = {word for k, word in enumerate(words[:4]) if COUNTED.match(" ".join(words[k:]))}
    harmless = {word for word in harmless if words.count(word) == 1}
    return tuple([Token("word", "things") if t.value in harmless else t for t in said])


def read_remark(said: Tokens, about: Tree, *, polynomial: bool, apart: bool) -> Remark | None:
    """The remark that these tokens make, in a box where a `polynomial` may have been asked for.

    An aside that stands `apart`, after a comma or a wide space, cannot be a factor.
    """
    types = [token.type for token in said]
    tokens = [
        (token.type, token.value)
        for token, following in zip(said, (*types[1:], ""))
        if token.type not in _PUNCTUATION and (token.type, following) != ("-", "word")
    ]
    if not tokens:
        return None
    if sort_of(about) != POLYNOMIAL and (counts := _multiplicities(tokens)):
        each = any(word in ("each", "both", "all") for _, word in tokens)
        return Remark(tuple(counts), each)
    if tokens[0][1] in BECAUSE:
        return None if any(word in DOUBTS or word == "or" for _, word in tokens) else NO_REMARK
    if tokens[0][1] in LINKS and "".join([str(value) for _, value in tokens[1:]]) in _OF_I:
        return NO_REMARK
    if len(tokens) == 1 and COUNTS.get(tokens[0][1]) == about:
        return NO_REMARK
    aside = types[0] in ("(", "[", "{")
    negative = tokens[0][1] == "negative" and not isinstance(about, Node) and about < 0
    if aside and len(tokens) == 1 and (negative or tokens[0][1] in COMPARATIVES):
        return NO_REMARK
    if _is_factor(tokens, aside) and not (aside and apart):
        return None
    # "(λ = 2, v = (1, 0))" is an item of its own.
    if "," in types and types.count("=") > 1 and "(" in types[types.index(",") :]:
        return None
    of_array = sort_of(about) >= TUPLE
    if of_array and "," not in types and _is_consequence(tokens, aside, polynomial):
        return NO_REMARK
    return NO_REMARK if _is_gloss(tokens, of_array or polynomial) else None


def _is_factor(tokens: Words, aside: bool) -> bool:
    """As in "det B", "(dim null T)" and "λ", but not "(rank)" or "(rank of T)"."""
    if tokens[0][1] in SPECTRAL:
        return ("=", "=") not in tokens
    if tokens[0][1] not in OPERATORS:
        # Any other word with a letter after it may be a function too.
        function = tokens[0][0] == "word" and len(tokens[0][1]) > 3 and tokens[0][1] not in _LEADS
        return function and not aside and {type_ for type_, _ in tokens[1:]} == {"letter"}
    argument = next((type_ for type_, value in tokens if value not in OPERATORS), "")
    return argument not in ("word", "int", "") if aside else argument != "int"


def _is_consequence(tokens: Words, aside: bool, polynomial: bool) -> bool:
    """As in "so that A = QR", and "so p(x) = 1 + 2x" where coordinates were asked for."""
    link = [value for _, value in takewhile(lambda token: token[1] in LINKS, tokens)]
    formula = [part for token in tokens[len(link) :] for part in _factors(token)]
    types = [type_ for type_, _ in formula]
    if not _IN_EQUATIONS.issuperset(types) or not (link or (aside and "=" in types)):
        return False
    equals = types.index("=") if "=" in types else 0
    left, right = _letters(formula[:equals]), _letters(formula[equals:])
    if set(right) in ({"x"}, {"z"}, {"t"}):
        return not polynomial
    # "So A = Bᵀ" would make A the answer, and leave it unfinished.
    return bool(left and right) and (len(left + right) > 2 or "^" in types[:equals])


def _letters(formula: Words) -> list[str]:
    """Those on the line."""
    return [
        letter
        for (before, _), (type_, letter) in pairwise([("", ""), *formula])
        if type_ == "letter" and before not in ("^", "_")
    ]


def _factors(token: tuple[str, Any]) -> Words:
    """In a formula Tv is no word, but two letters."""
    type_, value = token
    if type_ == "word" and len(value) <= 3 and value not in ("adj", "inv", "det", "tr", "dim"):
        return [("letter", letter) for letter in value]
    return [token]


def _multiplicities(tokens: Words) -> list[int]:
    """As in "with multiplicity 2", "(twice)", "(three times)", "(×2)", "^{(2)}" and ": 2"."""
    counts: list[int] = []
    marked = False
    several = ("word", "multiplicities") in tokens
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
            return []
    return counts if marked and (len(counts) > 1) == several else []


def _is_gloss(tokens: Words, of_vector: bool) -> bool:
    """As in "∈ ℝ³", "in the basis 1, x" and, of a vector, "for λ = 2"."""
    if of_vector and ("word", "matrix") in tokens:
        tokens = _without_size(tokens)
    opening, first = [type_ for type_, _ in tokens[:2]], tokens[0][1]
    prose = opening[0] == "word" or (first == "a" and opening[1:] == ["word"])
    if not prose and "∈" not in opening and not (of_vector and first in SPECTRAL):
        return False
    allowed, previous = _SYMBOLS, ""
    for k, (type_, value) in enumerate(tokens):
        in_script = previous in ("^", "_", "*", *NUMBERED) and type_ in ("int", "decimal")
        if not (is_plain(value) if type_ == "word" else type_ in allowed or in_script):
            return False
        if previous in ("over", "by") and (
            value not in "RCQF" if type_ == "letter" else _is_factor(tokens[k : k + 4], aside=True)
        ):
            return False
        if of_vector and value in _OF_VECTORS:
            allowed = _IN_EQUATIONS
        elif (k and value == "basis") or (value == "in" and tokens[0][1] == "coordinates"):
            allowed = _IN_FORMULAS
        previous = previous if in_script else value
    return True


def _without_size(tokens: Words) -> Words:
    """From "a 3 × 2 matrix" to "a matrix"."""
    for k, (m, by, n) in enumerate(zip(tokens, tokens[1:], tokens[2:])):
        if m[0] == n[0] == "int" and by[1] in ("*", "x", "by"):
            return tokens[:k] + tokens[k + 3 :]
    return tokens
