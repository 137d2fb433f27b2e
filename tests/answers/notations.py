"""A value of each kind, written in a notation drawn at random, and a slightly different value."""

from collections import Counter
from fractions import Fraction
from random import Random

from ladr_axler import answers
from ladr_axler.answers import latex
from ladr_axler.exact import Gaussian, I, Matrix, Multiset, Polynomial, Vector

BRACKETS = [
    ("(", ")"),
    ("[", "]"),
    (r"\left(", r"\right)"),
    (r"\bigl[", r"\bigr]"),
    (r"\langle ", r"\rangle"),
]
ENVIRONMENTS = [
    (r"\begin{pmatrix}", r"\end{pmatrix}"),
    (r"\begin{bmatrix}", r"\end{bmatrix}"),
    (r"\left(\begin{smallmatrix}", r"\end{smallmatrix}\right)"),
    (r"\left[\begin{array}{rrrr}", r"\end{array}\right]"),
]
COMMAS = [",", ", ", r",\ ", r",\; ", r", \quad ", ",\n"]
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
UNITS = ["i", r"\mathrm{i}", r"\imath ", "j", r"\text{i}", "𝑖"]


class OverC(Random):
    """With one of these, most numbers are drawn from ℚ(i)."""


def scalar(rng):
    if isinstance(rng, OverC) and rng.random() < 0.8:
        return Gaussian(rng.choice([0, rational(rng)]), rng.choice([1, -1, *[rational(rng)] * 3]))
    return rational(rng)


def rational(rng):
    size = rng.choice([9, 9, 99, 10**6, 10**30])
    return Fraction(rng.randint(-size, size), rng.choice([1, 1, 1, 2, 3, 8, 35]))


def scalars(rng, n):
    return [scalar(rng) for _ in range(n)]


def changed(rng, numbers):
    numbers = list(numbers)
    slips = [1, -1, Fraction(1, 10**20), *([I, -I] if isinstance(rng, OverC) else [])]
    numbers[rng.randrange(len(numbers))] += rng.choice(slips)
    return numbers


def magnitude(rng, x):
    p, q = abs(x.numerator), x.denominator
    k = rng.randint(2, 5)
    forms = [rf"\dfrac{{{k * p}}}{{{k * q}}}", rf"\frac{{{p}}}{{{q}}}", rf"{{{p} \over {q}}}"]
    forms += [f"{p}/{q}"]
    if q == 1:
        forms += [f"{p}"] * 4 + [f"{p}.0", f"{p:,}".replace(",", rng.choice(["{,}", r"\,"]))]
    elif p > q:
        forms.append(rf"{p // q}\tfrac{{{p % q}}}{{{q}}}")
    if 1000 % q == 0:
        forms.append(f"{p // q}.{p % q * 1000 // q:03}")
    if q == 3:
        forms.append(rf"{p // q}.\overline{{{p % q * 3}}}")
    return rng.choice(["{}"] * 4 + [r"\mathbf{{{}}}", r"\textcolor{{red}}{{{}}}"]).format(
        rng.choice(forms)
    )


def complex_number(rng, z):
    i, b, (p, q) = rng.choice(UNITS), abs(z.imag), (z.numerator, z.denominator)
    if q > 1 and z.real and rng.random() < 0.3:
        form = rng.choice([r"\frac{{{}}}{{{q}}}", "({})/{q}", r"\frac1{{{q}}}({})"])
        return form.format(latex.number(p).replace("i", i), q=q)
    size = magnitude(rng, b)
    forms = [size + i, rf"{size}\,{i}", f"{size}*{i}", f"{i} {size}", rf"{i} \cdot {size}"]
    forms += [rf"\frac{{{b.numerator}{i}}}{{{b.denominator}}}", *[i] * 6 * (b == 1)]
    terms = [("-" if z.imag < 0 else "+") + rng.choice(forms)]
    terms += [("-" if z.real < 0 else "+") + magnitude(rng, z.real)] if z.real else []
    rng.shuffle(terms)
    return " ".join(terms).removeprefix("+")


def number(rng, x):
    if x.imag:
        return complex_number(rng, x)
    sign = rng.choice(["-", "−", "- "] if x < 0 else ["", "", r"\phantom{-}"])
    return sign + magnitude(rng, x)


def listed(rng, items):
    opener, closer = rng.choice(BRACKETS)
    # Between numbers a bare comma is ambiguous once another list has shown a spaced one.
    return opener + rng.choice(COMMAS[1:]).join(items) + closer


def grid(rng, rows):
    opener, closer = rng.choice(ENVIRONMENTS)
    newline = rng.choice([r" \\ ", "\\\\\r\n", r" \\[4pt] "])
    return opener + newline.join(" & ".join(number(rng, x) for x in row) for row in rows) + closer


def scaled(rng, value, write):
    if rng.random() < 0.7:
        return write(value)
    d = rng.randint(2, 9)
    form = rng.choice([r"\frac{{1}}{{{d}}}{}", r"\tfrac1{d} \cdot {}", "{} / {d}"])
    return form.format(write(value * d), d=d)


def vector(rng, v):
    forms = [
        lambda v: listed(rng, [number(rng, x) for x in v]) + rng.choice(["", "^T", "ᵀ"]),
        lambda v: grid(rng, [[x] for x in v]),
        lambda v: grid(rng, [v]) + r"^{\top}",
    ]
    return scaled(rng, v, rng.choice(forms))


def entries(A):
    return list(map(list, A.rows()))


