"""7A: a complex operator is determined by the numbers ⟨Tv, v⟩."""

from typing import Self

from ...answers import MATRIX, Vectors, latex
from ...exact import Matrix, Vector
from ...givens.inner_products import InnerProduct, dot_product
from ...planting.draws import Level, Rng
from ...planting.frames import draw_gram
from ...planting.inner_products import draw_weighted, over
from ...planting.lattices import sheared
from ...planting.orthogonality import draw_matrix
from ...planting.polarization import draw_probes, values_at
from ...planting.spaces import draw_space
from ...theory.inner_products import adjoint, polarized
from ...working import maps, rows
from ...working.notation import columns, star
from ...working.orthogonal import Geometry, multiplied
from ...working.polarization import form_from_pairs
from ...working.steps import Work
from ..base import Topic, mistake


class OperatorFromValues(Topic[Matrix]):
    """An operator on a complex space, from values of ⟨Tv, v⟩."""

    name, section, kind = "operator_from_values", "7A", MATRIX
    split_by = "inner", "basis", "probes", "values"

    inner: InnerProduct
    basis: Vectors
    probes: Vectors
    """Their coefficients on the basis."""
    values: Vector

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        n = level.pick(2, 2, 2, 3, 3, 3, 3, 3, 4, 4)
        V = over("C", draw_space(rng, level, n))
        inner: InnerProduct = dot_product(V) if level in (1, 2, 5) else draw_weighted(rng, V, 3)
        inner = draw_gram(rng, n, field="C") if level in (8, 10) else inner
        P = sheared(rng, n).matrix if level in (5, 7, 8, 9, 10) else Matrix.identity(n)
        T, probes = draw_matrix(rng, n, n, level.pick(4, 6), "C"), draw_probes(rng, level, n)
        probes = rng.shuffled(probes) if level > 2 else probes
        values = values_at(P.transpose() @ inner.gram @ T @ P, probes)
        return cls(inner, P.columns(), tuple(probes), values), T

    def question(self) -> str:
        V, names = self.inner.space, latex.names("v", len(self.basis))
        facts = [
            f"q({latex.linear(c, names)}) = {latex.number(value)}"
            for c, value in zip(self.probes, self.values)
        ]
        request = self.worded(
            "These values determine $T$. Find its matrix",
            "Recover $T$ from them, and give its matrix",
            "Just one operator has these values. Give its matrix",
        )
        return (
            f"{self.inner.define()} Let {V.listing('v', self.basis)} For an operator $T$ on $V$, "
            rf"the function $q(v) = \langle Tv, v \rangle$ has {latex.display(*facts)} {request} "
            f"{V.matrix_convention}"
        )

    def solve(self) -> Matrix:
        """The values give the matrix P*GTP of ⟨Tu, v⟩ in the basis."""
        Q = Matrix.from_columns(self.basis).inverse()
        F = Q.conjugate_transpose() @ polarized(self.probes, self.values) @ Q
        return self.inner.gram.solve(F)

    def work(self, w: Work) -> Matrix:
        F = form_from_pairs(w, self.probes, self.values, "T")
        w.say(r"Put $\langle Tv_k, v_j \rangle$ in row $j$, column $k$:")
        X, P = w.let("F", F.transpose()), columns(self.basis)
        if P != Matrix.identity(P.order):
            maps.coordinates(w, self.inner.space, self.basis, latex.names("v", P.order))
            w.say("Pass from these vectors to the standard basis. They are the columns of")
            Q = w.let("Q", rows.inverse(w, w.let("P", P)))
            w.say("So the same table for the standard basis is")
            X = multiplied(w, "K", star(Q), multiplied(w, "N", X, Q))
        V = Geometry.of(w, self.inner)
        if self.inner.is_standard:
            w.say("The standard basis is orthonormal, so this table is the matrix of $T$.")
        else:
            w.say(f"So ${X.text}$ is $G$ times the matrix of $T$.")
        found: Matrix = V.raised(X.value)
        return found

    @mistake
    def conjugating_the_first_slot(self) -> Matrix:
        return adjoint(self.solution, self.inner.gram)

    @mistake
    def the_self_adjoint_part(self) -> Matrix:
        return (self.solution + adjoint(self.solution, self.inner.gram)) / 2
