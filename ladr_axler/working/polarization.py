"""A form ⟨u, v⟩ or ⟨Tu, v⟩, recovered from its values where u and v are the same."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from ..answers import latex
from ..exact import Matrix, Vector, squared_modulus
from .steps import Work
from .terms import Name, Term, Value, combined


def are_pairs(probes: Sequence[Vector], *, per_pair: int) -> bool:
    """Whether they are each vₖ, and so many combinations of each two of those."""
    n = len(probes[0])
    supports = [[k for k in range(n) if v[k]] for v in probes]
    return all(e in probes for e in Matrix.identity(n).rows()) and all(
        supports.count([j, k]) == per_pair for j, k in combinations(range(n), 2)
    )


def form_from_pairs(w: Work, probes: Sequence[Vector], values: Vector, T: str = "") -> Matrix:
    """From probes that `are_pairs`, the matrix with ⟨Tvⱼ, vₖ⟩ in row j, column k.

    One probe for each pair settles a real inner product. Over ℂ it takes two.
    """
    n, known = len(probes[0]), dict(zip(probes, values))
    names, real = latex.names("v", n), len(probes) < n * n
    F = [[known[e] * (j == k) for k in range(n)] for j, e in enumerate(Matrix.identity(n).rows())]

    def entry(j: int, k: int) -> Name:
        return Name(rf"\langle {T}{names[j]}, {names[k]} \rangle", F[j][k])

    crossed = (
        r"2ab \langle u, v \rangle"
        if real
        else rf"a \overline{{b}} \langle {T}u, v \rangle + \overline{{a}} b \langle {T}v, u \rangle"
    )
    a2, b2 = ("a^2", "b^2") if real else ("|a|^2", "|b|^2")
    w.say(
        rf"Expanding $\langle {T}{'(au + bv)' if T else 'au + bv'}, au + bv \rangle$ gives "
        rf"${a2} \langle {T}u, u \rangle + {b2} \langle {T}v, v \rangle + {crossed}$. Move the "
        "two known terms to the other side."
    )
    for j, k in combinations(range(n), 2):
        pair = [v for v in probes if v[j] and v[k]]
        rests = [Value(known[v]) - _square(v[j], F[j][j]) - _square(v[k], F[k][k]) for v in pair]
        factors = [v[j] * v[k].conjugate() for v in pair]
        if real:
            F[j][k] = F[k][j] = rests[0].value / (2 * factors[0])
            w.say(f"For ${latex.linear(pair[0], names)}$,")
            w.compute(entry(j, k), rests[0] / (2 * factors[0]))
            continue
        A, b = Matrix([[c, c.conjugate()] for c in factors]), Vector(x.value for x in rests)
        F[j][k], F[k][j] = A.solve(b)
        for v, row, rest in zip(pair, A.rows(), rests):
            w.say(f"For ${latex.linear(v, names)}$,")
            w.compute(combined(row, [entry(j, k), entry(k, j)]), rest)
        (p, q), (r, s) = A.rows()
        w.say("By Cramer's rule,")
        w.compute(entry(j, k), (Value(b[0]) * s - Value(q) * b[1]) / (Value(p) * s - Value(q) * r))
        if T:
            w.compute(entry(k, j), (Value(b[0]) - Value(p) * F[j][k]) / q)
        else:
            w.say("By conjugate symmetry,")
            w.equate(entry(k, j), F[j][k].conjugate())
    return Matrix(F)


def _square(a: Fraction, value: Fraction) -> Term:
    return Value(value) if squared_modulus(a) == 1 else Value(squared_modulus(a)) * value
