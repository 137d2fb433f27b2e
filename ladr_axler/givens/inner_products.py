"""Inner products as prompts give them. Each recovers its Gram matrix from what the prompt shows."""

from fractions import Fraction
from functools import cached_property

from ..answers import latex
from ..exact import Matrix, Polynomial, Vector
from ..exact.vector import same_length
from ..theory.calculus import moments, taylor_matrix
from .formulas import write_terms
from .given import Given
from .maps import LinearMap
from .spaces import Euclidean, MatrixSpace, Space, second_variables


class InnerProduct(Given):
    split_by = ("gram",)

    space: Space

    @cached_property
    def gram(self) -> Matrix:
        """The G with ⟨u, v⟩ = v*Gu in the standard coordinates."""
        raise NotImplementedError

    def rule(self) -> str:
        """The words that follow "Give V"."""
        raise NotImplementedError

    def define(self, name: str = "V") -> str:
        """Sentences that introduce the space and its inner product."""
        slot = " This inner product is linear in its first slot." if self.space.is_complex else ""
        return f"{self.space.introduce(name)} Give ${name}$ {self.rule()}{slot}"

    def bar(self, text: str) -> str:
        """The conjugate, where the field calls for it."""
        return rf"\overline{{{text}}}" if self.space.is_complex else text

    def form(self, v: Vector) -> Vector:
        """The functional ⟨·, v⟩."""
        return (self.gram @ v).conjugate()

    def __call__(self, u: Vector, v: Vector) -> Fraction:
        return self.form(v).dot(u)

    @property
    def is_standard(self) -> bool:
        """Whether the standard basis is orthonormal."""
        return self.gram == Matrix.identity(self.space.dim)


class Weighted(InnerProduct, tag="Weighted"):
    """Σ wₖaₖb̄ₖ in the standard coordinates."""

    weights: Vector

    @cached_property
    def gram(self) -> Matrix:
        return Matrix.diagonal(self.weights.numerators) / self.weights.denominator

    def form(self, v: Vector) -> Vector:
        same_length(v, w := self.weights)
        entries = [a.conjugate() * c for a, c in zip(v.numerators, w.numerators)]
        return Vector.over(entries, v.denominator * w.denominator)

    def rule(self) -> str:
        V = self.space
        if isinstance(V, Euclidean) and self.is_standard and not V.is_complex:
            return "the dot product."
        if isinstance(V, MatrixSpace) and V.pattern != "symmetric" and self.is_standard:
            product = rf"X^{{\mathsf T}} {self.bar('Y')}"
            return rf"the inner product $\langle X, Y \rangle = \operatorname{{tr}}({product})$."
        if not isinstance(V, MatrixSpace) and self.is_standard:
            return f"the inner product in which {V.standard_basis} is orthonormal."
        first, second = V.variables, second_variables(V)
        value = latex.linear(self.weights, [f"{a} {self.bar(b)}" for a, b in zip(first, second)])
        pair = rf"\left\langle {V.compose(first)},\ {V.compose(second)} \right\rangle"
        return f"the inner product {latex.display(f'{pair} = {value}')}"


class ByGram(InnerProduct, tag="ByGram"):
    """xᵀGy on ℝⁿ, or y*Gx on ℂⁿ."""

    entries: Matrix

    @cached_property
    def gram(self) -> Matrix:
        return self.entries

    def rule(self) -> str:
        x, y = r"\mathbf{x}", r"\mathbf{y}"
        left, right = (self.bar(y), x) if self.space.is_complex else (x, y)
        return (
            rf"the inner product $\langle {x}, {y} \rangle = "
            rf"{left}^{{\mathsf T}} G {right}$, where vectors are written as columns and "
            f"{latex.display(f'G = {latex.matrix(self.entries)}')}"
        )


class Integral(InnerProduct, tag="Integral"):
    """∫ₐᵇ pq̄w, for a weight w that is positive inside the interval."""

    a: int
    b: int
    weight: Polynomial

    @cached_property
    def gram(self) -> Matrix:
        return moments(self.a, self.b, self.weight, self.space.dim, self.space.dim)

    def total(self, product: Polynomial) -> Fraction:
        """⟨p, q⟩ from pq̄, without the Gram matrix."""
        return (product * self.weight).integral(self.a, self.b)

    def write(self, integrand: str) -> str:
        """The weighted integral of a product."""
        weighted = write_terms([self.weight], [integrand])
        if weighted.startswith("-"):
            # In rising powers, a positive weight does not look negative.
            powers = [latex.power("x", k) for k in range(self.weight.degree + 1)]
            weight = latex.linear(self.weight.coefficients, powers)
            weighted = rf"({weight})\,{integrand}"
        return rf"\int_{{{self.a}}}^{{{self.b}}} {weighted}\,dx"

    def rule(self) -> str:
        value = self.write("p(x)" + self.bar("q(x)"))
        return rf"the inner product $\langle p, q \rangle = {value}$."


class Sampled(InnerProduct, tag="Sampled"):
    """Σ p(xₖ)q̄(xₖ) on Pₘ, over more than m real points."""

    points: tuple[int, ...]

    @cached_property
    def gram(self) -> Matrix:
        values = taylor_matrix(tuple([(0, a) for a in self.points]), self.space.dim)
        return values.transpose() @ values

    def total(self, product: Polynomial) -> Fraction:
        """⟨p, q⟩ from pq̄, without the Gram matrix."""
        return sum(map(product, self.points), Fraction(0))

    def rule(self) -> str:
        value = " + ".join(f"p({a})" + self.bar(f"q({a})") for a in self.points)
        return rf"the inner product $\langle p, q \rangle = {value}$."


def dot_product(space: Space) -> Weighted:
    """The inner product in which the standard basis is orthonormal."""
    return Weighted(space, Vector.over([1] * space.dim))


def standard_words(is_complex: bool) -> tuple[str, str, str]:
    """For a prompt on bare matrices: words for the field, the inner product and exact entries."""
    if not is_complex:
        return "real", "the dot product", "are rational"
    product = (
        r"the inner product $\langle u, v \rangle = \sum_k u_k \overline{v_k}$, which is linear in "
        "its first slot"
    )
    return "complex", product, "have rational real and imaginary parts"


POSITIVE = (
    "An operator $P$ on an inner product space is called positive if it is self-adjoint and "
    r"$\langle Pv, v \rangle \ge 0$ for every vector $v$."
)


def define_map(T: LinearMap, source: InnerProduct, target: InnerProduct) -> str:
    """Sentences that introduce V, then W if it differs, then T."""
    if source == target:
        return f"{source.define()} {T.define_on('T')}"
    return f"{source.define()} {target.define('W')} {T.define_on('T', 'V', 'W')}"
