"""3A and 3D: what follows from equations between products of operators."""

from ...planting.draws import Level, Rng
from ...planting.hypotheses import Recipe
from ...planting.operators import MAP, PERMUTATION, SIGNED_PERMUTATION, SPARSE
from ..proving import ProveOrRefute


class WordProblem(ProveOrRefute):
    """Prove or refute an equation between products of operators."""

    name, section = "proof_words", "3A"
    theorem = "Two ways to rewrite one product give a new equation."

    @classmethod
    def recipe(cls, rng: Rng, level: Level) -> Recipe:
        singular = [(MAP, MAP), (PERMUTATION, MAP)]
        shortest = level.pick(2, 2, 3, 3, 3, 4, 4, 5, 5, 6)
        longest = level.pick(4, 4, 5, 5, 5, 6, 6, 7, 7, 8)
        return Recipe(
            sorts=[(PERMUTATION, PERMUTATION), *(singular if level < 8 else [])],
            dimensions=level.pick([3, 4], [3, 4], [4, 5], [4, 5], [4, 5], [4, 5], [5, 6]),
            relations=level.pick([2], [2], [2], [2, 3], [2, 3], [2, 3], [3], [3], [3], [3, 4, 4]),
            lengths=range(shortest, longest + 1),
            variety=level.pick(24, 24, 24, 24, 24, 40, 40, 60),
            lean=level.pick(1, 1, 2),
        )


class OneSidedInverses(ProveOrRefute):
    """Prove or refute an identity for which a left inverse must be a right inverse."""

    name, section, rules = "proof_inverses", "3D", ("inverse",)
    theorem = "In finite dimension, ST = I implies TS = I."

    @classmethod
    def recipe(cls, rng: Rng, level: Level) -> Recipe:
        return Recipe(
            sorts=[(SPARSE, SPARSE), (SPARSE, SPARSE), (SIGNED_PERMUTATION, SPARSE)],
            dimensions=level.pick([2, 3], [2, 3], [3]),
            relations=level.pick([0], [0], [0], [1], [1], [1], [1], [1], [1, 2]),
            lengths=range(level.pick(4, 3), level.pick(5, 5, 6, 6, 6, 6, 6, 7)),
            trinomials=9,
            methods=("inverse",),
        )
