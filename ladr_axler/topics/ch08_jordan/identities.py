"""8D: identities that need the trace."""

from ...planting.draws import Level, Rng
from ...planting.hypotheses import Recipe
from ...planting.operators import IDEMPOTENT, NORMAL, PARTIAL_ISOMETRY, SELF_ADJOINT, SPARSE
from ...planting.prover import Method
from ..proving import ProveOrRefute


class TraceIdentity(ProveOrRefute):
    """Prove or refute an identity with adjoints, for which tr ST = tr TS is needed."""

    name, section, rules = "proof_trace", "8D", ("inverse", "trace")
    theorem = "tr ST = tr TS, and tr T*T = 0 implies T = 0."

    @classmethod
    def recipe(cls, rng: Rng, level: Level) -> Recipe:
        methods: tuple[Method, ...] = "adjoint", "inverse", "positivity", "trace"
        firsts = [SELF_ADJOINT, SELF_ADJOINT, NORMAL, PARTIAL_ISOMETRY if level < 3 else IDEMPOTENT]
        others = [PARTIAL_ISOMETRY, SPARSE] if level < 3 else [PARTIAL_ISOMETRY]
        return Recipe(
            sorts=[(sort, other) for sort in firsts for other in others],
            dimensions=level.pick([2, 3], [2, 3], [3]),
            relations=level.pick([0, 1], [0, 1], [1], [1], [1], [1], [1], [1, 2]),
            lengths=range(level.pick(2, 2, 3), 5),
            trinomials=6 if level < 8 else 7,
            methods=methods,
            reach=level.pick(6, 6, 6, 6, 6, 6, 7, 7, 7, 8),
        )
