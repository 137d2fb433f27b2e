"""Least and greatest values: for each, a combination that proves the bound, and an example."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from math import floor
from typing import NamedTuple

from ..answers import latex
from ..exact import Scalar, Vector
from ..givens import configurations as given
from ..givens.configurations import Configuration, Piece, Quantity, row
from ..givens.map_configurations import PENCIL, Maps, Pencil
from ..theory.interlacing import Form
from ..theory.programs import Optimum, Program, whole_point
from .blocks import each
from .steps import Values, Work
from .terms import Array, Name, Term, Value, call, combined

Optima = Sequence[tuple[int, Program, Optimum]]
"""With the sign −1 for the least value, and then 1 for the greatest."""


def of_a_dimension(
    w: Work,
    C: Configuration,
    facts: Sequence[tuple[Quantity, int]],
    asked: Quantity,
    optima: Optima,
) -> Vector:
    x = latex.names("x", len(C.pieces()))
    counted = "; ".join(f"${name}$ {_piece(C, piece)}" for name, piece in zip(x, C.pieces()))
    w.say(f"{_decomposition(C)} Say there are {counted}. Each quantity adds over the pieces:")
    in_x = partial(Value, writer=lambda v: latex.linear(v, x) if v else "0")
    *known, wanted = [Name(C.write(q), Vector(row(C, q))) for q in [*dict(facts), asked]]
    for quantity in *known, wanted:
        w.equate(quantity, in_x(quantity.value))
    ends = []
    for sign, program, best in optima:
        y = best.multipliers * sign
        w.say(
            f"\nFor the {_END[sign]} value, look for a combination of the given numbers that is "
            f"at {_BOUND[sign]} the wanted one on every piece:"
        )
        bound = combined(y, known)
        gap = bound - wanted if sign > 0 else wanted - bound if y else wanted
        w.equate(gap, in_x(gap.value))
        number = combined(y, [n for _, n in facts])
        words, value = (
            f"No count is negative, so ${wanted.text}$ is at {_BOUND[-sign]}",
            number.value,
        )
        if isinstance(number, Value) or not y:
            w.say(f"{words} ${latex.number(value)}$.")
        else:
            w.say(words)
            w.compute(number)
        if (end := sign * floor(sign * value)) != value:
            w.say(f"As it is a whole number, it is at {_BOUND[-sign]} ${end}$.")
        counts = whole_point(program, best.point, sign * end)
        assert counts is not None
        w.say("To attain this, solve the given equations with that difference as small as can be:")
        each(w, [Name(name, count) for name, count in zip(x, counts) if count])
        w.say("With no other pieces, the given numbers and then the wanted one come out as")
        values = [*[n for _, n in facts], end]
        sums = [_on(q.value, counts) for q in (*known, wanted)]
        _check(w, [q.text for q in (*known, wanted)], sums, values)
        ends.append(end)
    return Vector(ends)


_END, _BOUND = {-1: "least", 1: "greatest"}, {-1: "most", 1: "least"}


def _on(coefficients: Iterable[Scalar], values: Iterable[Scalar]) -> Term:
    pairs = [(c, x) for c, x in zip(coefficients, values) if c and x]
    return combined(*zip(*pairs)) if pairs else Value(0)


def _check(w: Work, texts: Sequence[str], sums: Sequence[Term], values: Sequence[int]) -> None:
    """A sum of one number is not shown twice."""
    terms = [Name(t, x.value) if isinstance(x, Value) else x for t, x in zip(texts, sums)]
    w.add(Values(tuple(terms), tuple(values)))


def _decomposition(C: Configuration) -> str:
    match C:
        case given.Subspaces(_, 1):
            return "One basis of $V$ holds a basis of each subspace, so $V$ splits into lines."
        case given.Subspaces():
            return (
                "A chain of subspaces and two more split, all at once, into lines and planes. In "
                "each plane the last two subspaces, and some of the others, are three different "
                "lines."
            )
        case Pencil():
            return (
                "By Kronecker's normal form, two maps split into pieces whose domain and target "
                "differ in dimension by at most $1$. Where they differ, every combination has full "
                "rank, and its null vector or its range moves with it as freely as the dimension "
                "allows. For the quantities here, the other pieces and the longer ones count as "
                "sums of those below."
            )
        case given.FormWithFlag():
            return (
                "The space is an orthogonal sum of lines and planes that suit the subspaces. Each "
                r"plane is spanned by two vectors on which $\rho(v, v)$ is $0$ and which pair to "
                "$1$, so it has one positive and one negative direction."
            )
    return (
        "As in a Jordan basis, there are bases made of strings, in which each vector is mapped to "
        "the next and the last to $0$ or no further."
    )


def _piece(C: Configuration, piece: Piece) -> str:
    def first(j: int) -> str:
        return f"first lies in ${C.name(('U', j))}$"

    def where(bits: int) -> str:
        names = [f"U_{k}" for k in range(1, len(piece)) if piece[k] == bits]
        return latex.inline(names) if names else "none of the subspaces"

    match C, piece:
        case given.Subspaces(), (1, *_):
            return f"lines in {'just ' * (1 in piece[1:])}{where(1)}"
        case given.Subspaces(), _:
            return f"planes with the third line in {where(1)}" + f", inside {where(7)}" * (
                7 in piece[1:]
            )
        case Pencil(), (v, target, 0):
            return f"pieces of full rank from dimension {v} to {target}"
        case Pencil(), (_, _, j):
            return f"lines on which only ${PENCIL[j]}$ is $0$"
        case given.FormWithFlag(), (2, j, k):
            return f"planes with one vector that {first(j)} and one that {first(k)}"
        case given.FormWithFlag(), (sign, j):
            return f"{('null', 'positive', 'negative')[sign]} lines whose vector {first(j)}"
    assert isinstance(C, Maps)
    return f"strings of length {len(piece)}" + f" from ${C.space(piece[0])}$" * (
        len(C.spaces()) > 1
    )


GIVEN = "the given values"
"""The reason for two opposite inequalities in a row, which make an equation."""


class Inequality(NamedTuple):
    """That a combination of the values is at most a number."""

    form: Form
    limit: int
    reason: str


class Extreme(NamedTuple):
    """One end of a range, weights on the inequalities that prove it, and values that attain it."""

    sign: int
    end: Fraction
    weights: Vector
    values: dict[tuple[int, int], Fraction]


def of_interlaced_values(
    w: Work,
    spectrum: Sequence[int],
    sizes: Sequence[int],
    inequalities: Sequence[Inequality],
    asked: Form,
    extremes: Iterable[Extreme],
) -> Vector:
    """The unknown lists are named by `letter`, and the words before have said what they obey."""
    unknowns = [(k, j) for k, n in enumerate(sizes) if k for j in range(1, n + 1)]
    names = [f"{letter(k)}_{j}" for k, j in unknowns]
    first = {(0, j): λ for j, λ in enumerate(spectrum, 1)}

    def slack(form: Form, limit: Fraction | int) -> Term:
        constant = limit - sum(c * first.get(x, 0) for x, c in form.items())
        return Value(Vector([*[-form.get(x, 0) for x in unknowns], constant]), write)

    def write(v: Vector) -> str:
        terms = sorted(zip(v, [*names, ""]), key=lambda term: term[0] < 0)
        return latex.linear(*zip(*terms))

    wanted = write(-slack(asked, 0).value)
    w.say("Here")
    each(w, [Name(letter(0), Vector(spectrum))])
    if told := [write(-slack(f, n).value) for f, n, why in inequalities if why == GIVEN][1::2]:
        w.say(f"The given values make {latex.inline(told)} equal to $0$.")
    w.say(f"The wanted value is ${wanted}$.")
    ends = []
    for sign, end, weights, values in extremes:
        used = [(y, slack(f, n), why) for y, (f, n, why) in zip(weights, inequalities) if y]
        reasons = [
            f"{latex.inline(write(x.value) for _, x, why in used if why == reason)}, by {reason}"
            for reason in dict.fromkeys(why for _, _, why in used)
        ]
        these = "these are" if used[1:] else "this is"
        w.say(f"\nFor the {_END[sign]} value, {these} at least $0$: {'; '.join(reasons)}.")
        if len(used) > 1:
            w.say("Add them so that the other unknowns cancel:")
            total = combined([y for y, _, _ in used], [x for _, x, _ in used])
            w.equate(total, slack({x: sign * c for x, c in asked.items()}, sign * end))
        w.say(f"So ${wanted}$ is at {_BOUND[-sign]} ${latex.number(end)}$.")
        w.say("To attain this, let equality hold there, and fill in the other values:")
        _attain(w, sizes, inequalities, values.__getitem__)
        w.say("So such operators exist, and for them")
        w.equate(Name(wanted, end), _on([*asked.values()], [values[x] for x in asked]), end)
        ends.append(end)
    return Vector(ends)


def _attain(
    w: Work,
    sizes: Sequence[int],
    inequalities: Sequence[Inequality],
    value: Callable[[tuple[int, int]], Fraction | int],
) -> None:
    lists = [Vector([value((k, j)) for j in range(1, n + 1)]) for k, n in enumerate(sizes)]
    each(w, [Name(letter(k), v) for k, v in enumerate(lists) if k])
    for reason in dict.fromkeys(why for _, _, why in inequalities):
        margins = []
        for form, limit, _ in (x for x in inequalities if x.reason == reason):
            terms = [(1, limit)] * bool(limit) + [(-c, value(x)) for x, c in form.items()]
            margins.append(combined(*zip(*sorted(terms, key=lambda term: term[0] < 0))))
        if reason == GIVEN:
            w.say("They have the given values:")
            w.add(Values(tuple(margins[::2]), (0,) * len(margins[::2])))
            continue
        w.say(f"They obey {reason}, as no larger side less its smaller side is negative:")
        w.equate(
            least := call(r"\min #1", min, Array(tuple(margins))), least.value, then=(r"\ge", 0)
        )


def letter(k: int) -> str:
    return "abcdef"[k]
