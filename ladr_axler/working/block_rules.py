"""In words: what each construction does to Jordan blocks, and why."""

from itertools import product

from ..answers import latex
from ..givens import constructions as made
from ..theory.jordan_types import Blocks, largest

_PAIRS = {
    (True, True): "Where neither partial derivative of $f$ is $0$, the Clebsch–Gordan rule gives "
    r"the sizes $m + l - 1, m + l - 3, \dots, |m - l| + 1$.",
    (True, False): "Where only the derivative in $y$ is $0$, there are $l$ blocks of size $m$.",
    (False, True): "Where only the derivative in $x$ is $0$, there are $m$ blocks of size $l$.",
    (False, False): "Where both partial derivatives of $f$ are $0$, the nilpotent parts multiply, "
    r"and each diagonal of an $m$-by-$l$ grid is a chain: $|m - l| + 1$ have size $\min(m, l)$, "
    "and two have each smaller size.",
}
_SQUARES = {
    ("symmetric", True): r"the sizes $2m - 1, 2m - 5, \dots$",
    ("alternating", True): r"the sizes $2m - 3, 2m - 7, \dots$",
    ("symmetric", False): "one block of each size up to $m$ where the derivatives are $0$",
    ("alternating", False): "one block of each size below $m$ where the derivatives are $0$",
}


def rule(step: made.Construction, S: Blocks, T: Blocks) -> str:
    """Only the cases that arise for these operators are stated."""
    match step:
        case made.PolynomialOf():
            return (
                r"A polynomial $q$ is applied. Let its $k$th derivative be the first that is not "
                r"$0$ at $\lambda$. On $J_m(\lambda)$ it then acts like $q(\lambda)$ plus a move "
                "of $k$ places along the chain. So the block falls into $k$ blocks with "
                r"eigenvalue $q(\lambda)$, as equal in size as can be."
            )
        case made.Inverse(scale):
            return (
                r"Inverting and scaling keep the size of a block, and turn its eigenvalue "
                rf"$\lambda$ into ${scale}/\lambda$."
            )
        case made.Dual(adjoint):
            return (
                "A matrix is similar to its transpose"
                + ", and conjugation keeps these real eigenvalues" * adjoint
                + ", so the blocks stay the same."
            )
        case made.Part(subspace, quotient, λ, k):
            return _of_a_part(subspace, quotient, λ, k, len(largest(T)) > 1)
        case made.DirectSum():
            return "A direct sum has the blocks of both operators."
        case made.Product(_, (a, b, c)):
            return _of_pairs(S, T, a, b, c, "ordered pair")
        case made.OnForms("all", (a, b)):
            return _of_pairs(T, T, a, b, b, "ordered pair")
        case made.OnForms(forms, (a, b)):
            alone = " and ".join(
                _SQUARES[forms, x] for x in sorted({bool(a * λ + b) for λ, _ in T})[::-1]
            )
            return (
                f"{_of_pairs(T, T, a, b, b, 'unordered pair')} The {forms} forms on a single block "
                rf"$J_m(\lambda)$ have eigenvalue $f(\lambda, \lambda)$, and give {alone}."
            )
        case made.Coupling():
            return (
                r"Two copies of each block $J_m(\lambda)$ are joined by a polynomial $q$ in it. If "
                r"$q(\lambda)$ is not $0$, the corner lengthens one chain and shortens the other, "
                "to sizes $m + 1$ and $m - 1$. If it is $0$, the corner is a commutator with the "
                "block, and a change of basis clears it."
            )
        case made.OnCommutant():
            return (
                "Take each ordered pair of blocks with the same eigenvalue, of sizes $m$ and $l$. "
                r"The commuting maps between them form one chain, of size $\min(m, l)$."
            )
        case made.Twist():
            return (
                "Take each ordered pair of blocks, of sizes $m$ and $l$. The operator, or its "
                "dual, swaps two factors and lowers them in turn. A chain starts at the $k$th "
                "vector of one block with the top of the other, and has size "
                r"$\min(2k - 1, 2l)$, for $k$ from $1$ to $m$."
            )
    assert isinstance(step, made.Binomial)
    return _of_a_binomial(step)


def _of_a_part(subspace: str, quotient: bool, λ: int, k: int, others: bool) -> str:
    if subspace == "null":
        held = f"The null space holds the lowest ${k}$ of the vectors in each chain for ${λ}$"
    else:
        held = f"The range holds all but the highest ${k}$ of the vectors in each chain for ${λ}$"
    held += f", and {'none' if subspace == 'null' else 'all'} of the other chains" * others
    if (subspace == "null") != quotient:
        effect = f"is cut down to size at most ${k}$" + ", and the others are lost" * others
    else:
        effect = f"loses ${k}$ from its size" + ", and the others stay" * others
    return f"{held}. So in the {'quotient' if quotient else 'restriction'} such a block {effect}."


def _of_pairs(S: Blocks, T: Blocks, a: int, b: int, c: int, pair: str) -> str:
    cases = {(bool(a * μ + b), bool(a * λ + c)) for (λ, _), (μ, _) in product(S, T)}
    return (
        f"Let $f(x, y)$ be ${latex.linear([a, b, c], ['xy', 'x', 'y'])}$, with partial derivatives "
        f"${latex.linear([a, b], ['y', ''])}$ and ${latex.linear([a, c], ['x', ''])}$. The new "
        f"operator is $f$ of two commuting ones, which act on a side each. Each {pair} of blocks "
        r"$J_m(\lambda)$ and $J_l(\mu)$ gives blocks with eigenvalue $f(\lambda, \mu)$. "
        + " ".join(text for case, text in _PAIRS.items() if case in cases)
    )


def _of_a_binomial(step: made.Binomial) -> str:
    outer, inner = ([latex.power(x, k) for x, k in zip("xy", e)] for e in (step.outer, step.inner))
    forms = f", and on the {step.on} forms on one block {_SQUARES.get((step.on, True))}"
    return (
        "Let $x$ and $y$ be the actions on the two sides, which commute. The new operator is "
        f"${''.join(outer)}({' + '.join(inner)})$. So the rank $r_k$ of its $k$th power is that of "
        f"$({' + '.join(inner)})^k$ on the range of $({''.join(outer)})^k$. Passing to that range "
        "shortens the blocks of each side, and a $j$th power splits each into $j$ nearly equal "
        "ones. Let $G$ be the sum of the two sides, given by their blocks. By the Clebsch–Gordan "
        r"rule it has, on two blocks, the sizes $m + l - 1, m + l - 3, \dots, |m - l| + 1$"
        + forms * (step.on != "maps")
        + r". The rank $\rho_k$ of its $k$th power adds up the amounts by which these exceed $k$:"
    )
