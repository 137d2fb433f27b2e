"""3F: dual bases and dual maps."""

from math import comb, factorial
from typing import Literal, Self

from ...answers import VECTOR, VECTORS, Vectors, latex
from ...exact import Matrix, Polynomial, Vector, combination
from ...givens.formulas import derivative, write_terms
from ...givens.functionals import DUAL_MAP, ListOfFunctionals, dual_convention
from ...givens.maps import LinearMap
from ...givens.spaces import PolynomialSpace, Space
from ...planting.draws import Level, Rng
from ...planting.lattices import small_basis
from ...planting.maps import present
from ...planting.natural import natural_operator
from ...planting.spaces import draw_space
from ...theory.calculus import reading_row
from ...working import calculus, maps, rows
from ...working.steps import Work
from ...working.terms import Array, Name, Term, Value, combined, total
from ..base import Topic, mistake
from ..cases import ByCases, Case

_DUALITY = r"$\varphi_j(v_k)$ is $1$ if $j = k$ and $0$ otherwise"


class DualBasis(Topic[Vectors]):
    """The dual basis of a basis, or the basis that has a given dual basis."""

    name, section, kind = "dual_basis", "3F", VECTORS
    split_by = "space", "given"

    space: Space
    given: Vectors | ListOfFunctionals
    asked: Literal["functionals", "vectors"]

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vectors]:
        n = level.pick(2, 3, 4, 4, 5, 6, 7, 8, 9, 10)
        V = draw_space(rng, level, n)
        while n == 2:  # A plane has too few small unimodular bases.
            a, b, c, d = rng.dense_vector(4, 5).numerators
            if 0 < abs(area := a * d - b * c) <= 6:
                duals = Matrix.over([[d, -c], [-b, a]]) / area
                return cls(V, Matrix.over([[a, b], [c, d]]).rows(), "functionals"), duals.rows()
        basis, scales = small_basis(rng, level, n), rng.dense_vector(n, 2).numerators
        given = tuple([v * c for v, c in zip(basis.vectors, scales)])
        dual = tuple([φ / c for φ, c in zip(basis.duals, scales)])
        if rng.chance():
            return cls(V, ListOfFunctionals(V, Matrix(given)), "vectors"), dual
        return cls(V, given, "functionals"), dual

    def question(self) -> str:
        V = self.space
        names = latex.names(r"\varphi", V.dim)
        functionals, vectors = latex.abridged(names), latex.abridged(latex.names("v", V.dim))
        if isinstance(self.given, ListOfFunctionals):
            request = self.worded(
                f"Find the basis ${vectors}$ of $V$ that has ${functionals}$ as its dual basis, so",
                f"They are the dual basis of some basis ${vectors}$ of $V$. Recover it, recalling",
                f"Determine the vectors ${vectors}$ in $V$ such",
            )
            return (
                f"{V.introduce()} Let ${functionals}$ be the linear functionals on $V$ "
                f"{self.given.write(names)} {request} that {_DUALITY}. "
                f"List them in order. {V.convention}"
            )
        request = self.worded(
            f"Find its dual basis: the linear functionals ${functionals}$ such that {_DUALITY}.",
            f"Which basis ${functionals}$ of $V'$ is dual to it, so that {_DUALITY}?",
            f"Determine the linear functionals ${functionals}$ on $V$ for which {_DUALITY}.",
        )
        return (
            f"{V.introduce()} One basis of $V$ is {V.listing('v', self.given)} {request} "
            f"List them in order. {dual_convention(V)}"
        )

    @property
    def matrix(self) -> Matrix:
        given = self.given
        return given.matrix if isinstance(given, ListOfFunctionals) else Matrix(given)

    def work(self, w: Work) -> Vectors:
        if isinstance(self.given, ListOfFunctionals):
            A, given, sought = calculus.rows_of(w, self.given), r"\varphi_j", "v_k"
        else:
            maps.coordinates(w, self.space, self.given, latex.names("v", self.space.dim))
            A, given, sought = Matrix(self.given), "v_k", r"\varphi_j"
        w.say(
            f"Let $A$ have the ${given}$ as its rows. Its product with the matrix that has the "
            f"${sought}$ as its columns must be $I$."
        )
        inverse = rows.inverse(w, Name("A", A))
        w.say(f"The columns of this inverse are the ${sought}$.")
        return inverse.columns()

    @mistake
    def transposed_inverse(self) -> Vectors:
        return self.matrix.inverse().rows()


