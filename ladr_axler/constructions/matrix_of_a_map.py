"""How a prompt fixes the matrix of a linear map from one space to another."""

from .spaces import COLUMNS, Space


def matrix_convention(name: str, **spaces: Space) -> str:
    """The sentences that fix the matrix of a map. The domain comes first among the spaces."""
    bases = {f"${letter}$": V.standard_basis for letter, V in spaces.items()}
    if len(shared := set(bases.values())) == 1:
        bases = {" and ".join(bases): shared.pop()}
    choices = " ".join(f"For {letters}, use {basis}." for letters, basis in bases.items())
    return f"{choices} {COLUMNS} of ${next(iter(spaces))}$ under ${name}$."
