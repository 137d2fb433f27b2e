"""2C: how small and how large a dimension can be."""

from ...givens.configurations import Subspaces
from ..structure import Extremes


class SubspaceExtremes(Extremes):
    """The least and greatest dimension of a sum or intersection of subspaces, given others."""

    name, section = "subspace_extremes", "2C"
    theorem = "Three subspaces need not be spanned by parts of one basis."
    levels = (
        (Subspaces(1, 1), 0, 0),
        (Subspaces(2, 1), 1, 1),
        (Subspaces(1, 2), 1, 1),
        (Subspaces(1, 2), 2, 2),
        (Subspaces(1, 2), 3, 2),
        (Subspaces(2, 2), 2, 2),
        (Subspaces(2, 2), 3, 3),
        (Subspaces(2, 2), 4, 3),
        (Subspaces(2, 2), 5, 4),
        (Subspaces(3, 2), 5, 4),
    )
