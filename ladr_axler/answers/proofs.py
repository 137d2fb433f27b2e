"""The kind `proof`: numbered equations with their reasons, or else a matrix for each operator."""

import re
from collections.abc import Iterator, Sequence

from ..exact import Matrix
from ..exact.bounded import Calculator, TooLarge
from ..exact.words import IDENTITY, Expression
from ..theory.proofs import (
    Abbreviation,
    Counterexample,
    Line,
    Proof,
    Rule,
    Statement,
    Term,
    flaw,
)
from . import latex, limits
from .equations import Parser, Token, read_equation, tokenize, write_expression
from .grading import judge
from .kinds import MATRIX, Kind
from .verdict import Refusal, Verdict, quoted

Argument = Proof | Counterexample

BOX_LENGTH = 120_000


def read(text: str) -> Argument:
    try:
        if _REASON.search(text) or not _NAMED_VALUE.search(text):
            calculator = Calculator()
            return Proof(tuple([r for row in _rows(text) for r in _read_row(row, calculator)]))
        return _read_counterexample(text)
    except TooLarge as error:
        raise _too_large(error) from None


def _too_large(error: TooLarge) -> Refusal:
    return Refusal("too_large", f"The answer is past a limit on size: {error}.")


_NAMED_VALUE = re.compile(r"[A-Z][\s&}]{0,20}(?:=|:=.{0,40}(?:matrix|array|\[))")
_REASON = re.compile(r"(?<![a-z])(?:[Bb]y|[Ff]rom|[Uu]sing|[Vv]ia)(?![a-z])")


def _rows(text: str) -> list[list[Token]]:
    """A long row may be broken anywhere, so a break counts only before the start of another."""
    pieces: list[list[Token]] = [[]]
    for token in tokenize(text):
        if token[0] == "row":
            pieces.append([])
        elif token[0] == ";":
            pieces[-1].append((",", ";"))
            pieces.append([])
        elif token[0] == ":=" and [t for t, _ in pieces[-1][-3:-1]] not in ([], *_LABELS):
            pieces.append([pieces[-1].pop(), token])
        elif pieces[-1] or token[0] not in (".", ":", ","):
            pieces[-1].append(token)
    rows: list[list[Token]] = []
    whole = True
    for piece in filter(None, pieces):
        equates = any(type_ in ("=", ":=") for type_, _ in piece)
        if not rows or _label(piece)[0] is not None or (whole and equates):
            rows.append(piece)
            whole = equates
        else:
            rows[-1] += piece
            whole |= equates
    if not rows:
        raise Refusal("no_answer", "The box holds neither a proof nor a counterexample.")
    return rows


_LABELS = (["number", ")"], ["number", "."], ["number", ":"], [")", ":"], [")", "."])


def _label(row: list[Token]) -> tuple[int | None, int]:
    """The row's number, as in "(4)", "4." or "E_4:", and how many tokens that takes."""
    match row[:4]:
        case [("(", _), ("number" | "equation", int(k)), (")", ")"), *rest]:
            return k, 4 if rest and rest[0][0] in (":", ".") else 3
        case [("number", int(k)), (")" | "." | ":", _), *_] | [("equation", k), (":", _), *_]:
            return k, 2
    return None, 0


def _read_row(row: list[Token], calculator: Calculator) -> Iterator[Line | Abbreviation]:
    number, start = _label(row)
    number = dict(row).get("tag", number)
    row = _unpunctuated([token for token in row[start:] if token[0] != "tag"])
    types = [type_ for type_, _ in row]
    if types[1:2] == [":="] or (types[1:2] == ["="] and number is None and "by" not in types):
        parser = Parser(row, calculator)
        letter, parser.at = parser.expect("word") or "I", 2
        meaning = parser.expression()
        parser.expect("end")
        yield Abbreviation(letter, meaning)
        if number is not None:
            yield Line(number, (Expression({letter: 1}),), meaning, "algebra", ())
        return
    cut = types.index("by") if "by" in types else len(row)
    equation, reason = row[:cut], row[cut + 1 :]
    if reason and types[cut - 1] == "(" and types[-1] == ")":
        equation, reason = equation[:-1], reason[:-1]
    parser = Parser(_unpunctuated(equation), calculator)
    left, _, right, _ = parser.factors(), parser.expect("="), parser.factors(), parser.expect("end")
    rule, terms, squares = _read_reason(Parser(_unpunctuated(reason), calculator))
    if rule == "inverse" and not any(factor.degree for factor in left):
        left, right = right, left
    yield Line(number, tuple(left), calculator.product(right), rule, terms, squares)