def matrix(rng, A):
    forms = [
        lambda A: grid(rng, entries(A)),
        lambda A: grid(rng, entries(A.transpose())) + r"^\mathsf{T}",
        lambda A: listed(rng, [listed(rng, [number(rng, x) for x in r]) for r in entries(A)]),
    ]
    return scaled(rng, A, rng.choice(forms))


def coefficient(rng, c):
    return f"+ ({number(rng, c)})" if c.imag else f"{'-' if c < 0 else '+'} {magnitude(rng, c)}"


def polynomial(rng, p, x):
    def power(k):
        written = [f"^{{{k}}}", f"^{k}", f"**{k}", str(k).translate(SUPERSCRIPTS)]
        return "" if k == 0 else rng.choice([" ", r"\,", r" \cdot "]) + x + rng.choice(written)

    terms = [(c, k) for k, c in enumerate(p.coefficients) if c]
    rng.shuffle(terms)
    return " ".join(coefficient(rng, c) + power(k) for c, k in terms) or "0"


def in_any_order(rng, names, written):
    if rng.random() < 0.3:
        return rng.choice(COMMAS[1:]).join(written)
    parts = [f"{name} = {text}" for name, text in zip(names, written)]
    rng.shuffle(parts)
    if rng.random() < 0.3:
        lines = [part.replace(" = ", " &= ") for part in parts]
        return r"\begin{aligned}" + r" \\ ".join(lines) + r"\end{aligned}"
    return rng.choice([", ", "; ", r" \text{ and } ", r" \qquad "]).join(parts)


# Each of these gives a kind, a value, that value as written, and another value.


def draw_bool(rng):
    answer = rng.random() < 0.5
    word = rng.choice(["Yes", "yes", "TRUE"] if answer else ["No", "no", "False"])
    form = rng.choice(["{}", r"\text{{{}.}}", r"\textbf{{{}}}, \text{{ as shown}}"])
    return answers.BOOL, answer, form.format(word), not answer


def draw_int(rng):
    n = rational(rng).numerator
    label = rng.choice(["", r"\dim \operatorname{null} T^2 = ", f"{n} + 2 - 2 = "])
    return answers.INT, n, label + number(rng, Fraction(n)), n + 1


def draw_rational(rng):
    x = scalar(rng)
    label = rng.choice(["", r"\langle p, q \rangle = ", number(rng, x) + " = "])
    return answers.RATIONAL, x, label + number(rng, x), changed(rng, [x])[0]


def draw_multiset(rng):
    values = rng.choices(scalars(rng, 3), k=rng.randint(1, 8))
    forms = [
        [number(rng, x) for x in values],
        [rf"\lambda_{k} = {number(rng, x)}" for k, x in enumerate(values, 1)],
        [rf"{number(rng, x)} \text{{ (multiplicity {m})}}" for x, m in Counter(values).items()],
    ]
    text = rng.choice(["{}", r"\{{{}\}}"]).format(rng.choice(COMMAS).join(rng.choice(forms)))
    other = rng.choice([changed(rng, values), [*values, values[0]]])
    return answers.MULTISET, Multiset(values), text, Multiset(other)


def draw_vector(rng):
    v = Vector(scalars(rng, rng.randint(2, 6)))
    label = rng.choice(["", r"P_U(\mathbf{v}) = ", vector(rng, v) + " = "])
    return answers.VECTOR, v, label + vector(rng, v), Vector(changed(rng, v))


def draw_matrix(rng):
    width = rng.randint(2, 4)
    v = Vector(scalars(rng, width * rng.randint(2, 4)))
    A, B = Matrix.unflatten(v, width), Matrix.unflatten(Vector(changed(rng, v)), width)
    return answers.MATRIX, A, rng.choice(["", r"\mathcal{M}(T) = "]) + matrix(rng, A), B


def draw_polynomial(rng, x=None):
    x = x or rng.choice(["x", "z", "t", r"\lambda ", "λ"])
    if rng.random() < 0.6:
        p = Polynomial(scalars(rng, rng.randint(1, 12)))
        text = polynomial(rng, p, x)
    else:
        p, text = Polynomial([1]), ""
        for _ in range(rng.randint(1, 4)):
            factor, k = Polynomial([rng.randint(-9, 9), rng.randint(-9, 9), 1]), rng.randint(1, 3)
            factor += Polynomial(rng.choices([0, I, -2 * I], k=2) if isinstance(rng, OverC) else [])
            p, text = p * factor**k, text + rf"\left({latex.polynomial(factor, x)}\right)^{k}"
    return answers.POLYNOMIAL, p, text, Polynomial(changed(rng, [*p.coefficients, 0]))


def draw_list(rng, kind, names, draw):
    _, values, written, others = zip(*[draw(rng) for _ in names])
    return kind, values, in_any_order(rng, names, written), (*values[:-1], others[-1])


def draw_vectors(rng):
    return draw_list(rng, answers.VECTORS, latex.names("v", rng.randint(1, 4)), draw_vector)


def draw_matrices(rng):
    names = ["U", r"\Sigma", "V"]
    return draw_list(rng, answers.MATRICES.named(*names), names, draw_matrix)


def draw_polynomials(rng):
    kind = answers.POLYNOMIALS.named("q", "r")
    return draw_list(rng, kind, ["q(z)", "r"], lambda rng: draw_polynomial(rng, "z"))


DRAWS = [
    draw_bool,
    draw_int,
    draw_rational,
    draw_multiset,
    draw_vector,
    draw_matrix,
    draw_polynomial,
    draw_vectors,
    draw_matrices,
    draw_polynomials,
]
