"""Small matrices from which catalogues of examples are made."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from ..exact import Matrix, Vector
from .catalogues import Block, Tier
from .draws import Rng
from .normal_forms import jordan


def scalars(*choices: Sequence[int]) -> list[Block]:
    """The blocks of dimension 1, with a list of values for each object."""
    return [[Matrix([[x]]) for x in values] for values in product(*choices)]


def shift(d: int) -> Matrix:
    """The nilpotent Jordan block."""
    return jordan(0, [d]).matrix


def permutation(images: Sequence[int]) -> Matrix:
    return Matrix.from_columns([Vector.unit(len(images), k) for k in images])


def sparse(rng: Rng, d: int, count: int, entries: Sequence[int] = (1, 1, 1, -1)) -> Matrix:
    """A d-by-d matrix with this many nonzero entries."""
    values = [rng.choice(entries) for _ in range(count)] + [0] * (d * d - count)
    return Matrix.unflatten(Vector.over(rng.shuffled(values)), d)


def spanning(rng: Rng, d: int, count: int) -> Matrix:
    """That many columns, each with one or two ones."""
    slots = [rng.sample(range(d), rng.integer(1, 2)) for _ in range(count)]
    return Matrix.over([[int(j in ones) for ones in slots] for j in range(d)])


def drawn(draw: Callable[[Rng, int], Block | None], counts: dict[int, int]) -> Tier:
    """So many blocks of each dimension, none of which is a direct sum on its face."""

    def tier(rng: Rng) -> Iterator[Block]:
        for d, count in counts.items():
            while count:
                if (block := draw(rng, d)) and _is_connected(block, d):
                    yield block
                    count -= 1

    return tier


def _is_connected(block: Block, d: int) -> bool:
    """Whether the entries tie all the coordinates together. A square matrix is an operator's or a
    form's, and any other spans a subspace by its columns, or by its rows if they have length d."""
    ties = []
    for A in block:
        for k, line in enumerate(A.numerators if A.width == d else zip(*A.numerators)):
            ties.append({j for j in range(d) if line[j]} | ({k} if A.height == A.width else set()))
    reached = {0}
    for _ in range(d):
        reached = reached.union(*[tie for tie in ties if tie & reached])
    return len(reached) == d
