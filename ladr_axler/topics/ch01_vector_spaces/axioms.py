"""1B: the definition of a vector space, where addition is not what it usually is."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property, partial, reduce
from operator import mul
from typing import Literal, Self

from ...answers import VECTOR, Vectors, latex
from ...exact import Matrix, Polynomial, Vector, combination
from ...givens.given import Given
from ...planting.draws import Level, Rng
from ...working.steps import Work
from ...working.terms import Array, Name, Term, Value, call, total
from ..base import Topic, mistake

Chart = Callable[[Vector], Vector]
"""An isomorphism from ℝⁿ with its usual operations, at the points with integer entries."""


Offset = Callable[[int, Sequence[Fraction]], Term]
"""For a fixed u: what coordinate k of u ⊕ v adds to vₖ, from the earlier coordinates of v."""


class UnusualAddition(Given):
    """Coordinate k of u ⊕ v is uₖ + vₖ plus a function of the earlier coordinates."""

    def __call__(self, u: Vector, v: Vector) -> Vector:
        raise NotImplementedError

    def offset(self, w: Work, u: Vector) -> Offset:
        raise NotImplementedError

    @property
    def dim(self) -> int:
        raise NotImplementedError

    def define(self) -> str:
        raise NotImplementedError

    def write(self, v: Vector) -> str:
        return latex.vector(v)

    @property
    def convention(self) -> str:
        return ""


class QuadraticAddition(UnusualAddition, tag="QuadraticAddition"):
    """x ⊕ y = L(x + y) + B(x₁y₁, …, xₙyₙ) + c."""

    split_by = "L", "B", "c"

    L: Matrix
    B: Matrix
    c: Vector

    @classmethod
    def plant(cls, rng: Rng, level: Level, n: int) -> tuple[Self, Chart]:
        plain, zero = (n + 1) // 2, rng.dense_vector(n, level.pick(3, 4, 6))
        bound = level.pick(2, 3, 4)
        rows = [[rng.nonzero(bound) if k < plain <= j else 0 for k in range(n)] for j in range(n)]
        B = Matrix.over(rows)
        shift = B @ Matrix.diagonal(zero)

        def chart(s: Vector) -> Vector:
            return zero + s + B @ Vector.over(a * (a - 1) // 2 for a in s.numerators)

        return cls(Matrix.identity(n) - shift, B, shift @ zero - zero), chart

    def __call__(self, u: Vector, v: Vector) -> Vector:
        products = Vector.over(map(mul, u.numerators, v.numerators), u.denominator * v.denominator)
        return self.L @ (u + v) + self.B @ products + self.c

    def offset(self, w: Work, u: Vector) -> Offset:
        def formula(k: int, v: Sequence[Fraction]) -> Term:
            terms: list[Term] = []
            for b, c, x, y in zip(self.B.rows()[k], self.L.rows()[k], u, v[:k]):
                terms += [Value(b) * x * y] * bool(b) + [Value(c) * (Value(x) + y)] * bool(c)
            return total([u[k], *terms, self.c[k]])

        return formula

    @property
    def dim(self) -> int:
        return len(self.c)

    def define(self) -> str:
        x, y, z = (latex.names(letter, self.dim) for letter in "xyz")
        formulas = []
        for k, (L, B) in enumerate(zip(self.L.rows(), self.B.rows())):
            terms = [(L[k], f"{x[k]} + {y[k]}")]
            for j in range(k):
                terms += [(B[j], f"{x[j]} {y[j]}"), (L[j], f"({x[j]} + {y[j]})")]
            formulas.append(f"{z[k]} = {latex.linear(*zip(*terms, (self.c[k], '')))}")
        left, right, total = map(latex.abridged, (x, y, z))
        return (
            rf"Let $V$ be the set $\mathbb{{R}}^{{{self.dim}}}$, and define "
            rf"$({left}) \oplus ({right}) = ({total})$ by {latex.display(*formulas)}"
        )


def _series(v: Vector) -> Polynomial:
    return Polynomial.over([v.denominator, *v.numerators], v.denominator)


def _truncated(p: Polynomial, n: int) -> Vector:
    """The coefficients of x, …, xⁿ."""
    return Vector.over((p.numerators + (0,) * n)[1 : n + 1], p.denominator)


class TruncatedProduct(UnusualAddition, tag="TruncatedProduct"):
    """p ⊕ q = gpq up to degree n, on polynomials with constant term 1."""

    split_by = ("g",)

    g: Vector

    @classmethod
    def plant(cls, rng: Rng, level: Level, n: int) -> tuple[Self, Chart]:
        def product(exponents: Vector) -> Vector:
            """(1 + x)^s₁ (1 + x²)^s₂ ⋯, one factor or its geometric series at a time."""
            a = [1] + [0] * n
            for k, s in enumerate(exponents.numerators, 1):
                for _ in range(abs(s)):
                    for j in range(n, k - 1, -1) if s > 0 else range(k, n + 1):
                        a[j] += a[j - k] if s > 0 else -a[j - k]
            return Vector.over(a[1:])

        c = Vector.over([rng.nonzero(2), *rng.integers(n - 1, 6)])
        return cls(product(c)), lambda s: product(s - c)

    def __call__(self, u: Vector, v: Vector) -> Vector:
        return _truncated(_series(u) * _series(v) * _series(self.g), self.dim)

    def offset(self, w: Work, u: Vector) -> Offset:
        def lower_terms(h: Vector) -> Offset:
            return lambda k, v: total([h[k], *[Value(h[k - 1 - j]) * v[j] for j in range(k)]])

        h = self.g
        if u:
            w.say("The fixed factor times the first summand has the coefficients")
            h = w.compute(Array(tuple([lower_terms(h)(k, [*u]) + u[k] for k in range(self.dim)])))
            w.say("Multiply this by the second, a power of $x$ at a time.")
        else:
            w.say("The first summand is $1$, so multiply the fixed factor by the second.")
        return lower_terms(h)

    @property
    def dim(self) -> int:
        return len(self.g)

    def define(self) -> str:
        return (
            f"Let $V$ be the set of real polynomials $p$ of degree at most {self.dim} with "
            rf"$p(0) = 1$. Define $p \oplus q$ by expanding the product "
            f"{latex.display(f'({self.write(self.g)})p(x)q(x)', end='')} "
            f"and deleting the terms of degree above {self.dim}."
        )

    def write(self, v: Vector) -> str:
        return latex.linear(
            _series(v).coordinates(self.dim + 1), [latex.power("x", k) for k in range(self.dim + 1)]
        )

    @property
    def convention(self) -> str:
        return (
            rf"In your answer, write $1 + a_1 x + \dots + a_{self.dim} x^{self.dim}$ as "
            f"$({latex.abridged(latex.names('a', self.dim))})$."
        )


class UnusualOperations(Topic[Vector]):
    """The zero, an inverse or a linear combination in a vector space with an unusual addition."""

    name, section, kind = "unusual_operations", "1B", VECTOR
    split_by = "add", "scalars", "vectors"

    asked: Literal["zero", "inverse", "combination"]
    add: UnusualAddition
    scalars: tuple[Fraction, ...]
    vectors: Vectors

    @classmethod
    def plant(cls, rng: Rng, level: Level) -> tuple[Self, Vector]:
        n = level.pick(2, 3, 3, 4, 4, 5, 6, 7, 8, 9)
        polynomials = level >= 9 or (level >= 2 and rng.chance(2, 3))
        add, chart = (TruncatedProduct if polynomials else QuadraticAddition).plant(rng, level, n)
        if level <= 2 and rng.chance(1, 5):
            return cls("zero", add, (), ()), chart(Vector.zero(n))
        s, t = rng.dense_vector(n, 3), rng.dense_vector(n, 2)
        if level <= 2 or (level <= 5 and rng.chance(1, 3)):
            return cls("inverse", add, (Fraction(-1),), (chart(s),)), chart(-s)
        a = Fraction(rng.choice(level.pick((2,), (2,), (2,), (2, 3), (2, 3, -2))))
        b = Fraction(rng.nonzero(1), rng.integer(2, 3)) if level >= 6 else Fraction(-1)
        t *= b.denominator
        return cls("combination", add, (a, b), (chart(s), chart(t))), chart(a * s + b * t)

    def question(self) -> str:
        given = [f"{name} = {self.add.write(v)}" for name, v in zip("uv", self.vectors)]
        task = self.worded(
            "Find its additive identity.",
            "Which element of $V$ is its zero vector?",
            r"Determine the $e$ in $V$ such that $w \oplus e = w$ for every $w$ in $V$.",
        )
        if self.asked == "inverse":
            request = self.worded(
                "Find the additive inverse of",
                "In this vector space, compute $-u$ for",
                r"Determine the $w$ for which $u \oplus w$ is the additive identity of $V$, where",
            )
            task = f"{request} {latex.display(*given)}"
        elif self.asked == "combination":
            a, b = (
                latex.number(λ) if λ > 0 else latex.parenthesized(latex.number(λ))
                for λ in self.scalars
            )
            total = rf"$({a} \odot u) \oplus ({b} \odot v)$"
            request = self.worded(
                f"Find {total}, where",
                f"Use them to evaluate the linear combination {total} of",
                f"Which element of $V$ is {total}? Here",
            )
            task = (
                r"The axioms determine $\lambda \odot w$ for every rational $\lambda$ and every "
                f"$w$ in $V$. {request} {latex.display(*given)}"
            )
        return (
            rf"{self.add.define()} With $\oplus$ as its addition, and a suitable scalar "
            rf"multiplication $\odot$, $V$ is a real vector space. {task} {self.add.convention}"
        )

    def work(self, w: Work) -> Vector:
        origin = Vector.zero(self.add.dim)
        if self.add.convention:
            w.say(r"Write each polynomial as the list of its coefficients of $x, x^2, \dots$.")
        w.say(
            rf"The zero vector $e$ makes ${latex.vector(origin)} \oplus e$ equal "
            f"${latex.vector(origin)}$."
        )
        e = self._difference(w, "e", origin, origin)
        multiples = [
            self._multiple(w, λ, Name(letter, v), e)
            for λ, letter, v in zip(self.scalars, "uv", self.vectors)
        ]
        if len(multiples) < 2:
            return multiples[0] if multiples else e
        w.say("Add the two multiples.")
        return self._sum(w, *multiples)

    def _plus(self, u: Vector, v: Vector) -> Term:
        return call(r"#1 \oplus #2", self.add, u, v)

    def _sum(self, w: Work, u: Vector, v: Vector) -> Vector:
        offset = self.add.offset(w, u)
        entries = Array(tuple([offset(k, [*v]) + v[k] for k in range(self.add.dim)]))
        found: Vector = w.compute(self._plus(u, v), entries)
        return found

    def _difference(self, w: Work, letter: str, target: Vector, u: Vector) -> Vector:
        """The y with u ⊕ y = target."""
        offset, y = self.add.offset(w, u), list[Fraction]()
        w.say("In each coordinate, subtract the known terms:")
        for k, name in enumerate(latex.names(letter, self.add.dim)):
            x = Value(target[k]) - offset(k, y)
            y.append(w.compute(Name(name, x.value), x))
        w.equate(self._plus(u, Vector(y)), target)
        return Vector(y)

    def _multiple(self, w: Work, λ: Fraction, v: Name, e: Vector) -> Vector:
        found: Vector = v.value
        text, d = v.text, λ.denominator
        for k in range(2, abs(λ.numerator) + 1):
            w.say(rf"For ${k} \odot {v.text}$, add ${v.text}$ to ${text}$.")
            found, text = self._sum(w, found, v.value), rf"{k} \odot {v.text}"
        if d > 1:
            w.say(
                f"Find the $h$ of which {d} copies add up to ${text}$. Coordinate $k$ of their sum "
                f"is ${d}h_k$ plus what it would be if $h_k$ and all later coordinates were $0$:"
            )
            h, text = Vector.zero(self.add.dim), "h"
            copies = r" \oplus ".join(["#1"] * d)
            for k in range(self.add.dim):
                known = call(rf"\left({copies}\right)_{k + 1}", partial(self._copies, d, k), h)
                h += (
                    Vector.unit(len(h), k)
                    * w.let(f"h_{k + 1}", (Value(found[k]) - known) / d).value
                )
            found = h
        if λ > 0:
            return found
        summand = f"({text})" if " " in text else text
        w.say(rf"The additive inverse $w$ of ${text}$ makes ${summand} \oplus w$ equal $e$.")
        return self._difference(w, "w", e, found)

    def _copies(self, d: int, k: int, h: Vector) -> Fraction:
        return reduce(self.add, [h] * d)[k]

    def _root(self, F: Callable[[Vector], Vector], slope: int, target: Vector) -> Vector:
        """The w with F(w) = target. Each pass gets one more coordinate right."""
        w = Vector.zero(n := self.add.dim)
        for k in range(n):
            error = target - F(w)
            step = [0] * k + [error.numerators[k]] + [0] * (n - k - 1)
            w += Vector.over(step, error.denominator * slope)
        return w

    @cached_property
    def zero(self) -> Vector:
        any_vector = Vector.zero(self.add.dim)
        return self._root(lambda w: self.add(any_vector, w), 1, any_vector)

    def _scaled(self, λ: Fraction, v: Vector) -> Vector:
        total, d = reduce(self.add, [v] * abs(λ.numerator)), λ.denominator
        part = self._root(lambda w: reduce(self.add, [w] * d), d, total) if d > 1 else total
        return part if λ > 0 else self._root(lambda w: self.add(part, w), 1, self.zero)

    def solve(self) -> Vector:
        return reduce(self.add, [*map(self._scaled, self.scalars, self.vectors)] or [self.zero])

    @mistake
    def the_usual_operations(self) -> Vector:
        return (
            combination(self.scalars, self.vectors) if self.vectors else Vector.zero(self.add.dim)
        )

    @mistake
    def inverting_to_the_usual_zero(self) -> Vector | None:
        if self.asked != "inverse":
            return None
        return self._root(lambda w: self.add(self.vectors[0], w), 1, Vector.zero(self.add.dim))
