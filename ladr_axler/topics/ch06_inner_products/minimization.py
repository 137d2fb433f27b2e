"""6C: minimization problems, and the pseudoinverse that solves them."""

from fractions import Fraction
from typing import Self

from ...answers import MATRIX, POLYNOMIAL, latex
from ...exact import Matrix, Polynomial, Vector, range_of
from ...givens.formulas import write_terms
from ...givens.inner_products import InnerProduct, Integral, dot_product
from ...givens.maps import LinearMap
from ...givens.spaces import matrix_convention
from ...planting.draws import Level, Rng
from ...planting.frames import Frame
from ...planting.inner_products import draw_integral, draw_scalars, draw_weighted, over
from ...planting.lattices import sheared
from ...planting.maps import present
from ...planting.natural import NaturalMap, natural_map
from ...planting.orthogonality import orthogonal_list, representing_polynomial
from ...planting.spaces import draw_pair_of_spaces
from ...theory.calculus import moments
from ...working import calculus, maps, rows
from ...working.gram import gram_of
from ...working.notation import star
from ...working.orthogonal import geometries, is_long, multiplied, times, unknowns
from ...working.steps import Work
from ...working.terms import Value, total
from ..base import Topic, mistake
from ..conjugates import complex_mistake
from ..drawn import Drawn


