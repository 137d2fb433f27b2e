"""Changes of basis that hide a planted structure. None of them eliminates."""

from dataclasses import dataclass

from ..exact import Matrix, Vector
from .draws import Rng

# A small space has few short vectors, so it takes longer steps for variety, and one fewer.
_STEPS = {2: (1, -1, 1, -1, 2, -2, 3, -3), 3: (1, -1, 1, -1, 1, -1, 2, -2)}


@dataclass(frozen=True)
class Basis:
    """A basis of ℚⁿ as the columns of a matrix P, with P⁻¹."""

    matrix: Matrix
    inverse: Matrix

    @property
    def vectors(self) -> tuple[Vector, ...]:
        return self.matrix.columns()

    @property
    def duals(self) -> tuple[Vector, ...]:
        return self.inverse.rows()

    def operator(self, form: Matrix) -> Matrix:
        """The standard matrix of the operator whose matrix in this basis is `form`."""
        return self.matrix @ form @ self.inverse


def unimodular(rng: Rng, n: int, rounds: int = 2) -> Basis:
    """A basis of ℤⁿ, made by shears. Each round adds to every vector a multiple of another."""
    vectors = [list(e) for e in rng.shuffled(Matrix.identity(n).numerators)]
    duals = vectors.copy()
    shears: list[tuple[int, int]] = []
    for _ in range(rounds if n > 1 else 0):
        cycle = rng.shuffled(range(n))
        shears += zip(cycle, cycle[-1:] + cycle)
    if n <= 3 and rounds > 1:
        del shears[-1:]
    for j, k in shears:
        c = rng.choice(_STEPS.get(n, (1, -1)))
        vectors[j] = [a + c * b for a, b in zip(vectors[j], vectors[k])]
        duals[k] = [a - c * b for a, b in zip(duals[k], duals[j])]
    return Basis(Matrix.over(zip(*vectors)), Matrix.over(duals))


def disguise(rng: Rng, form: Matrix) -> tuple[Matrix, Basis]:
    """An operator off whose matrix nothing can be read, and the basis in which it is `form`."""
    (T,), basis = disguise_together(rng, form)
    return T, basis


def disguise_together(rng: Rng, *forms: Matrix) -> tuple[list[Matrix], Basis]:
    """`disguise` for several operators in one basis."""
    n = forms[0].order
    if not all(form.minus(form[0, 0]) for form in forms):
        raise ValueError("a multiple of the identity looks the same in every basis")
    # Both demands give way slowly, so that the planted structure is never redrawn.
    too_sparse = too_large = 0
    while True:
        basis = unimodular(rng, n, rounds=2 + min(too_sparse // 2, n // 2))
        operators = [basis.operator(form) for form in forms]
        growth = (4 + n * n // 2) * (3 + too_large) // 3
        if not all(map(_is_mixed, operators)):
            too_sparse += 1
        elif any(
            largest_entry(T) > growth * max(largest_entry(F), 4) for T, F in zip(operators, forms)
        ):
            too_large += 1
        else:
            return operators, basis


def largest_entry(A: Matrix) -> int:
    """The largest numerator, in size."""
    return max(max(map(max, A.numerators)), -min(map(min, A.numerators)))


def _is_mixed(A: Matrix) -> bool:
    """Too few zeros to be block triangular in any order of the basis, which takes n − 1."""
    zeros = sum([row.count(0) - (not row[k]) for k, row in enumerate(A.numerators)])
    return zeros < A.height - 1
