"""Operators and maps whose structure comes from a handful of terms.

Each is drawn with a basis in which it is triangular, and its structure is read from there. A draw
gives None at level 1, or if what is asked for does not turn up; a topic then shows a matrix.

>>> from ladr_axler.planting.draws import Level, Rng
>>> N = natural_operator(Rng("a"), Level(4), 4, lambda N: N.distinct == 3 and not N.diagonalizable)
>>> N.basis.operator(N.form.matrix) == N.T.matrix
True
"""

from .maps import NaturalMap, natural_map
from .operators import natural_nilpotent, natural_operator, natural_self_adjoint, perhaps_natural
from .structure import NaturalOperator

__all__ = [
    "NaturalMap",
    "NaturalOperator",
    "natural_map",
    "natural_nilpotent",
    "natural_operator",
    "natural_self_adjoint",
    "perhaps_natural",
]
