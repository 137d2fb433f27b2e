"""How a prompt fixes the matrix of a linear map from one space to another."""

from .spaces import Space


def matrix_convention(name: str, **spaces: Space) -> str:
    """The sentence that fixes the matrix of a map. The domain comes first among the spaces."""
    bases = " and ".join(f"for ${letter}$ {V.standard_basis}" for letter, V in spaces.items())
    return (
        f"Use {bases}; column $k$ of the matrix holds the coordinates of the image under "
        f"${name}$ of the $k$th basis vector of ${next(iter(spaces))}$."
    )
