"""5A: polynomials in several operators."""

from ...planting.draws import Level, Rng
from ...planting.hypotheses import Recipe
from ...planting.operators import CUBE_ZERO, IDEMPOTENT, INVOLUTION, SPARSE, SQUARE_ZERO
from ..proving import ProveOrRefute


class PolynomialIdentity(ProveOrRefute):
    """Prove or refute an identity for idempotents, nilpotents and polynomial relations."""

    name, section = "proof_algebra", "5A"
    theorem = "Multiples of the hypotheses can be made to cancel in their longest terms."

    @classmethod
    def recipe(cls, rng: Rng, level: Level) -> Recipe:
        named = [INVOLUTION, CUBE_ZERO, SPARSE, IDEMPOTENT, SQUARE_ZERO]
        return Recipe(
            sorts=[(sort, SPARSE) for sort in named[: 5 if level < 8 else 3]],
            dimensions=level.pick([2, 3], [2, 3], [3]),
            relations=level.pick([1], [1, 2], [2], [2], [2], [2], [2], [2, 3], [2, 3], [3]),
            lengths=range(level.pick(2, 2, 3), level.pick(4, 5, 5, 5, 6)),
            trinomials=level.pick(7, 7, 7, 7, 7, 7, 7, 9),
        )
