"""Two spaces, or two generic vectors, that share a prompt and so need different letters."""

from .draws import Level, Rng
from .spaces import AbstractSpace, Space, draw_space


def draw_pair_of_spaces(rng: Rng, level: Level, n: int, m: int) -> tuple[Space, Space]:
    """V and W of these dimensions. If both are abstract, their bases have different letters."""
    V, W = draw_space(rng, level, n), draw_space(rng, level, m)
    return V, AbstractSpace(m, "f") if isinstance(W, AbstractSpace) else W


def second_variables(V: Space) -> list[str]:
    """Names for the coordinates of a second vector."""
    return [a.replace("a", "b").replace("x", "y") for a in V.variables]