class PullbackInCoordinates(Case, tag="PullbackInCoordinates"):
    """(T′)ᵏφ, on spaces small enough for a matrix."""

    split_by = "T", "functional", "k"

    T: LinearMap
    functional: ListOfFunctionals
    k: int

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        n = level.dimension
        k = rng.integer(1, level.pick(1, 1, 1, 2)) if level <= 5 else level // 2
        if rng.chance() and (N := natural_operator(rng, level, n, fewest=3)):
            T, k = N.T, min(k, 3)
        else:
            m = n + rng.integer(-(n > 2), 1) * (k == 1 < level)
            T = present(rng, level, rng.matrix(m, n, 4 if k == 1 else 2))
        φ = rng.dense_vector(T.codomain.dim, level.pick(3, 4))
        # By the definition: the value of φ at the image of each basis vector.
        images = (T.matrix**k).transpose()
        return cls(T, ListOfFunctionals(T.codomain, Matrix([φ])), k), images @ φ

    def state(self) -> str:
        T, rule = self.T, self.functional.write([r"\varphi"])
        space, image = "V" if T.domain == T.codomain else "W", _dual_power(self.k)
        request = self.worded(
            f"Find ${image}$.",
            f"Which linear functional on $V$ is ${image}$?",
            f"Compute the element ${image}$ of the dual space of $V$.",
        )
        return (
            rf"{T.define()} Let $\varphi$ be the linear functional on ${space}$ {rule} "
            f"{DUAL_MAP} {request} {dual_convention(T.domain)}"
        )

    def work(self, w: Work) -> Vector:
        M, φ = maps.matrix_of(w, self.T), calculus.rows_of(w, self.functional)
        again = f", {self.k} times over" if self.k > 1 else ""
        w.say(
            r"To compose $\varphi$ with $T$, multiply its row of coefficients by "
            f"${M.text}${again}:"
        )
        for _ in range(self.k):
            x = Value(φ) * M
            φ = w.compute(x, x.substituted().unfolded())
        return φ.flatten()

    def solve(self) -> Vector:
        φ = self.functional.matrix
        for _ in range(self.k):
            φ = φ @ self.T.matrix
        return φ.flatten()

    def misread(self) -> Vector | None:
        A = self.T.matrix
        return A**self.k @ self.functional.matrix.flatten() if A.height == A.width else None


