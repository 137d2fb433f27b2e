"""9D: tensor products."""

from fractions import Fraction
from functools import cached_property
from itertools import chain, product
from typing import Self

from ...answers import MATRICES, RATIONAL, Matrices, Vectors, latex
from ...exact import Matrix, Vector
from ...givens.given import Given
from ...givens.inner_products import InnerProduct, dot_product
from ...givens.maps import LinearMap
from ...givens.spaces import Euclidean, MatrixSpace, Space
from ...planting.draws import Level, Rng
from ...planting.inner_products import draw_inner_product, draw_weighted
from ...planting.lattices import sheared, unimodular
from ...planting.maps import present
from ...planting.orthogonality import any_proportional, independent_list
from ...planting.spaces import draw_pair_of_spaces
from ...theory.conditions import Conditions
from ...working import maps, powers, rows
from ...working.gram import gram_of
from ...working.notation import columns, dot
from ...working.steps import Work
from ...working.terms import Value, sum_of_products, total
from ..base import Topic, Witness, mistake


class TensorSum(Given, tag="TensorSum"):
    """v₁ ⊗ w₁ + ⋯ + vₘ ⊗ wₘ."""

    split_by = "vs", "ws"

    vs: Vectors
    ws: Vectors

    @cached_property
    def coordinates(self) -> Matrix:
        """Entry (j, k) is the coefficient of eⱼ ⊗ fₖ, for the standard bases."""
        return Matrix.from_columns(self.vs) @ Matrix(self.ws)

    def write(self, V: Space, W: Space) -> str:
        return " + ".join(
            rf"{_factor(V, V.write(v))} \otimes {_factor(W, W.write(w))}"
            for v, w in zip(self.vs, self.ws)
        )


