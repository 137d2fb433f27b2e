"""Which split a problem is in. This hash is frozen: a change would put train problems in eval."""

from hashlib import blake2b
from typing import Literal

from ..exact import Matrix, Polynomial, Vector
from ..givens.given import Datum, Given

Split = Literal["eval", "train"]


def split_of(problem: Given) -> Split:
    """One problem in eight is in eval. Only the numbers count: not topic, wording or setting."""
    text = ";".join(sorted(map(_text, problem.data())))
    return "train" if blake2b(text.encode(), digest_size=8).digest()[0] % 8 else "eval"


def _text(datum: Datum) -> str:
    top = datum.numerators if isinstance(datum, Vector | Matrix | Polynomial) else datum.numerator
    return f"{top}/{datum.denominator}"