def _read_reason(parser: Parser) -> tuple[Rule, tuple[Term, ...], tuple[Expression, ...]]:
    rule: Rule = "inverse" if parser.take("inverse") else "algebra"
    rule = "trace" if rule == "algebra" and parser.take("trace") else rule
    terms: list[Term] = []
    squares = []
    while parser.next not in ("end", "with"):
        if not (parser.take(",") or parser.take(":") or parser.take("by")):
            terms += parser.terms()
    if rule == "trace" and parser.take("with"):
        while parser.next != "end":
            if not parser.take(","):
                squares.append(parser.expression())
    parser.expect("end")
    return rule, tuple(terms), tuple(squares)


def _unpunctuated(row: list[Token]) -> list[Token]:
    end = len(row)
    while end and row[end - 1][0] in (",", ".", ":"):
        end -= 1
    return row[:end]


_NAME = re.compile(r"(?:\\[a-z]+ ?\{ ?([A-Z]) ?\}|([A-Z]))[\s&]{0,20}:?=")
_FILLER = (
    r"\\(?:begin|end) ?\{(?:aligned|align|gathered|gather|cases)\*?\}"
    r"|\\begin ?\{array\}\{[lcr]+\}(?=[^0-9]*\Z)|\\\\(?:\[[0-9.]+[a-z]{2}\])?"
    r"|\\(?:q?quad|displaystyle|[ ,;:!])|[\s,;.:&~$]"
)
_WORDS = r"(?i:counterexample|false|the|claim|statement|is|take|let|and|with|where)"
_ASIDE = rf"(?:{_FILLER}|{_WORDS}|\\(?:text[a-z]*|mathrm) ?\{{(?:{_WORDS}|[\s,.:;]|\\ )*+\}})"
_HEADING = re.compile(rf"(?:{_ASIDE}|\\end ?\{{array\}})*+")
_LAYOUT_ARRAY = re.compile(
    rf"\A({_ASIDE}*+)\\begin ?\{{array\}}\{{[lcr]+\}}(.*)\\end ?\{{array\}}", re.S
)
_PIECE = re.compile(rf"({_ASIDE})|\\[A-Za-z]+|.", re.DOTALL)
_SCALAR = re.compile(r"(?:(-?[0-9]{0,9}) ?I|(0))(?:_\{?[1-8](?: ?\\times ?[1-8])?\}?)?")


def _read_counterexample(text: str) -> Counterexample:
    if len(text) > MATRIX.box_length:
        raise Refusal("too_large")
    heading, *parts = _NAME.split(_LAYOUT_ARRAY.sub(r"\1\2", text))
    if not _HEADING.fullmatch(heading):
        raise Refusal("malformed", f"{quoted(heading)} stands before the first named matrix.")
    values: dict[str, Matrix | int] = {}
    value: Matrix | int | None = None
    for styled, plain, written in reversed([*zip(parts[::3], parts[1::3], parts[2::3])]):
        # In "S = T = …" nothing is written after S, which takes the value of T.
        if (written := _trimmed(written)) or value is None:
            scalar = _SCALAR.fullmatch(written)
            digits = scalar and (scalar[1] or scalar[2] or "")
            value = MATRIX.read(written) if digits is None else int(_UNITS.get(digits, digits))
        if values.setdefault(styled or plain, value) != value:
            raise Refusal("hedged", f"There are two matrices for {styled or plain}.")
    I = Matrix.identity(max([M.height for M in values.values() if isinstance(M, Matrix)] or [1]))
    return Counterexample(
        {x: I * M if isinstance(M, int) else M for x, M in sorted(values.items())}
    )