class TensorInnerProduct(Topic[Fraction]):
    """The inner product of two tensors."""

    name, section, kind = "tensor_inner_product", "9D", RATIONAL
    split_by = "on_V", "on_W", "s", "t"
    theorem = (
        "From level 6, one tensor may be Σ uₖ ⊗ Tuₖ over an orthonormal basis that is not given, "
        "and expansion in that basis removes it."
    )

    on_V: InnerProduct
    on_W: InnerProduct
    s: TensorSum | LinearMap
    """A map T stands for Σ uₖ ⊗ Tuₖ, which is the same for every orthonormal basis of V."""
    t: TensorSum

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Fraction]:
        n, m = level.pick(2, 2, 3, 3, 3, 4, 4, 5, 6, 7), level.pick(2, 2, 2, 3, 3, 3, 4, 4, 5, 6)
        V, W = draw_pair_of_spaces(rng, level, n, m)
        on_V = draw_inner_product(rng, level, V)
        # Only V may have a Gram matrix, as a prompt calls it G.
        on_W = (
            draw_inner_product(rng, level, W)
            if not isinstance(W, Euclidean)
            else draw_weighted(rng, W)
        )
        if level == 1:
            on_V, on_W = dot_product(V), dot_product(W)

        def draw(count: int) -> TensorSum:
            vs, ws = (
                tuple([rng.vector(k, level.pick(3, 4)) for _ in range(count)]) for k in (n, m)
            )
            return TensorSum(vs, ws)

        t = draw(level.pick(2, 2, 2, 2, 3, 3, 3, 4, 4, 5))
        if level >= 6 and rng.chance():
            T = rng.matrix(m, n, 3)
            value = sum([on_W(T @ v, w) for v, w in zip(t.vs, t.ws)], Fraction(0))
            return cls(on_V, on_W, present(rng, level, T, V, W), t), value
        s = draw(level.pick(1, 2, 2, 2, 2, 3, 3, 4, 4, 5))
        left = Matrix(s.vs) @ on_V.gram @ Matrix.from_columns(t.vs)
        right = Matrix(s.ws) @ on_W.gram @ Matrix.from_columns(t.ws)
        return cls(on_V, on_W, s, t), left.flatten().dot(right.flatten())

    def question(self) -> str:
        V, W = self.on_V.space, self.on_W.space
        if isinstance(self.s, TensorSum):
            given, s = "", self.s.write(V, W)
        else:
            basis = latex.abridged(latex.names("u", V.dim))
            given = (
                f"{self.s.define_on('T', 'V', 'W')} Let ${basis}$ be an orthonormal basis of $V$."
            )
            s = rf"\sum_{{k=1}}^{{{V.dim}}} u_k \otimes Tu_k"
        tensors = latex.display(f"s = {s}", f"t = {self.t.write(V, W)}")
        request = self.worded(
            rf"Compute $\langle s, t \rangle$ for {tensors}",
            rf"Let {tensors} What is $\langle s, t \rangle$?",
            f"Find the inner product of the tensors {tensors}",
        )
        return (
            rf"{self.on_V.define()} {self.on_W.define('W')} Give $V \otimes W$ the inner product "
            r"with $\langle v_1 \otimes w_1, v_2 \otimes w_2 \rangle = \langle v_1, v_2 \rangle "
            rf"\langle w_1, w_2 \rangle$. {given} {request}"
        )

    @cached_property
    def s_coordinates(self) -> Matrix:
        if isinstance(self.s, TensorSum):
            return self.s.coordinates
        # If the columns of U are orthonormal, then UUᵀ is the inverse of the Gram matrix.
        return self.on_V.gram.solve(self.s.matrix.transpose())

    def work(self, w: Work) -> Fraction:
        s, t = self.s, self.t
        if isinstance(s, TensorSum):
            w.say("Pair each term of $s$ with each term of $t$. First pair their factors in $V$.")
            left = _pairings(w, self.on_V, "G", [*product(s.vs, t.vs)])
            w.say("Then pair their factors in $W$, in the same order.")
            right = _pairings(w, self.on_W, "H", [*product(s.ws, t.ws)])
            w.say("Multiply these, and add over the pairs of terms:")
            x = sum_of_products(left, right)
        else:
            w.say(
                r"Any $v$ is $\sum_k \langle v, u_k \rangle u_k$, so the inner product of $s$ with "
                r"$v \otimes w$ is $\langle Tv, w \rangle$."
            )
            M = maps.matrix_of(w, s)
            maps.coordinates(w, self.on_V.space, t.vs)
            w.say("Apply it to the first factors of $t$:")
            images = [powers.applied(w, M, v) for v in t.vs]
            w.say("Pair each image with its second factor.")
            x = total(_pairings(w, self.on_W, "H", [*zip(images, t.ws)]))
            w.say("Add these:")
        found: Fraction = w.compute(x)
        return found

    def solve(self) -> Fraction:
        lowered = self.on_V.gram @ self.t.coordinates @ self.on_W.gram
        return self.s_coordinates.flatten().dot(lowered.flatten())

    @mistake
    def dot_product_of_the_coordinates(self) -> Fraction | None:
        if self.on_V.is_standard and self.on_W.is_standard:
            return None
        return self.s_coordinates.flatten().dot(self.t.coordinates.flatten())

    @mistake
    def pairing_only_matching_terms(self) -> Fraction | None:
        if not isinstance(self.s, TensorSum):
            return None
        terms = zip(self.s.vs, self.t.vs, self.s.ws, self.t.ws)
        return sum([self.on_V(a, b) * self.on_W(c, d) for a, b, c, d in terms], Fraction(0))


