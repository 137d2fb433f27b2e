"""The vector spaces of prompts. A vector is held as its coordinates in the standard basis."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, replace
from typing import Any, Literal, TypeVar, cast

from ..answers import latex
from ..exact import Polynomial, Vector
from .given import Given

COLUMNS = "Each column holds the coordinates of the image of the corresponding basis vector"

Field = Literal["R", "C"]
X = TypeVar("X")


class Space(Given):
    """A vector space with a standard basis, and the way to write its vectors."""

    split_by = ()

    dim: int
    _: KW_ONLY
    field: Field = "R"

    def shown(self) -> dict[str, Any]:
        """A real space is stored without its field, as the first release reads it."""
        return super().shown() | ({"field": self.field} if self.is_complex else {})

    @property
    def is_complex(self) -> bool:
        return self.field == "C"

    @property
    def adjective(self) -> str:
        return "complex" if self.is_complex else "real"

    def introduce(self, name: str = "V") -> str:
        """The sentence that names the space."""
        raise NotImplementedError

    def compose(self, coordinates: Sequence[str]) -> str:
        """The vector whose coordinates are these expressions."""
        raise NotImplementedError

    def write(self, v: Vector) -> str:
        return self.compose([latex.number(a) for a in v])

    @property
    def letter(self) -> str:
        """What a vector of this space is usually called."""
        return "v"

    @property
    def variables(self) -> list[str]:
        """Names for the coordinates."""
        return latex.names("a", self.dim)

    @property
    def generic(self) -> str:
        """The vector whose coordinates are the `variables`."""
        return self.compose(self.variables)

    @property
    def convention(self) -> str:
        """The sentence that tells how to write this space's vectors in an answer."""
        coordinates = latex.abridged(self.variables)
        return f"In your answer, write ${self.generic}$ as its coordinates $({coordinates})$."

    @property
    def standard_basis(self) -> str:
        """A noun phrase that fixes the basis and its order."""
        raise NotImplementedError

    @property
    def matrix_convention(self) -> str:
        """The words that end "Find the matrix of T", for an operator on this space."""
        return f"with respect to {self.standard_basis}. {COLUMNS}."

    def listing(self, letter: str, vectors: Sequence[Vector], end: str = ".") -> str:
        """The display v₁ = …, v₂ = …."""
        names = latex.names(letter, len(vectors))
        return latex.display(*[f"{n} = {self.write(v)}" for n, v in zip(names, vectors)], end=end)


class Euclidean(Space, tag="Euclidean"):
    """ℝⁿ or ℂⁿ."""

    def introduce(self, name: str = "V") -> str:
        return rf"Let ${name} = \mathbb{{{self.field}}}^{{{self.dim}}}$."

    def compose(self, coordinates: Sequence[str]) -> str:
        return latex.parenthesized(", ".join(coordinates))

    def write(self, v: Vector) -> str:
        return latex.vector(v)

    @property
    def variables(self) -> list[str]:
        return latex.names("z" if self.is_complex else "x", self.dim)

    @property
    def convention(self) -> str:
        return ""

    @property
    def standard_basis(self) -> str:
        return "the standard basis"


class PolynomialSpace(Space, tag="PolynomialSpace"):
    """Pₘ(ℝ) or Pₘ(ℂ), where m = dim − 1."""

    def introduce(self, name: str = "V") -> str:
        m = self.dim - 1
        return (
            rf"Let ${name} = \mathcal{{P}}_{{{m}}}(\mathbb{{{self.field}}})$, "
            f"the space of {self.adjective} polynomials of degree at most {m}."
        )

    def compose(self, coordinates: Sequence[str]) -> str:
        return _combination(coordinates, [latex.power("x", k) for k in range(self.dim)])

    def write(self, v: Vector) -> str:
        return latex.polynomial(Polynomial.from_coordinates(v))

    @property
    def letter(self) -> str:
        return "p"

    @property
    def variables(self) -> list[str]:
        return latex.names("a", self.dim, start=0)

    @property
    def standard_basis(self) -> str:
        powers = [latex.power("x", k) or "1" for k in range(self.dim)]
        return f"the basis ${latex.abridged(powers)}$"


