"""Characteristic polynomials, followed through a chain of constructions. No zero is ever found."""

from fractions import Fraction

from ..answers import latex
from ..exact import Polynomial, Vector
from ..givens import constructions as made
from ..givens.chains import Chain
from ..givens.known_operators import OfTwoIdempotents
from ..theory.power_sums import power_sums, with_power_sums
from .blocks import coefficients, each
from .calculus import divide
from .steps import Work
from .terms import Name, Term, Value, call, combined, total

Z = Polynomial([0, 1])


def followed(w: Work, chain: Chain) -> Polynomial:
    w.say("Let $p_k$ be the characteristic polynomial of $T_k$, and $p_0$ that of $T$.")
    if isinstance(chain.start, OfTwoIdempotents):
        p = _of_idempotents(w, chain.start)
    else:
        p = w.let("p_0", chain.start.characteristic)
    for k, step in enumerate(chain.steps, 1):
        w.say("\n")
        x, new = _after(w, p, step), w.name(f"p_{k}", step.characteristic(p.value))
        w.equate(new, *x, new.value)
        p = new
    found: Polynomial = p.value
    return found


def _after(w: Work, p: Name, step: made.Construction) -> list[Term]:
    """Expressions for the new polynomial."""
    n, c = p.value.degree, p.value.coefficients
    match step:
        case made.Dual():
            w.say(f"The {'conjugate ' * step.adjoint}transpose of a matrix keeps this polynomial:")
            return [p]
        case made.DirectSum(other) if other:
            w.say("For a direct sum, the polynomials multiply:")
            return [p.substituted() * other.characteristic]
        case made.Inverse(1):
            w.say(
                "The eigenvalues of the inverse are the reciprocals. So reverse the coefficients, "
                "and divide by the one that then leads:"
            )
            return [Value(Polynomial(c[::-1])) / c[0]]
        case made.PolynomialOf(q) if q.degree == 1:
            b, a = q.coefficients
            image = latex.linear([a, b], [r"\lambda", ""])
            power = latex.power(str(a) if a > 0 else f"({a})", n)
            scale = f", and multiply by ${power}$ to keep it monic" * (a != 1)
            w.say(
                rf"Each eigenvalue $\lambda$ becomes ${image}$. So put "
                f"${latex.polynomial((Z - b) / a, 'z')}$ for $z${scale}:"
            )
            terms = [(c[k] * a ** (n - k), Value(Z - b) ** k) for k in range(n, 0, -1) if c[k]]
            weights, powers = zip(*terms)
            last = c[0] * a**n
            return [combined(weights, x) + last for x in (powers, [y.value for y in powers])]
        case made.PolynomialOf(q):
            return _of_a_quadratic(w, p, q)
    assert isinstance(step, made.Product | made.OnForms)
    return _by_traces(w, p, step)


def _of_a_quadratic(w: Work, p: Name, q: Polynomial) -> list[Term]:
    w.say(
        rf"Each eigenvalue $\lambda$ becomes $q(\lambda)$, where $q$ is "
        f"${latex.polynomial(q, 'z')}$. Divide ${p.text}$ by $q$ again and again."
    )
    rest, digits = p.value, []
    while rest.degree > 1:
        rest, remainder = divide(w, rest, q)
        digits.append(remainder)
    A, B = (Polynomial([r.coefficient(k) for r in [*digits, rest]]) for k in (0, 1))
    w.say(
        f"The remainders and the last quotient write ${p.text}(x)$ as $A(q(x)) + xB(q(x))$. Their "
        "constant terms are the coefficients of $A$, and their coefficients of $z$ those of $B$:"
    )
    v, u, _ = q.coefficients
    named = w.let("A", A), w.let("B", B)
    w.say(
        f"The two $x$ with $q(x)$ equal to $z$ have sum ${-u}$ and product "
        rf"${latex.polynomial(v - Z, 'z')}$. Up to sign, the product of all $z - q(\lambda)$ is "
        f"the product of ${p.text}(x)$, which is $A(z) + xB(z)$, over these two:"
    )
    return _norm(*named, -u, v - Z, (-1) ** p.value.degree)


def _norm(A: Term, B: Term, sum_: Fraction, product: Polynomial, sign: int = 1) -> list[Term]:
    """(A + xB)(A + yB), from the sum and the product of x and y."""
    terms = [A**2, A * B, Value(product) * B**2]
    weights = [sign, sign * sum_, sign]
    return [combined(weights, terms), combined(weights, [x.value for x in terms])]