class ShortestTensorSum(Witness[Matrices]):
    """A tensor as a sum of as few simple tensors as possible."""

    name, section, kind = "shortest_tensor_sum", "9D", MATRICES.named("A", "B")
    split_by = "V", "W", "t"

    V: Space
    W: Space
    t: TensorSum

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrices]:
        n, m = level.pick(2, 3, 3, 4, 4, 5, 6, 7, 8, 9), level.pick(2, 2, 3, 3, 4, 4, 5, 6, 7, 8)
        rank = rng.integer(max(m // 2, min(m - 1, 2)), m - 1 - m // 6)
        spare_v, spare_w = rng.shuffled([1, int(level > 1)])
        bound = level.pick(3, 3, 2)
        vs = independent_list(rng, n, rank + spare_v, bound)
        ws = independent_list(rng, m, rank + spare_w, bound)
        # Terms v ⊗ 0 and 0 ⊗ w add nothing. Mixed in, they make both spans larger than the rank.
        left = Matrix.from_columns([*vs, *[vs[0] * 0] * spare_w])
        right = Matrix([*ws[:rank], *[ws[0] * 0] * spare_v, *ws[rank:]])
        while True:
            P = (sheared if level < 4 else unimodular)(rng, left.width)
            t = TensorSum((left @ P.matrix).columns(), (P.inverse @ right).rows())
            # Two terms with proportional factors would merge at sight.
            if all(t.vs + t.ws) and (level < 4 or not any(map(any_proportional, (t.vs, t.ws)))):
                answer = Matrix.from_columns(vs[:rank]), Matrix.from_columns(ws[:rank])
                return cls(*draw_pair_of_spaces(rng, level, n, m), t), answer

    def question(self) -> str:
        V, W = self.V, self.W
        equation = r"$t = v_1 \otimes w_1 + \dots + v_r \otimes w_r$"
        request = self.worded(
            f"Write {equation} with $r$ as small as possible.",
            f"Find a shortest expression {equation}.",
            f"Of all the ways to write {equation}, give one with the fewest terms.",
        )
        return (
            rf"{V.introduce()} {W.introduce('W')} In $V \otimes W$, let "
            f"{latex.display(f't = {self.t.write(V, W)}')} {request} "
            "Answer with two rational matrices $A$ and $B$ of $r$ columns each. Column $k$ of $A$ "
            rf"holds the coordinates of $v_k \in V$ with respect to {V.standard_basis}, and column "
            rf"$k$ of $B$ those of $w_k \in W$ with respect to {W.standard_basis}."
        )

    @cached_property
    def rank(self) -> int:
        return self.t.coordinates.rank()

    def work(self, w: Work) -> Matrices:
        maps.coordinates(w, self.V, self.t.vs)
        maps.coordinates(w, self.W, self.t.ws)
        w.say(
            "The first factors, as columns, times the second, as rows, give the coordinates of $t$:"
        )
        M = w.compute(Value(columns(self.t.vs)) * Matrix(self.t.ws))
        w.say("A sum of $r$ terms has rank at most $r$, so the fewest is the rank. Row reduce:")
        C, R = rows.factorization(w, M)
        w.say("So $A$ is the first factor, and $B$ is the transpose of the second.")
        return C, R.transpose()

    def conditions(self, answer: Matrices) -> Conditions:
        shapes = [(self.V.dim, self.rank), (self.W.dim, self.rank)]
        yield "A and B have the sizes of a shortest sum", [M.shape for M in answer] == shapes
        A, B = answer
        yield "the sum is t", A @ B.transpose() == self.t.coordinates

    @mistake
    def expanding_in_a_basis_of_one_factor(self) -> Matrices:
        return self.t.coordinates, Matrix.identity(self.W.dim)


def _pairings(
    w: Work, inner: InnerProduct, letter: str, pairs: list[tuple[Vector, Vector]]
) -> list[Fraction]:
    """The inner product of each pair."""
    maps.coordinates(w, inner.space, [*dict.fromkeys(chain(*pairs))])
    lowered = {v: v for _, v in pairs}
    if not inner.is_standard:
        G = gram_of(w, inner, letter)
        w.say(rf"Then $\langle u, v \rangle$ is the dot product of $u$ with ${letter}v$:")
        lowered = {v: powers.applied(w, G, v) for v in lowered}
    dots = [dot(u, lowered[v]) for u, v in pairs]
    return [w.compute(x) if len(pairs) <= 9 else w.compute(x, x.value) for x in dots]


def _factor(space: Space, vector: str) -> str:
    """A vector as it is written next to ⊗."""
    return vector if isinstance(space, Euclidean | MatrixSpace) else f"({vector})"
