"""A statement about operators in words, with the rules by which it is to be settled."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations
from string import ascii_uppercase

from ..answers import latex
from ..answers.equations import read_equation
from ..theory.proofs import MAX_ORDER, MAX_TERMS, Rule

_NAMES = {
    r"(.)\^\* = \1": "self-adjoint",
    r"(.)\^\*\1 = \1\1\^\*": "normal",
    r"(.)\^\*\1 = I": "an isometry",
    r"(.)\^[23] = 0": "nilpotent",
    r"(.)\^2 = \1": "idempotent",
}

_ALGEBRA = (
    r"For example, from (1) $A^2 = A$, (2) $B^2 = B$ and (3) $AB + BA = 0$, this proves $AB = 0$:"
    "\n"
    r"$$\begin{aligned} (4)\ & AB(I + A) = 0 && \text{by } A E_3, E_1 B \\ "
    r"(5)\ & ABA + BA = 0 && \text{by } E_3 A, B E_1 \\ "
    r"(6)\ & AB = 0 && \text{by } E_3, E_4, E_5 \end{aligned}$$"
)
_RULES: dict[Rule, str] = {
    "inverse": r"A line $YX = cI$, with $c \neq 0$, may instead be justified "
    r"$\text{by inverse}$, if $XY - cI$ is such a combination, for some way to cut the factors "
    r"of its left side in two. For example, (1) $AB = A + B$ gives "
    r"$(2)\ (B - I)(A - I) = I \text{ by inverse } E_1$.",
    "trace": r"A line whose left side minus right side is $D$ may instead be justified "
    r"$\text{by trace}$, if $D^*D$ is such a combination once words of equal trace are "
    r"identified: a word, its rotations, and their adjoints. For example, (1) $A^*AB = 0$ gives "
    r"$(2)\ AB = 0 \text{ by trace } B^* E_1$. After the terms, $\text{with } Y, Z$ lets "
    r"$D^*D + \beta Y^*Y + \gamma Z^*Z$ stand for $D^*D$, for any $\beta, \gamma \geq 0$.",
}


def suppose(hypotheses: Sequence[str], letters: Sequence[str], *, adjoints: bool) -> str:
    space = "inner product" if adjoints else "vector"
    rows = [
        f"({number}) ${equation}${_remark(equation, hypotheses)}"
        for number, equation in enumerate(hypotheses, 1)
    ]
    opening = f"Suppose {latex.inline(letters)} are operators on a nonzero finite-dimensional"
    return "\n".join([f"{opening} real {space} space, and", *rows])


def _remark(equation: str, hypotheses: Sequence[str]) -> str:
    for pattern, name in _NAMES.items():
        if named := re.fullmatch(pattern, equation):
            X = named[1]
            if name == "self-adjoint" and f"{X}^2 = {X}" in hypotheses:
                name = "self-adjoint, and so an orthogonal projection"
            return f" (${X}$ is {name})"
    return ""


def instructions(letters: Sequence[str], rules: Sequence[Rule]) -> str:
    adjoints = "trace" in rules
    form = r",\ ".join(rf"{x} = \ldots" for x in letters)
    return "\n".join(
        [
            f"A counterexample is ${form}$, each a square pmatrix of rational numbers, all of one "
            f"size from 1 to {MAX_ORDER}, for which every hypothesis holds and the claim does not."
            + " The adjoint is the transpose."
            * adjoints,
            "A proof is a list of equations, numbered on from the hypotheses, that ends with the "
            "claim. Write $E_k$ for the left side minus the right side of equation $(k)$. Each "
            f"line cites at most {MAX_TERMS} terms $a E_j b${' or $a E_j^* b$' * adjoints}, where "
            "$(j)$ is an earlier equation, and $a$ and $b$ are absent or any polynomials in the "
            f"operators{' and their adjoints' * adjoints}. The line is valid if its left side "
            "minus its right side is a linear combination of those terms, when all is expanded "
            "with no letters commuting. You need not give the coefficients. A row $X := \\ldots$ "
            "needs no number, and names an expression with a new letter for use anywhere below it. "
            + _ALGEBRA,
            *[_RULES[rule] for rule in rules],
            "If the claim is true, it can be proved in this way. Every line must be valid.",
        ]
    )


def canonical_number(hypotheses: Sequence[str]) -> int:
    """The same for the same equations, in any order, with any letters and any factors.

    It decides the split, so it never changes.
    """
    letters = sorted({x for x in "".join(hypotheses) if x.isupper()} - {"I"})
    spellings = (
        sorted([_spelled(E, order) for E in hypotheses]) for order in permutations(letters)
    )
    return int.from_bytes(";".join(min(spellings)).encode())


@lru_cache(maxsize=1024)
def _spelled(equation: str, letters: tuple[str, ...]) -> str:
    names = dict(zip(letters, ascii_uppercase))
    terms = sorted(read_equation(equation).renamed(names).primitive().items())
    sign = 1 if terms[0][1] > 0 else -1
    return "".join([f"{sign * c:+}{word}" for word, c in terms])