def _by_traces(w: Work, p: Name, step: made.Product | made.OnForms) -> list[Term]:
    f = latex.linear(coefficients(step), ["xy", "x", "y"])
    result = step.characteristic(p.value)
    if isinstance(step, made.Product):
        assert step.other
        w.say(
            f"The new eigenvalues are ${f}$, for each eigenvalue $x$ of $S$ and each zero $y$ of "
            f"${p.text}$."
        )
        sources = [("x", step.other.characteristic, 1), ("y", p.value, 1)]
        pairs = ""
    else:
        symmetric = step.forms == "symmetric"
        w.say(
            f"The new eigenvalues are ${f}$, for each unordered pair of zeros $x$ and $y$ of "
            f"${p.text}$, {'with' if symmetric else 'without'} the pairs of a zero and itself."
        )
        sources = [("x", p.value, 2 if step.coefficients[0] else 1)]
        pairs = f", {'add' if symmetric else 'subtract'} the terms with $x$ for $y$, and halve"
    w.say("Newton's identities give the sums of the powers of the zeros from the coefficients:")
    for x, q, reach in sources:
        last = reach * result.degree
        template = rf"\left(\sum {x}, \dots, \sum {x}^{{{last}}}\right)"
        sums = call(template, lambda q, last: Vector(power_sums(q, last)[1:]), q, last)
        w.equate(sums, sums.value)
    w.say(
        f"Expand $({f})^k$ and sum it over all $x$ and $y${pairs}. That gives the trace $t_k$ of "
        "the $k$th power of the new operator:"
    )
    t = Name("t", Vector(power_sums(result, result.degree)[1:]))
    w.equate(t, t.value)
    w.say("Newton's identities turn these back into coefficients:")
    return [call(r"\operatorname{Newton}\left(#1\right)", lambda t: with_power_sums([*t]), t)]


def _of_idempotents(w: Work, T: OfTwoIdempotents) -> Name:
    e, a, b, c, d, f = T.coefficients
    w.say(
        "In a suitable basis two idempotents are block triangular, with blocks of size $1$ and $2$ "
        r"on the diagonal. There is a plane for each eigenvalue $x$ of $PQ$ other than $0$ and $1$."
        r" On it $P$ has the rows $(1, 0)$ and $(0, 0)$, and $Q$ has $(x, 1)$ and "
        "$(x - x^2, 1 - x)$. So there $T$ has these entries, row by row:"
    )
    w.variable, one = "x", Z**0
    entries = [
        combined([e, a, b, c, d, f], [one, one, Z, Z, Z, Z]),
        combined([b, c], [one, one]),
        combined([b, d], [Z - Z * Z] * 2),
        combined([e, b], [one, 1 - Z]),
    ]
    for place, x in zip((11, 12, 21, 22), entries):
        w.equate(Name(f"T_{{{place}}}", x.value), x, x.value)
    p, q, r, s = (Value(x.value) for x in entries)
    w.say(
        f"As $x$ is a zero of ${latex.polynomial(T.angles, 'x')}$, its trace and determinant can "
        "be reduced modulo that:"
    )
    reduced = [
        call(r"(#1) \bmod (#2)", Polynomial.__mod__, x, T.angles) for x in (p + s, p * s - q * r)
    ]
    for x in reduced:
        w.equate(x, x.value)
    w.variable, (t, δ) = "z", [x.value for x in reduced]
    w.say("So on a plane the characteristic polynomial is $C + xD$, with")
    C = w.let("C", Polynomial([δ.coefficient(0), -t.coefficient(0), 1]))
    D = w.let("D", Polynomial([δ.coefficient(1), -t.coefficient(1)]))
    v, u, _ = T.angles.coefficients
    w.say(f"The two values of $x$ have sum ${-u}$ and product ${v}$, so the planes give")
    planes = _norm(C, D, -u, one * v)
    w.equate(*planes, planes[0].value)
    neither, only_p, only_q, both = T.lines
    w.say(
        f"The multiplicity of $1$ for $PQ$ counts the lines on which both are $1$: ${both}$. Each "
        "plane adds $1$ to both ranks and $2$ to the dimension. So the lines on which only $P$ is "
        "$1$, only $Q$, and neither, number"
    )
    ranks = [Value(2 + only + both) - 2 - both for only in (only_p, only_q)]
    each(w, [*ranks, Value(4 + sum(T.lines)) - 4 - both - only_p - only_q])
    w.say("On these four kinds of line, in that order, $T$ is")
    values = [total(x for x in T.coefficients if x), Value(e) + a, Value(e) + b]
    each(w, [*values, Name("T", e)])
    product: Term = Value(planes[0].value)
    for λ, count in zip([*[x.value for x in values], e], [both, only_p, only_q, neither]):
        product = product * Value(Z - λ) ** count if count else product
    w.say("Multiply all the factors:")
    w.equate(name := w.name("p_0", T.characteristic), product, product.value)
    return name