class PullbackAtAPoint(Case, tag="PullbackAtAPoint"):
    """(T′)ᵏφ for Tp = Σ cᵢ p⁽ⁱ⁾ and φ(p) = Σ bⱼ p⁽ʲ⁾(a), on polynomials of high degree."""

    split_by = "space", "c", "b", "a", "k"

    space: PolynomialSpace
    c: tuple[Polynomial, ...]
    b: Vector
    a: int
    k: int

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        c = tuple([rng.polynomial(i, 3) for i in range(3 + (level >= 10))])
        b, a, k = rng.dense_vector(level.between(1, 4), 4), rng.nonzero(2), 1 + (level >= 8)
        at_a = [[int(q.derivative(r)(a)) for r in range(q.degree + 1)] for q in c]
        weights = list(b.numerators)
        for _ in range(k):
            # Leibniz's rule: the jth derivative of cᵢ p⁽ⁱ⁾ is Σ C(j, r) cᵢ⁽ʳ⁾ p⁽ⁱ⁺ʲ⁻ʳ⁾.
            previous, weights = weights, [0] * (len(weights) + len(c) - 1)
            for j, weight in enumerate(previous):
                for i, derivatives in enumerate(at_a):
                    for r, value in enumerate(derivatives[: j + 1]):
                        weights[i + j - r] += weight * comb(j, r) * value
        return cls(PolynomialSpace(rng.integer(40, 100)), c, b, a, k), Vector(weights)

    @property
    def length(self) -> int:
        """How many derivatives at a, the 0th included, the answer involves."""
        return len(self.b) + self.k * (len(self.c) - 1)

    def state(self) -> str:
        image = write_terms(self.c, [derivative(i) for i in range(len(self.c))])
        at_a = [derivative(j, str(self.a)) for j in range(self.length)]
        value, names = latex.linear(self.b, at_a[: len(self.b)]), latex.names("c", self.length, 0)
        c, pulled = f"$({latex.abridged(names)})$", f"${_dual_power(self.k)}$"
        total = rf"$c_0 {at_a[0]} + c_1 {at_a[1]} + \dots + {names[-1]} {at_a[-1]}$"
        request = self.worded(
            f"Find the numbers {c} such that {pulled} takes each $p$ in $V$ to {total}.",
            f"The value of {pulled} at each $p$ in $V$ has the form {total}. Determine {c}.",
            f"For which constants {c} is {pulled} the functional that sends $p$ to {total}?",
        )
        return (
            f"{self.space.introduce()} Let $T$ be the operator on $V$ defined by "
            rf"{latex.display(f'(Tp)(x) = {image}')} Let $\varphi$ be the linear functional on $V$ "
            rf"defined by $\varphi(p) = {value}$. {DUAL_MAP} {request}"
        )

    def work(self, w: Work) -> Vector:
        a, w.variable = self.a, "x"
        w.say(f"Let $q_i$ multiply $p^{{(i)}}$ in $Tp$. Find its derivatives at ${a}$:")
        at_a = []
        for i, c in enumerate(self.c):
            q = w.let(f"q_{i}", c)
            derivatives = (calculus.derivative(w, q, r) for r in range(c.degree + 1))
            at_a.append([calculus.value(w, d, a) for d in derivatives])
        w.say(
            r"By Leibniz's rule, the $j$th derivative of $q_i p^{(i)}$ is the sum over $r$ of "
            r"$\binom{j}{r} q_i^{(r)} p^{(i + j - r)}$. Let $u_j$ list the coefficients of "
            rf"$p({a}), p'({a}), \dots$ in the $j$th derivative of $Tp$ at ${a}$:"
        )
        u = []
        for j in range(self.length - len(self.c) + 1):
            slots: list[list[Term]] = [[] for _ in range(self.length)]
            for i, values in enumerate(at_a):
                for r, value in enumerate(values[: j + 1]):
                    slots[i + j - r].append(Value(comb(j, r)) * value)
            u.append(w.let(f"u_{j}", Array(tuple([total(slot or [0]) for slot in slots]))))
        φ = self.b
        for k in range(1, self.k + 1):
            w.say(
                f"Composing with $T$ replaces each derivative by its $u_j$, so ${_dual_power(k)}$ "
                "is"
            )
            φ = w.compute(combined([*φ][: len(u)], u[: len(φ)]))
        return φ

    def solve(self) -> Vector:
        # The derivatives at a are the dual basis of the (x − a)ʲ/j!.
        width = self.length + self.k * max([q.degree for q in self.c])
        φ = combination(self.b, [reading_row(i, self.a, width) for i in range(len(self.b))])
        values = []
        for j in range(self.length):
            p = Polynomial.from_zeros([self.a] * j)
            for _ in range(self.k):
                p = sum([q * p.derivative(i) for i, q in enumerate(self.c)], Polynomial.over([]))
            values.append(φ.dot(p.coordinates(width)) / factorial(j))
        return Vector(values)

    def misread(self) -> Vector:
        """Treating the coefficients of T as constants."""
        symbol = Polynomial([q(self.a) for q in self.c])
        return (Polynomial.from_coordinates(self.b) * symbol**self.k).coordinates(self.length)


def _dual_power(k: int) -> str:
    return r"T'(\varphi)" if k == 1 else rf"(T')^{k}(\varphi)"


class DualMap(ByCases):
    """The image of a linear functional under a dual map, or under a power of one."""

    name, section, kind = "dual_map", "3F", VECTOR
    split_by = ("pullback",)
    theorem = (
        "From level 6, half the tasks are set in a space of polynomials too large for a matrix, "
        "where T′ must be applied by its definition and read off in a dual basis of derivatives."
    )

    pullback: Case

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        large = level >= 6 and rng.chance()
        pullback, answer = (PullbackAtAPoint if large else PullbackInCoordinates).plant(rng, level)
        return cls(pullback), answer

    @mistake
    def no_transpose_or_no_product_rule(self) -> Vector | None:
        return self.pullback.misread()
