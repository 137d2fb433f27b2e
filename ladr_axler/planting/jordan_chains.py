"""Jordan forms, for the topics of chapter 8."""

from collections.abc import Sequence

from ..exact import Scalar
from ..givens.spaces import Field
from .complex_draws import draw_distinct
from .draws import Level, Rng
from .eigenvectors import fewest_eigenvalues
from .normal_forms import PrimaryForm, jordan


def nilpotent_form(rng: Rng, n: int, index: int) -> PrimaryForm:
    return jordan(0, rng.partition(n, index))


def draw_spectrum(
    rng: Rng, level: Level, n: int, among: Sequence[int], field: Field
) -> list[Scalar]:
    """Distinct eigenvalues, few enough to leave room for long chains in dimension n.

    Real ones are `among` those given.
    """
    count = min(n - 1, fewest_eigenvalues(level) + (n > 7 and rng.chance()))
    return [*rng.sample(among, count)] if field == "R" else draw_distinct(rng, count, 3, field)


def defective_form(rng: Rng, n: int, spectrum: Sequence[Scalar]) -> PrimaryForm:
    """A form with these distinct eigenvalues, the first of which lacks eigenvectors."""
    multiplicities = sorted(rng.composition(n - 1, len(spectrum)), reverse=rng.chance(2, 3))
    multiplicities[0] += 1
    form = PrimaryForm()
    for λ, m in zip(spectrum, multiplicities):
        form += jordan(λ, rng.partition(m, rng.integer(1 if form.blocks else 2, m)))
    return form
