"""That some matrices satisfy each hypothesis, and not the claim."""

from collections.abc import Mapping
from itertools import groupby

from ..answers import latex
from ..answers.equations import sides
from ..exact import Matrix
from ..exact.words import Expression, Word
from ..theory.proofs import Statement
from .notation import identity
from .steps import Work
from .terms import Name, Term, call, combined


def verify(w: Work, statement: Statement, operators: Mapping[str, Matrix]) -> None:
    for letter, M in operators.items():
        w.let(letter, M)
    for number, E in enumerate(statement.hypotheses, 1):
        w.say(f"\nFor hypothesis ({number}):")
        left, right = _sides(w, E, operators)
        w.equate(left, right)
    w.say("\nFor the claim:")
    left, right = _sides(w, statement.claim, operators)
    w.equate(left, then=(r"\ne", right))
    w.say("So every hypothesis holds, and the claim fails.")


def _sides(w: Work, E: Expression, operators: Mapping[str, Matrix]) -> list[Term]:
    n, found = next(iter(operators.values())).order, list[Term]()
    for side in sides(E):
        words = [_product(w, word, operators) if word else identity(n) for word in side]
        found.append(combined(side.values(), words) if side else Name("0", Matrix.zero(n, n)))
        if side and list(side.values()) != [1]:
            w.equate(found[-1], found[-1].value)
    return found


def _product(w: Work, word: Word, operators: Mapping[str, Matrix]) -> Name:
    """A word, from two shorter ones: those already known, where there are any."""
    if (text := _written(word)) in w.names:
        return Name(text, w.names[text])
    if len(word) == 1:
        x = call("#1^*", Matrix.transpose, Name(word.upper(), operators[word.upper()]))
        return w.let(text, x, x.value)

    def unknown(k: int) -> int:
        return sum(len(part) ** 2 for part in (word[:k], word[k:]) if _written(part) not in w.names)

    cut = min(range(1, len(word)), key=unknown)
    A, B = (_product(w, part, operators) for part in (word[:cut], word[cut:]))
    x = call(r"#1 \cdot #2", Matrix.__matmul__, A, B)
    w.equate(name := w.name(text, x.value), x, x.value)
    return name


def _written(word: Word) -> str:
    runs = [(x.upper() + "^*" * x.islower(), len([*run])) for x, run in groupby(word)]
    return "".join(latex.power(f"({x})" if k > 1 and x[1:] else x, k) for x, k in runs)