_UNITS = {"": "1", "-": "-1"}


def _trimmed(text: str) -> str:
    """Without the punctuation and layout that lead up to it, or on to the next name."""
    kept = [piece.span() for piece in _PIECE.finditer(text) if not piece[1]]
    return text[kept[0][0] : kept[-1][1]] if kept else ""


def write(argument: Argument) -> str:
    if isinstance(argument, Counterexample):
        return r",\ ".join(f"{x} = {MATRIX.write(M)}" for x, M in argument.operators.items())
    rows = " \\\\\n".join(map(_write_row, argument.rows))
    return f"\\begin{{aligned}}\n{rows}\n\\end{{aligned}}"


def _write_row(row: Line | Abbreviation) -> str:
    if isinstance(row, Abbreviation):
        return f"& {row.letter} := {write_expression(row.meaning)}"
    label = "" if row.number is None else rf"({row.number})\ "
    left = write_expression(row.factors[0]) if len(row.factors) == 1 else _product(row.factors)
    rule = "by" if row.rule == "algebra" else f"by {row.rule}"
    reason = rf"\text{{{rule} }} {', '.join(map(_write_term, row.terms))}"
    if row.squares:
        reason += rf" \text{{ with }} {', '.join(map(write_expression, row.squares))}"
    return f"{label}& {left or 'I'} = {write_expression(row.right)} && {reason}"


def _write_term(term: Term) -> str:
    E = latex.indexed("E", term.number) + "^*" * term.starred
    return f"{_product([term.a])} {E} {_product([term.b])}".strip()


def _product(factors: Sequence[Expression]) -> str:
    written = [(write_expression(A), list(A.values())) for A in factors if A != IDENTITY]
    return "".join(text if c == [1] else f"({text})" for text, c in written)


PROOF = Kind[Argument](
    "proof",
    r"Put your whole final answer in one \boxed{}: the proof, or the counterexample.",
    write,
    read,
    box_length=BOX_LENGTH,
)


def read_statement(hypotheses: Sequence[str], claim: str) -> Statement:
    """Raises ValueError for an equation that cannot be read."""
    if isinstance(hypotheses, str):
        raise ValueError("hypotheses must be a list of equations, not one string")
    *given, last = [_read_stated(text) for text in (*hypotheses, claim)]
    return Statement(tuple(given), last)


def _read_stated(text: str) -> Expression:
    if not isinstance(text, str):
        raise ValueError(f"an equation must be a string, not {type(text).__name__}")
    try:
        if len(text) > limits.BOX_LENGTH:
            raise TooLarge(f"it has more than {limits.BOX_LENGTH:,} characters")
        return read_equation(text.strip())
    except (Refusal, TooLarge) as error:
        cause = error.cause if isinstance(error, Refusal) else error
        raise ValueError(f"cannot read the equation {quoted(text)}: {cause}") from None


def fault(statement: Statement, argument: Argument) -> str | None:
    """Why the argument does not settle the statement, if it does not."""
    try:
        found = flaw(statement, argument)
    except TooLarge as error:
        raise _too_large(error) from None
    if not found:
        return None
    sentence = found.cause[0].upper() + found.cause[1:]
    if found.remainder:
        left = quoted(write_expression(found.remainder.primitive()))
        return f"{sentence}: a multiple of {left} is left over."
    return f"{sentence}."


def check_proof(hypotheses: Sequence[str], claim: str, reply: str) -> Verdict:
    r"""Grade a proof of, or a counterexample to, a statement of your own.

    >>> check_proof(["S^*S = I"], "SS^* = I", r"\boxed{(2) SS^* = I \text{ by inverse } E_1}")
    Verdict(reward=1.0, reason='correct')
    """
    statement = read_statement(hypotheses, claim)
    return judge(PROOF, lambda argument: fault(statement, argument) is None, reply)
