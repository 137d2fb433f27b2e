"""3B: how small and how large a null space or a range can be."""

from ...givens.map_configurations import PathOfMaps, Pencil
from ..structure import Extremes


class RankExtremes(Extremes):
    """The least and greatest dimension of a null space or range of products or sums of maps."""

    name, section = "rank_extremes", "3B"
    theorem = "The fundamental theorem applied to restrictions, and the normal form of two maps."
    levels = (
        (PathOfMaps(2), 1, 1),
        (PathOfMaps(3), 1, 1),
        (PathOfMaps(3), 2, 2),
        (PathOfMaps(3), 3, 2),
        (PathOfMaps(4), 3, 2),
        (PathOfMaps(4), 4, 3),
        (Pencil(3), 3, 3),
        (Pencil(4), 4, 3),
        (Pencil(4), 5, 4),
        (Pencil(5), 6, 4),
    )