class BestPolynomialApproximation(Drawn[Polynomial]):
    """The polynomial of bounded degree that is nearest to a function, in the mean square."""

    name, section, kind = "best_polynomial_approximation", "6C", POLYNOMIAL
    split_by = "inner", "g", "h", "through"

    inner: Integral
    g: Polynomial
    h: Polynomial
    """The function is g(x) + h(x)|x|."""
    through: tuple[int, int] | None
    """A point that the graph must pass through."""

    @classmethod
    def draw(cls, rng: Rng, level: Level) -> Self:
        n = level.pick(2, 2, 3, 3, 3, 4, 4, 5, 5, 6)
        inner = draw_integral(rng, level, n)
        g = rng.polynomial(n + level.pick(0, 1, 0, 1, 1, 1, 2), 6)
        kinked = level >= 4 and inner.a < 0 < inner.b
        h = rng.polynomial(rng.integer(0, level // 4), 4) if kinked else Polynomial.over([])
        through = (rng.integer(inner.a, inner.b), rng.integer(-9, 9))
        return cls(inner, g, h, through if level >= 5 and rng.chance() else None)

    def certify(self, level: Level) -> Polynomial:
        p = representing_polynomial(self.inner, self.product_with)
        if self.through:
            # The least change in the value at x is along the polynomial that represents it.
            x, y = self.through
            k = representing_polynomial(self.inner, lambda q: q(x))
            p += k * ((y - p(x)) / k(x))
        return p

    def product_with(self, q: Polynomial) -> Fraction:
        """⟨f, q⟩. An antiderivative of h|x|qw is that of hxqw from 0, times the sign of x."""
        inner, smooth = self.inner, self.inner.total(self.g * q)
        if not self.h:
            return smooth
        F = (Polynomial.monomial(1) * self.h * q * inner.weight).antiderivative()
        return smooth + F(inner.b) + F(inner.a)

    def question(self) -> str:
        f = latex.polynomial(self.g)
        if self.h:
            kink = write_terms([self.h], [r"\lvert x \rvert"])
            f += f" - {kink[1:]}" if kink.startswith("-") else f" + {kink}"
        condition = " with $p({}) = {}$".format(*self.through) if self.through else ""
        error = self.inner.write(r"\bigl(f(x) - p(x)\bigr)^2")
        allowed = f"$p$ of degree at most {self.inner.space.dim - 1}{condition}"
        return self.worded(
            f"Let $f(x) = {f}$. Among the real polynomials {allowed}, find the one that minimizes "
            f"{latex.display(error)}",
            f"Find the real polynomial {allowed} that best approximates $f(x) = {f}$, in the sense "
            f"that it gives the least value to {latex.display(error)}",
            f"For $f(x) = {f}$, measure the error of a polynomial $p$ by {latex.display(error)} "
            f"Which real polynomial {allowed} has the smallest error?",
        )

    def products(self) -> Vector:
        """⟨f, 1⟩, ⟨f, x⟩, ⟨f, x²⟩, …."""
        inner, g = self.inner, self.g
        xh = Polynomial.monomial(1) * self.h
        pieces = [(inner.a, 0, g - xh), (0, inner.b, g + xh)] if xh else [(inner.a, inner.b, g)]
        n, width = inner.space.dim, max(g.degree, xh.degree) + 1
        parts = [moments(a, b, inner.weight, n, width) @ f.coordinates(width) for a, b, f in pieces]
        return sum(parts, Vector.zero(n))

    def solve(self) -> Polynomial:
        G, products = self.inner.gram, self.products()
        if self.through is None:
            return Polynomial.from_coordinates(G.solve(products))
        # The normal equations, bordered for a Lagrange multiplier.
        x, y = self.through
        return Polynomial([*_bordered(G, x).solve(Vector([*products, y]))][:-1])

    def work(self, w: Work) -> Polynomial:
        inner, w.variable = self.inner, "x"
        w.say("The integral is the squared distance from $f$ to $p$ in an inner product space.")
        G, xh = gram_of(w, inner).value, Polynomial.monomial(1) * self.h
        pieces = [(inner.a, inner.b, self.g)]
        if xh:
            w.say(r"To the left of $0$, $\lvert x \rvert$ is $-x$, and to the right it is $x$:")
            pieces = [(inner.a, 0, w.compute(Value(self.g) - xh))]
            pieces += [(0, inner.b, w.compute(Value(self.g) + xh))]
        products = []
        for k in range(G.order):
            w.say(
                f"The inner product of $f$ with ${latex.power('x', k) or 1}$ is"
                + " the sum of" * bool(xh)
            )
            q = Polynomial.monomial(k) * inner.weight
            parts = [
                calculus.integral(w, calculus.times(q, f) if q.degree else f, a, b)
                for a, b, f in pieces
            ]
            products.append(w.compute(total(parts)) if xh else parts[0])
        if self.through is None:
            w.say(
                "The nearest $p$ is the orthogonal projection of $f$, which has these same inner "
                "products. So its coefficients, from the constant term up, solve a system:"
            )
            return Polynomial(unknowns(w, G, Vector(products)))
        x, y = self.through
        w.say(
            f"At the nearest $p$, the error is orthogonal to each polynomial that is $0$ at ${x}$. "
            f"So its inner products are one multiple of the values at ${x}$. With that multiple as "
            f"a last unknown, and the value of $p({x})$ as a last equation, solve for the "
            "coefficients of $p$, from the constant term up:"
        )
        return Polynomial([*unknowns(w, _bordered(G, x), Vector([*products, y]))][:-1])

    @mistake
    def dropping_the_higher_powers(self) -> Polynomial:
        return self.g % Polynomial.monomial(self.inner.space.dim)

    @mistake
    def taking_the_powers_to_be_orthogonal(self) -> Polynomial | None:
        G = self.inner.gram
        coefficients = [a / b for a, b in zip(self.products(), G.main_diagonal())]
        return None if G.is_diagonal() else Polynomial(coefficients)


class Pseudoinverse(Topic[Matrix]):
    """The pseudoinverse of a linear map between inner product spaces."""

    name, section, kind = "pseudoinverse", "6C", MATRIX
    split_by = "on_V", "on_W", "T"

    on_V: InnerProduct
    on_W: InnerProduct
    T: LinearMap

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Matrix]:
        field, level = draw_scalars(rng, level)
        sizes = level.pick((2, 3), (2, 3), (2, 3), (3, 3), (3, 4), (4, 4), (4, 5), (4, 6), (5, 6))
        rank = level.pick(1, 1, 2, 2, 2, 2, 3, 3, 3, 4)
        n, m = rng.shuffled(sizes)
        natural = natural_map(rng, level, n, m, rank) if field == "R" and rng.chance(2, 5) else None
        if natural:
            return cls.plant_natural(natural)
        V, W = (over(field, U) for U in draw_pair_of_spaces(rng, level, n, m))
        on_V, on_W = (
            draw_weighted(rng, space, 3) if rng.chance(odds, 6) else dot_product(space)
            for space, odds in ((V, level.pick(0, 4, 4, 5, 6)), (W, level.pick(0, 4)))
        )
        # T kills what is orthogonal to the vectors of E, and C takes them to the span of F's.
        E, F = (
            Frame(inner, tuple(orthogonal_list(rng, inner, rank, bound=level.pick(4, 3, 2))))
            for inner in (on_V, on_W)
        )
        C = sheared(rng, rank)
        T = F.matrix @ C.matrix @ Matrix(E.forms)
        answer = E.reciprocal @ C.inverse @ Matrix(F.duals)
        return cls(on_V, on_W, present(rng, level, T, V, W)), answer

    @classmethod
    def plant_natural(cls, natural: NaturalMap) -> tuple[Self, Matrix]:
        """T† = (T*T + K)⁻¹T*, for any positive K whose range is null T."""
        T, adjoint = natural.T, natural.T.matrix.transpose()
        square = sum([Matrix.outer(v, v) for v in natural.null_basis], adjoint @ T.matrix)
        return cls(dot_product(T.domain), dot_product(T.codomain), T), square.solve(adjoint)

    def question(self) -> str:
        V, W = self.T.domain, self.T.codomain
        name, least = r"$T^\dagger \colon W \to V$", r"minimize $\lVert Tv - w \rVert$"
        request = self.worded(
            f"The pseudoinverse {name} sends $w$ to the vector of least norm among the "
            rf"$v \in V$ that {least}. Find its matrix.",
            rf"For $w \in W$, let $T^\dagger w$ be the shortest of the vectors $v$ that {least}. "
            f"Find the matrix of the linear map {name}.",
            f"Find the matrix of the pseudoinverse {name}, which is 0 on the orthogonal complement "
            r"of the range of $T$, and has $T^\dagger Tv = v$ for each $v$ orthogonal to the null "
            "space of $T$.",
        )
        return (
            f"{self.on_V.define()} {self.on_W.define('W')} {self.T.define_on('T', 'V', 'W')} "
            f"{request} " + matrix_convention(r"T^\dagger", W=W, V=V)
        )

    def pseudoinverse(self, G: Matrix, H: Matrix, *, conjugating: bool = True) -> Matrix:
        """T†w lies in range T* = (null T)⊥, and T of it differs from w by a normal to range T."""
        T = self.T.matrix
        bar = T.conjugate() if conjugating else T
        N = G.solve(Matrix.from_columns(range_of(bar.transpose()).basis))
        products = Matrix(range_of(bar).basis) @ H
        return N @ (products @ T @ N).solve(products)

    def solve(self) -> Matrix:
        return self.pseudoinverse(self.on_V.gram, self.on_W.gram)

    def work(self, w: Work) -> Matrix:
        M, (V, W) = maps.matrix_of(w, self.T), geometries(w, self.on_V, self.on_W)
        w.say(f"Row reduce ${M.text}$.")
        pivot_columns, reduced = rows.factorization(w, M.value)
        w.say("The columns of the first factor are a basis of the range:")
        C = w.let(w.unused("C D"), pivot_columns)
        w.say("This takes a vector to its inner products with them:")
        Y = W.paired(C)
        w.say(
            "The rows of the second factor are the equations of the null space. So the vectors "
            "that represent them, a basis of its orthogonal complement, are the columns of $E$:"
        )
        E = w.let(
            "E", V.raised(w.compute(star(reduced))) if not V.inner.is_standard else star(reduced)
        )
        w.say(
            r"Now $T^\dagger w$ is $Ec$ for some $c$, and $T$ takes it to the projection of $w$ "
            f"onto the range. So ${Y.text}{M.text}Ec$ agrees with ${Y.text}w$. Multiply out:"
        )
        K = multiplied(w, "K", Y, multiplied(w, "N", M, E))
        w.say(f"So $c$ is $K^{{-1}}{Y.text}w$. Row reduce $K$ beside ${Y.text}$:")
        X = w.name("X", rows.solve(w, K.value, Y.value, brief=is_long(K.value)))
        w.say(r"Call this $X$. The matrix of $T^\dagger$ is")
        found: Matrix = times(w, E, X)
        return found

    @complex_mistake
    def forgetting_the_conjugate(self) -> Matrix:
        return self.pseudoinverse(self.on_V.gram, self.on_W.gram, conjugating=False)

    @mistake
    def using_dot_products(self) -> Matrix | None:
        if self.on_V.is_standard or self.on_W.is_standard:
            return None
        return self.pseudoinverse(*map(Matrix.identity, self.T.matrix.transpose().shape))

    @mistake
    def the_transpose(self) -> Matrix:
        return self.T.matrix.transpose()


def _bordered(G: Matrix, x: int) -> Matrix:
    powers = [x**k for k in range(G.order)]
    return Matrix([*[[*row, c] for row, c in zip(G.rows(), powers)], [*powers, 0]])
