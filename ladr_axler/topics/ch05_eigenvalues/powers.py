"""5D: high powers of an operator."""

from functools import cache, cached_property, reduce
from typing import Self

from ...answers import VECTOR, latex
from ...exact import Matrix, Polynomial, Vector, combination, squared_modulus
from ...givens.maps import ByAction, LinearMap
from ...givens.polynomials import ProductOfPowers, in_operator
from ...planting.complex_draws import dimension_over, draw_distinct, draw_field
from ...planting.draws import Level, Rng
from ...planting.eigenvectors import conceal
from ...planting.lattices import unimodular
from ...planting.maps import present
from ...planting.natural import perhaps_natural
from ...planting.spaces import draw_space
from ...theory.polynomials import Power
from ...working import factors, maps, powers, spectra
from ...working.steps import Work
from ..base import Topic, mistake

PERIOD = 12
CYCLOTOMIC = [Polynomial(c) for c in ([-1, 1], [1, 1], [1, 0, 1], [1, 1, 1], [1, -1, 1])]
"""Those of degree at most 2. Each divides z¹² − 1."""


class ByRecurrence(LinearMap, tag="ByRecurrence"):
    """By a relation p(T) = 0 and a basis v, Tv, T²v, … with as many vectors as p's degree."""

    relation: Polynomial
    orbit: tuple[Vector, ...]

    @cached_property
    def matrix(self) -> Matrix:
        last = -combination(self.relation.coefficients[:-1], self.orbit)
        return ByAction(self.domain, self.domain, self.orbit, (*self.orbit[1:], last)).matrix

    def define_on(self, name: str, domain: str = "V", codomain: str = "V") -> str:
        relation = latex.display(f"{in_operator(self.relation, name)} = 0")
        return (
            f"The vectors {self.domain.listing('v', self.orbit, end='')} form a basis of "
            f"${domain}$. Let ${name}$ be the operator on ${domain}$ such that "
            rf"${name}v_j = v_{{j+1}}$ for $1 \le j \le {len(self.orbit) - 1}$ and {relation}"
        )


class OperatorPower(Topic[Vector]):
    """Tᵏv, for a large k."""

    name, section, kind = "operator_power", "5D", VECTOR
    split_by = "T", "v", "k"
    theorem = (
        "From level 6, half of the operators are given by a relation p(T) = 0 and the first images "
        "of v, and k runs to many thousands."
    )

    T: LinearMap
    v: Vector
    k: int

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        if level >= 6 and rng.chance():
            return cls._plant_recurrence(rng, level)
        n, k = level.dimension, rng.integer(*level.pick((4, 6), (6, 9), (9 + level, 13 + level)))
        n = dimension_over(field := draw_field(rng, level), n)
        # With eigenvalues from a narrow range, one polynomial in T would serve every task.
        least, most = level.pick((2, 2), (2, 4), (4, 7))
        if (
            level < 6
            and field == "R"
            and (
                N := perhaps_natural(
                    rng, level, n, lambda N: least <= max(map(abs, N.spectrum)) <= most
                )
            )
        ):
            v = rng.dense_vector(n, 3)
            return cls(N.T, v, k), N.basis.operator(N.form.matrix**k) @ v
        count = level.pick(2, 2, 3, 3, 3, 4, 4, 5)
        square = least**2 if field == "R" else 5
        while max(map(squared_modulus, values := draw_distinct(rng, count, most, field))) < square:
            pass
        spectrum = (values * n)[:n]
        (A,), basis = conceal(rng, Matrix.diagonal(spectrum))
        c = rng.dense_vector(n, 2)
        image = basis.matrix @ Vector([a * λ.numerator**k for a, λ in zip(c.numerators, spectrum)])
        return cls(present(rng, level, A), basis.matrix @ c, k), image

    @classmethod
    def _plant_recurrence(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        """Each coordinate of Tʲv is a combination of the recurrence's fundamental solutions."""
        n, k = level - 2, rng.integer(100, level.pick(*[1000] * 7, 10_000, 10_000, 50_000))
        # A repeated factor keeps the powers from being periodic.
        exponents = {rng.choice(CYCLOTOMIC if n > 4 else CYCLOTOMIC[:2]): 2}
        while room := n - sum([q.degree * e for q, e in exponents.items()]):
            q = rng.choice([q for q in CYCLOTOMIC if q.degree <= room])
            exponents[q] = exponents.get(q, 0) + 1
        powers, W = tuple(exponents.items()), unimodular(rng, n).matrix
        *orbit, image = [W @ _fundamental_solutions(powers, j) for j in [*range(n), k]]
        V = draw_space(rng, level, n)
        return cls(
            ByRecurrence(V, V, ProductOfPowers(powers).value, tuple(orbit)), orbit[0], k
        ), image

    def question(self) -> str:
        T, V = self.T, self.T.domain
        listed = isinstance(T, ByRecurrence) and self.v == T.orbit[0]
        v, where = ("v_1", "") if listed else ("v", f", where $v = {V.write(self.v)}$")
        request = self.worded(
            f"Find ${latex.power('T', self.k)} {v}${where}.",
            f"What results when $T$ is applied {self.k} times to ${v}${where}?",
            f"A sequence has $w_{{j+1}} = Tw_j$ and starts at $w_0 = {v}${where}. "
            f"Determine $w_{{{self.k}}}$.",
        )
        return f"{T.define()} {request} {V.convention}"

    def work(self, w: Work) -> Vector:
        T, v = self.T, self.v
        if isinstance(T, ByRecurrence):
            orbit, p = list(T.orbit), T.relation
            maps.coordinates(w, T.domain, orbit, latex.names("v", len(orbit)))
            w.say(f"The relation says that ${latex.polynomial(p, 'z')}$ is $0$ at $T$.")
        else:
            M = maps.matrix_of(w, T)
            maps.coordinates(w, T.domain, [v], ["v"])
            if self.k < 10:
                w.say(f"Apply $M$ to the vector {self.k} times:")
                return reduce(lambda u, _: powers.applied(w, M, u), range(self.k), v)
            orbit, p = spectra.orbit(w, M, v)
        w.say(
            f"So ${latex.power('z', self.k)}$ may be replaced by its remainder on division by this "
            "polynomial. Reach it by repeated squaring."
        )
        r = factors.power_modulo(w, self.k, p)
        w.say("The coefficients of the last remainder combine the vector and its first images:")
        image: Vector = maps.combine(w, r.coordinates(p.degree), orbit)
        return image

    def solve(self) -> Vector:
        return self.T.matrix**self.k @ self.v

    @mistake
    def power_of_each_entry(self) -> Vector | None:
        if isinstance(self.T, ByRecurrence):
            return None
        return Matrix([[a**self.k for a in row] for row in self.T.matrix.rows()]) @ self.v

    @mistake
    def powers_taken_to_be_periodic(self) -> Vector | None:
        return self.T.matrix ** (self.k % PERIOD) @ self.v if self.k >= PERIOD else None


def _fundamental_solutions(powers: tuple[Power, ...], j: int) -> Vector:
    """At j: for each qᵉ and i < e, jⁱ times each coefficient of zʲ modulo q."""
    return Vector.over(
        [j**i * a for q, e in powers for i in range(e) for a in _remainder(q, j % PERIOD)]
    )


@cache
def _remainder(q: Polynomial, j: int) -> tuple[int, ...]:
    return (Polynomial.monomial(j) % q).coordinates(q.degree).numerators