class MatrixSpace(Space, tag="MatrixSpace"):
    """Matrices of one shape. The coordinates are the free entries, row by row."""

    height: int
    width: int
    pattern: Literal["all", "symmetric", "upper-triangular"] = "all"

    @staticmethod
    def of(height: int, width: int) -> "MatrixSpace":
        return MatrixSpace(height * width, height, width)

    @property
    def positions(self) -> list[tuple[int, int]]:
        rows, columns = range(self.height), range(self.width)
        return [(j, k) for j in rows for k in columns if self.pattern == "all" or j <= k]

    def introduce(self, name: str = "V") -> str:
        pattern = "" if self.pattern == "all" else f" {self.pattern}"
        shape = rf"{self.height} \times {self.width}"
        return f"Let ${name}$ be the space of {self.adjective}{pattern} ${shape}$ matrices."

    def compose(self, coordinates: Sequence[str]) -> str:
        entries = [["0"] * self.width for _ in range(self.height)]
        for (j, k), entry in zip(self.positions, coordinates, strict=True):
            entries[j][k] = entry
            if self.pattern == "symmetric":
                entries[k][j] = entry
        return latex.array(entries)

    @property
    def letter(self) -> str:
        return "X"

    @property
    def standard_basis(self) -> str:
        coordinates = latex.abridged(self.variables)
        return f"the basis in which ${self.generic}$ has coordinates $({coordinates})$"


class AbstractSpace(Space, tag="AbstractSpace"):
    """A space of which only a basis is known."""

    basis_letter: str = "e"

    def introduce(self, name: str = "V") -> str:
        return f"Let ${name}$ be a {self.adjective} vector space with {self.standard_basis}."

    def compose(self, coordinates: Sequence[str]) -> str:
        return _combination(coordinates, latex.names(self.basis_letter, self.dim))

    def write(self, v: Vector) -> str:
        return latex.linear(v, latex.names(self.basis_letter, self.dim))

    @property
    def standard_basis(self) -> str:
        return f"the basis ${latex.abridged(latex.names(self.basis_letter, self.dim))}$"


def complexified(given: X) -> X:
    """The same space, map, inner product or other given, with each of its spaces over ℂ."""
    changed: Any = given
    if isinstance(given, Space):
        changed = replace(changed, field="C")
    elif isinstance(given, Given):
        changed = replace(changed, **{k: complexified(v) for k, v in given.shown().items()})
    elif type(given) is tuple:
        changed = tuple(map(complexified, changed))
    return cast(X, changed)


def matrix_convention(name: str, **spaces: Space) -> str:
    """The sentences that fix the matrix of a map. The domain comes first among the spaces."""
    bases = {f"${letter}$": V.standard_basis for letter, V in spaces.items()}
    if len(shared := set(bases.values())) == 1:
        bases = {" and ".join(bases): shared.pop()}
    choices = " ".join(f"For {letters}, use {basis}." for letters, basis in bases.items())
    return f"{choices} {COLUMNS} of ${next(iter(spaces))}$ under ${name}$."


def second_variables(V: Space) -> list[str]:
    """Names for the coordinates of a second vector."""
    return [a.replace("a", "b").replace("x", "y").replace("z", "w") for a in V.variables]


def _combination(coefficients: Sequence[str], symbols: Sequence[str]) -> str:
    if not symbols[0] and all(c == "0" for c in coefficients[1:]):
        return coefficients[0]  # In parentheses, a constant polynomial would look like a list.
    terms = [
        f"({c}){s}" if " " in c or c[0] == "-" else f"{c} {s}".rstrip()
        for c, s in zip(coefficients, symbols, strict=True)
        if c != "0"
    ]
    return " + ".join(terms) or "0"
