"""Two spaces, or two generic vectors, that share a prompt and so need different letters."""

from .draws import Level, Rng
from .maps import draw_codomain
from .spaces import Space, draw_space


def draw_pair_of_spaces(rng: Rng, level: Level, n: int, m: int) -> tuple[Space, Space]:
    """V and W of these dimensions. If both are abstract, their bases have different letters."""
    return draw_space(rng, level, n), draw_codomain(rng, level, m)


def second_variables(V: Space) -> list[str]:
    """Names for the coordinates of a second vector."""
    return [a.replace("a", "b").replace("x", "y") for a in V.variables]
