"""Jordan forms, for the topics of chapter 8."""

from .draws import Rng
from .normal_forms import PrimaryForm, jordan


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
