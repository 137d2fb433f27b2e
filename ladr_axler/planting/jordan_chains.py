"""Operators with a planted Jordan basis, for the topics of chapter 8."""

from ..exact import Matrix
from .draws import Rng
from .normal_forms import PrimaryForm, jordan
from .similarity import Basis, disguise


def plant_chains(rng: Rng, form: PrimaryForm) -> tuple[Matrix, Basis]:
    """An integer operator, and a basis in which it has this Jordan form."""
    J = form.matrix
    if J.order > 4 or (c := rng.nonzero(3 if J.order < 4 else 2)) == 1:
        return disguise(rng, J)
    # Few small matrices are similar to J over ℤ. Stretching its chains gives more.
    powers = [c**k for k in range(J.order)]
    stretch = Basis(Matrix.diagonal(powers[::-1]), Matrix.diagonal(powers) / powers[-1])
    T, basis = disguise(rng, stretch.operator(J))
    return T, Basis(basis.matrix @ stretch.matrix, stretch.inverse @ basis.inverse)


def nilpotent_form(rng: Rng, n: int, index: int) -> PrimaryForm:
    return jordan(0, rng.partition(n, index))


def defective_form(rng: Rng, n: int, spectrum: list[int]) -> PrimaryForm:
    """A form with these distinct eigenvalues, the first of which lacks eigenvectors."""
    multiplicities = rng.composition(n - 1, len(spectrum))
    multiplicities[0] += 1
    form = PrimaryForm()
    for λ, m in zip(spectrum, multiplicities):
        form += jordan(λ, rng.partition(m, rng.integer(1 if form.blocks else 2, m)))
    return form
