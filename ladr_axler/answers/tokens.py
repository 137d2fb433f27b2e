r"""From the text of a box to tokens. All that only changes how a formula looks ends here.

>>> [token.type for token in tokenize(r"\mathbf{v}_1 = \left[ −\tfrac12,\; 4{,}096 \right]")]
['letter', '_', 'int', '=', '[', '-', 'ratio', ',', 'int', ']', 'eof']
"""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from typing import Any

from . import limits
from .spellings import CONJUNCTIONS, FONTS, INVISIBLE, LAYOUTS, LETTERS, SIGNS, SILENT
from .verdict import Refusal
from .vocabulary import FUNCTIONS, HEDGES, OPERATORS, SHORT


@dataclass(slots=True)
class Token:
    """A type, and a number or a spelling. The type of a sign is the sign itself.

    The parser makes one token of a pair of brackets, with all the tokens `inside` and their `tree`.
    """

    type: str
    value: Any
    inside: "Tokens" = ()
    tree: Any = None


Tokens = tuple[Token, ...]

END = Token("eof", "")
BRACKETS = dict(zip("( [ { \\{ ⟨ < begin layout".split(), ") ] } \\} ⟩ > end end".split()))  # noqa: SIM905
OPENERS, CLOSERS = frozenset(BRACKETS) - {"<"}, frozenset(BRACKETS.values()) - {">"}
NUMERALS = frozenset({"int", "ratio", "decimal"})
DOUBTING = frozenset({"hedge", "<", ">", "±", "∓", "?"})

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵀᵗ"
_SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"
_ARGUMENT = r"\s*\{(?:[^{}]|\{[^{}]{0,40}\}){0,80}\}"
_PERIOD = (
    r"\\(?:overline|bar)(?:\{\d+\}|\s*\d)|(?:\\dot\{\d\}\d*)?\\dot\{\d\}|(?:\d\u0305)+|\(\d+\)"
)


def _lexemes(separator: str) -> re.Pattern[str]:
    integer = rf"(?:[1-9]\d{{0,2}}(?:(?:{separator})\d{{3}})+(?!\d)|\d+)"
    decimals = rf"\.(?:\d{{0,{limits.DIGITS}}}?(?:{_PERIOD})|\d+(?:\.\.\.|…|\\[lc]?dots)?)"
    commands = [
        r"[dtc]?frac\s*(?:\{\d+\}|\d)\s*(?:\{\d+\}|\d)",
        r"\\(?:\s*\[\s*-?[\d.]+\s*[a-z]{2}\s*\])?|[^A-Za-z]",
        r"begin\s*\{(?:array|tabular|alignedat)\}(?:\[[tbc]\])?" + _ARGUMENT,
        r"(?:begin|end)\s*\{[A-Za-z]+\*?\}(?:\[[lcrtb]\])?",
        r"left\s*\.|right\s*\.",
        r"(?:renewcommand|setlength|def)\s*\{?\\array[a-z]+\}?" + _ARGUMENT,
        r"rule(?:\[[-\w.]{1,9}\])?\{0[a-z]{2}\}" + _ARGUMENT,
        rf"(?:{'|'.join(sorted(INVISIBLE))})\*?(?:\[\w+\])?(?:{_ARGUMENT}|\s*[-+\d])",
        r"m?(?:kern|skip)\s*-?[\d.]+\s*[a-z]{2}",
        rf"(?:textcolor|colorbox)(?:\[\w+\])?{_ARGUMENT}\s*\{{",
        rf"(?:{'|'.join(sorted(FONTS))})\*?\s*\{{",
        r"[A-Za-z]+",
    ]
    # Those that begin with a known character come first, as they are the quickest to pass over.
    alternatives = [
        rf"\\(?:{'|'.join(commands)})",
        r"!(?<=\d!)(?==)|,\s*&|&\s*=(?:\s*&)?|=\s*&|:=|[!<>/]=|\+/-|\.\.\.|\*\*|\.T\b|\{[-+=,]?\}",
        r"\{\d+ ?\\over ?\d+\}|[-+,&()\[\]{}=^_/]",
        rf"{integer}(?:{decimals}|\.(?=j|[-+]\d))?|{decimals}",
        # In 2iz and 2zi there is no word.
        r"[ij](?=[xyzw]\b|t\s*(?:[-+^)]|$))|[xz](?=i\b)",
        r"(?:np|numpy|sp|sympy)\.|i\.e\.|e\.g\.|w\.r\.t\.?|[A-Za-z]+",
        rf"[{_SUPERSCRIPTS}]{{1,9}}(?:[⁄/][{_SUBSCRIPTS}]{{1,9}})?|[{_SUBSCRIPTS}]{{1,9}}|\S",
    ]
    return re.compile(rf"({'|'.join(alternatives)})\s*+", re.ASCII | re.DOTALL)


