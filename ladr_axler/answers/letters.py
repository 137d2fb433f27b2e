"""The letters that have a value in a box. Any other letter can only be part of a label."""

from .tokens import NUMERALS, Tokens
from .vocabulary import USUAL_VARIABLES

# The imaginary unit, as mathematics and as Python write it.
IMAGINARY = ("i", "j")

_BEFORE_VARIABLE = NUMERALS | {"+", "-", "*", "=", "}", ")", ","}
_AFTER_VARIABLE = frozenset({"+", "-", "*", "/", "^", "}"})


def variable_in(tokens: Tokens) -> str:
    """The last letter that is neither label nor prose, the usual ones having precedence."""
    types, values = [token.type for token in tokens], [token.value for token in tokens]
    variable, default = "", "x"
    for at in reversed([at for at, type_ in enumerate(types) if type_ == "letter"]):
        before, letter, after = types[at - 1], values[at], types[at + 1]
        named = after in ("=", ":") and before not in ("int", "ratio", "+", "-", "*")
        function = types[at + 1 : at + 4] == ["(", "letter", ")"]
        operators = after == "letter" and values[at + 1].isupper()
        operators |= before == "letter" and letter.isupper() and values[at - 1].isupper()
        article = letter in "aA" and after == "word"
        constant = letter in "iIπ" or (letter == "j" and after != "^")
        if named or function or operators or article or constant or "_" in (before, after):
            continue
        # With no sign or number beside it a letter may be prose: "A polynomial", "z is real".
        if before not in _BEFORE_VARIABLE and after not in _AFTER_VARIABLE:
            subject = after in ("word", "∈") and values[at + 1 : at + 3] != ["is", "the"]
            if letter not in USUAL_VARIABLES or (subject and values[at - 1] not in (":", "is")):
                default = "?" if letter == "x" else default
                continue
        if letter in USUAL_VARIABLES:
            return str(letter)
        variable = variable or letter
    return variable or default
