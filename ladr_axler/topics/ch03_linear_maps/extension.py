"""3A: a linear map is determined by its values on a basis."""

from typing import Self

from ...answers import VECTOR, latex
from ...exact import Matrix, Vector, combination
from ...givens.maps import ByAction
from ...planting.draws import Level, Rng
from ...planting.ranks import injective_matrix
from ...planting.spaces import draw_codomain, draw_space
from ...working import maps, rows
from ...working.steps import Work
from ...working.terms import sum_of_products
from ..base import Topic, mistake


class LinearExtension(Topic[Vector]):
    """The value of a linear map at a vector, from its values on a list that spans that vector."""

    name, section, kind = "linear_extension", "3A", VECTOR
    split_by = "T", "v"

    T: ByAction
    v: Vector

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        k = level.dimension
        if level >= 4 and rng.chance():
            # The list spans only a hyperplane, so the values determine Tv but not T.
            inputs = injective_matrix(rng, k + 1, k).transpose()
        else:
            inputs = injective_matrix(rng, k, k)
        V = draw_space(rng, level, inputs.width)
        W = draw_codomain(rng, level, rng.integer(2, level.pick(2, 3)) + level // 3)
        images = tuple([rng.vector(W.dim, level.between(4, 9)) for _ in range(k)])
        c = rng.dense_vector(k, level.pick(3, 4, 5, 5, 6, 7, 8, 9))
        T = ByAction(V, W, inputs.rows(), images)
        return cls(T, combination(c, T.basis)), combination(c, images)

    def question(self) -> str:
        V, W = self.T.domain, self.T.codomain
        v, value = V.letter, f"${V.letter} = {V.write(self.v)}$"
        request = self.worded(
            f"Find $T({v})$ for {value}.",
            f"To which vector must $T$ take {value}?",
            f"Let {value}. Use linearity to compute $T({v})$.",
        )
        return (
            rf"{V.introduce()} {W.introduce('W')} Suppose that $T \colon V \to W$ is a linear map "
            f"{self.T.rule('T')} {request} {W.convention}"
        )

    def work(self, w: Work) -> Vector:
        T = self.T
        maps.coordinates(w, T.domain, [*T.basis, self.v])
        w.say(
            f"Write ${T.domain.letter}$ as a combination of the vectors whose images are given, "
            f"with coefficients ${latex.abridged(latex.names('c', len(T.basis)))}$:"
        )
        c = rows.unknowns(w, Matrix.from_columns(T.basis), self.v)
        maps.coordinates(w, T.codomain, T.images)
        w.say(f"By linearity, $T({T.domain.letter})$ is the same combination of the images:")
        image: Vector = w.compute(sum_of_products(c, T.images))
        return image

    @mistake
    def taking_the_list_for_the_standard_basis(self) -> Vector | None:
        return combination(self.v, self.T.images) if len(self.v) == len(self.T.images) else None