# A row with only spaces between its entries, as NumPy and MATLAB print it.
_ENTRY = r"(?>[-−]?[0-9]+(?:[./][0-9]*)?)"
_SPACE = r"(?:[\s~]|\\[ ;:]|\\q?quad)"
_SPACED_ROW = re.compile(
    rf"[\[(]{_SPACE}*+{_ENTRY}{_SPACE}++{_ENTRY}(?:(?:{_SPACE}|;)++{_ENTRY})*+{_SPACE}*+"
    r"(?:\\right)?[\])]"
)
_SPACE_IN_ROW = re.compile(rf"(?<=[0-9.]){_SPACE}++(?=[-−0-9])")

_THOUSANDS = r"\{,\}|,\\!\s?|\\,|[\u2009\u202f]"
_LEXEMES = {False: _lexemes(_THOUSANDS), True: _lexemes(_THOUSANDS + r"|,| |\\ |\\;|~|\u00a0")}
_NUMERAL = re.compile(r"([^.]*)(?:\.((?:[0-9](?!\u0305))*)(.*))?", re.DOTALL)
_DIGITS = re.compile(r"[0-9]+")
_FRACTION = re.compile(r"\\[dtc]?frac\s*\{?((?<=\{)\d+|\d)\}?\s*\{?(\d+)", re.ASCII)
_ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{([A-Za-z]+)")
_COMMAND = re.compile(r"\\([A-Za-z]+)")

_GROUP = re.compile(r"[0-9],[0-9]{3}(?![0-9])")
_TIGHT_COMMA = re.compile(r"[0-9}],(?![0-9]{3}(?![0-9]))[-0-9]")
_OTHER_SEPARATOR = re.compile(r"[0-9]\}?(?:,[\s~]|,\\[ ,;q]|\s*&(?!\s*=)|\s*\\\\|,0[0-9])")


def commas_group_digits(text: str) -> bool:
    """Whether in this list 1,024 is one number, as it is where entries are parted in another way.

    >>> commas_group_digits("1,024, 3"), commas_group_digits("(1,124,3)")
    (True, False)
    """
    return bool(
        _GROUP.search(text) and _OTHER_SEPARATOR.search(text) and not _TIGHT_COMMA.search(text)
    )


def tokenize(text: str, grouped: bool = True) -> Tokens:
    """If `grouped`, a bare comma may separate thousands."""
    text = _SPACED_ROW.sub(lambda row: _SPACE_IN_ROW.sub(", ", row[0]), text)
    lookup = _tokens if len(text) <= limits.CACHED else _tokens.__wrapped__
    tokens = (*chain.from_iterable(map(lookup, _LEXEMES[grouped].findall(text))), END)
    if not _CONTEXTUAL.isdisjoint(types := {token.type for token in tokens}):
        tokens = _in_context(tokens, _NOTICED | _IN_LAYOUTS if "layout" in types else _NOTICED)
    if len(tokens) == 1:
        raise Refusal("no_answer")
    return tokens


@lru_cache(maxsize=4096)
def _tokens(lexeme: str) -> Tokens:
    first = lexeme[0]
    if lexeme in CONJUNCTIONS:
        return (Token("gap", "and"),)
    if lexeme in SIGNS:
        return (Token(SIGNS[lexeme], SIGNS[lexeme]),) if SIGNS[lexeme] else ()
    if lexeme in LETTERS:
        return (Token("letter", LETTERS[lexeme]),)
    if lexeme == ".T":
        return tokenize("^⊤")[:-1]
    if first in "0123456789.":
        return (_numeral(lexeme),)
    if first == "{":
        return (_ratio(*lexeme.split("over")),)
    if first == "\\":
        return (token,) if (token := _command(lexeme)) else ()
    if first in "&=,":
        # An alignment mark beside a sign or a comma.
        return _tokens("&" if first == "," else "=")
    plain = unicodedata.normalize("NFKC", lexeme)
    if stacked := re.fullmatch("([0-9]+)[⁄/]([0-9]+)", plain):
        return (_ratio(*stacked.groups()),)
    if first in _SUPERSCRIPTS or first in _SUBSCRIPTS:
        return tokenize(("^" if first in _SUPERSCRIPTS else "_") + "{" + plain + "}")[:-1]
    if plain in SIGNS:
        return _tokens(plain)
    if plain.isspace() or unicodedata.category(first) == "Cf":
        return ()
    if not plain.isalpha():
        return (Token("other", lexeme),)
    # ST and zI are products, where NO and Yes are words.
    if len(plain) == 1 or (len(plain) < 4 and plain[-1].isupper() and plain.lower() not in SHORT):
        return tuple([Token("letter", letter) for letter in plain])
    return (_word(plain),)


def _word(spelling: str) -> Token:
    word = spelling.lower()
    if word in ("lambda", "sigma"):
        return Token("letter", _greek(spelling))
    return Token("hedge" if word in HEDGES else "word", word)


def _command(lexeme: str) -> Token | None:
    if lexeme.startswith("\\\\"):
        return Token("\\\\", ";")
    if fraction := _FRACTION.match(lexeme):
        return _ratio(*fraction.groups())
    if environment := _ENVIRONMENT.match(lexeme):
        end, name = environment.groups()
        return Token("layout" if end == "begin" and name in LAYOUTS else end, name)
    if not (command := _COMMAND.match(lexeme)):
        return None if lexeme[1:].isspace() else Token("other", lexeme)
    name = command[1]
    if lexeme.endswith("{"):
        return Token("font", name)
    if name == "right" and lexeme != command[0]:
        return Token("open end", "")
    # Of the lexemes that go on past a command's name, all that remain are layout.
    if name in SILENT or name in FONTS or lexeme != command[0]:
        return None
    if letter := _greek(name.removeprefix("var")):
        return Token("letter", letter)
    # Any other command is a symbol, which no remark may hold.
    return _word(name if name.lower() in OPERATORS | HEDGES | FUNCTIONS else lexeme)


def _greek(name: str) -> str:
    case = "CAPITAL" if name[:1].isupper() else "SMALL"
    try:
        return unicodedata.lookup(f"GREEK {case} LETTER {name.upper().replace('MBD', 'MD')}")
    except KeyError:
        return ""


def _numeral(lexeme: str) -> Token:
    """An integer, an exact decimal, or a `rough` one that trails off in dots."""
    if "." not in lexeme:
        return Token("int", _integer(lexeme))
    whole, places, rest = _NUMERAL.findall(lexeme)[0]
    value = Fraction(_integer(whole + places), _integer("1" + "0" * len(places)))
    if period := "".join(_DIGITS.findall(rest)):
        nines = _integer("9" * len(period) + "0" * len(places))
        return Token("decimal", value + Fraction(_integer(period), nines))
    return Token("rough" if rest else "decimal", value)


def _integer(text: str) -> int:
    digits = text if text.isdigit() else "".join(_DIGITS.findall(text))
    limits.within(len(digits), limits.DIGITS, "digits")
    return int(digits or 0)


def _ratio(p: str, q: str) -> Token:
    if not (denominator := _integer(q)):
        raise Refusal("malformed", "It divides by 0.")
    return Token("ratio", Fraction(_integer(p), denominator))


_CONTEXTUAL = frozenset({"font", "gap", "layout", "**", "open end", "∪"})
_NOTICED = _CONTEXTUAL | {"{", "}", "\\{", "\\}"}
_IN_LAYOUTS = frozenset({"begin", "end", "&", "\\\\"})
_PARTING = frozenset({",", ";", "\\\\", "&", "gap", "=", "≈", ":", ".", "*", "/", "+"})
_NO_GAP_AFTER = _PARTING | {"(", "[", "{", "\\{", "⟨", "begin", "layout", "-", "±", "start"}
_NO_GAP_BEFORE = _PARTING | {")", "]", "}", "\\}", "⟩", "end", "eof"}


def _in_context(tokens: Tokens, noticed: frozenset[str]) -> Tokens:
    """Without the braces of fonts, and with a wide space only where it alone parts two items."""
    kept = [Token("start", "")]
    braces: list[str] = []
    environments: list[str] = []
    open_sets = 0
    for at, token in enumerate(tokens):
        if token.type not in noticed and kept[-1].type != "gap":
            kept.append(token)
            continue
        type_, value, previous = token.type, token.value, kept[-1].type
        if type_ in ("font", "{"):
            # A font's braces still hold together the argument of a script.
            type_ = value = "{" if previous in ("^", "_") else type_
            braces.append(type_)
        elif type_ == "}" and braces:
            type_ = "font" if braces.pop() == "font" else type_
        elif type_ in ("begin", "layout"):
            environments.append(type_)
        elif type_ == "end" and environments:
            environments.pop()
        elif type_ in ("&", "\\\\") and environments[-1:] == ["layout"]:
            type_ = value = "gap"
        elif type_ == "**":
            # Python's power, or else Markdown's bold.
            base = previous in ("letter", "int", ")", "]")
            power = base and tokens[at + 1].type in ("int", "(", "-")
            type_ = value = "^" if power else "font"
        elif type_ == "open end":
            type_ = value = "\\}" if open_sets > 0 else "font"
        elif type_ == "∪" and previous in ("\\}", ")", "}"):
            type_ = value = ","
        if type_ == "font":
            continue
        open_sets += (type_ == "\\{") - (type_ == "\\}")
        if previous == "gap" and value == "and":
            kept[-1] = token
        if type_ == "gap" and previous in _NO_GAP_AFTER:
            continue
        if previous == "gap" and type_ in _NO_GAP_BEFORE:
            kept.pop()
        kept.append(token if type_ == token.type else Token(type_, value))
    return tuple(kept[1:])
