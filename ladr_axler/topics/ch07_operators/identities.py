"""7A: identities with adjoints."""

from ...planting.draws import Level, Rng
from ...planting.hypotheses import Recipe
from ...planting.operators import (
    ISOMETRY,
    NORMAL,
    ORTHOGONAL_PROJECTION,
    PARTIAL_ISOMETRY,
    SELF_ADJOINT,
    SIGNED_PERMUTATION,
    SPARSE,
)
from ...planting.prover import Method
from ..proving import ProveOrRefute


class AdjointIdentity(ProveOrRefute):
    """Prove or refute an identity with adjoints, for which T*T = 0 must imply T = 0."""

    name, section, rules = "proof_adjoints", "7A", ("trace",)
    theorem = "T*T = 0 implies T = 0."

    @classmethod
    def recipe(cls, rng: Rng, level: Level) -> Recipe:
        methods: tuple[Method, ...] = "adjoint", "positivity"
        named = SELF_ADJOINT, SELF_ADJOINT, NORMAL, ISOMETRY, ORTHOGONAL_PROJECTION
        others = [PARTIAL_ISOMETRY, SPARSE] if level < 3 else [PARTIAL_ISOMETRY]
        sorts = [(sort, other) for sort in named for other in others]
        return Recipe(
            sorts=[*sorts, (SELF_ADJOINT, NORMAL), (ORTHOGONAL_PROJECTION, SIGNED_PERMUTATION)],
            dimensions=level.pick([2, 3], [2, 3], [3]),
            relations=level.pick([0, 1], [0, 1], [1], [1], [1], [1], [1, 2], [2]),
            lengths=range(level.pick(2, 2, 3), 5),
            trinomials=2 if level < 8 else 3,
            methods=methods,
            reach=level.pick(6, 6, 6, 6, 6, 6, 7, 7, 7, 8),
        )
