"""What the topics that ask for an example share: any example with the listed properties is paid."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from string import ascii_lowercase
from typing import Any, ClassVar, Self

from ..answers import MATRICES, MATRIX, latex
from ..exact import Matrix
from ..givens.given import Datum
from ..givens.properties import Property, fingerprint
from ..givens.terms import Example, Term
from ..planting.binding import failing_only
from ..planting.catalogues import Catalogue
from ..planting.census import Census, direct_sum
from ..planting.draws import Level, Rng
from ..planting.examples import Plan, Planter
from ..theory.conditions import Condition, Conditions, of_shape
from ..working.properties import Check
from ..working.steps import Work
from .base import Sieved, Witness, mistake

SUBSPACE = (
    "a matrix with {n} rows whose columns span it (any number of columns; one column of zeros for "
    r"$\{{0\}}$)"
)
OPERATOR = "its matrix in the standard basis, acting on columns"
_CONVENTIONS = {
    "positive": (
        r"An operator $X$ is called positive if it is self-adjoint and $\langle Xv, v \rangle "
        r"\ge 0$ for all $v$."
    ),
    "minimal polynomial": "Minimal polynomials are monic.",
}


class GiveAnExample(Sieved[Any], Witness[Any]):
    """The answer is a matrix for each unknown: in a tuple, if there are several."""

    reasoning, is_complex = True, False
    catalogues: ClassVar[Sequence[Catalogue]]
    """A problem is solved from the first that has all its unknowns, whatever the plans are."""
    plans: ClassVar[Sequence[Plan]]
    """One for each level."""
    premises: ClassVar[Sequence[Property]] = ()
    """What `request` says of the unknowns, before the list."""
    summands: ClassVar[str] = "matrices with few nonzero entries, all small"
    """What the blocks of the catalogue are, for a solution to say."""

    n: int
    unknowns: tuple[Term, ...]
    properties: tuple[Property, ...]

    def request(self) -> str:
        """The sentence that the list of properties completes."""
        raise NotImplementedError

    def conventions(self) -> str:
        """What the notation means, and how each unknown is to be written."""
        raise NotImplementedError

    def question(self) -> str:
        items = [f"({x}) {p.sentence}" for x, p in zip(ascii_lowercase, self.properties)]
        used = [p.quantity.measure for p in self.properties]
        notes = [note for measure, note in _CONVENTIONS.items() if measure in used]
        closing = " ".join(
            [*notes, self.conventions(), "Any example with rational entries will do."]
        )
        listed = ";\n".join(items)
        return f"Let $V = \\mathbb{{R}}^{self.n}$. {self.request()}:\n{listed}.\n{closing}"

    def conditions(self, answer: Any) -> Conditions:
        parts = (answer,) if isinstance(answer, Matrix) else answer
        yield "there is one matrix for each object", len(parts) == len(self.unknowns)
        yield from map(self._fits, self.unknowns, parts)
        example = self.example(parts)
        yield from self.setting(example)
        for p in self.properties:
            yield p.sentence, p.holds(example)

    def _fits(self, unknown: Term, A: Matrix) -> Condition:
        (name,), n = unknown.parts, self.n
        if unknown.operation == "subspace":
            return f"the matrix for {name} has {n} rows", A.height == n
        if unknown.operation == "functionals":
            return f"{name} has {n} columns", A.width == n
        return of_shape(name, A, n, n)

    def setting(self, example: Example) -> Conditions:
        return ((p.sentence, p.holds(example)) for p in self.premises)

    @property
    def names(self) -> list[str]:
        return [unknown.parts[0] for unknown in self.unknowns]

    def example(self, parts: Sequence[Matrix]) -> Example:
        return Example(self.n, dict(zip(self.names, parts)))

    def answer(self, example: Example) -> Any:
        parts = [_trimmed(x.operation, example.parts[x.parts[0]]) for x in self.unknowns]
        return tuple(parts) if parts[1:] else parts[0]

    def depth(self) -> int:
        return len(self.properties)

    def data(self) -> Iterable[Datum]:
        return [fingerprint(self.n, self.properties, self.names)]

    @classmethod
    def plant_if(
        cls, wanted: Callable[[Self], bool], rng: Rng, level: Level
    ) -> tuple[Self, Any] | None:
        properties, summands = cls.planter(level).draw(rng)
        hidden = direct_sum(summands)
        problem = cls.posed(rng, cls.plans[level - 1], tuple(properties), hidden)
        if not wanted(problem):
            return None
        answer = problem.answer(hidden)
        return None if problem.is_easy(hidden, answer, level) else (problem, answer)

    def is_easy(self, hidden: Example, answer: Any, level: Level) -> bool:
        """Whether it pays a stock answer, or from level 2 the hidden one with a part 0 or I."""
        tests = [*sorted(self.properties, key=lambda p: len(p.quantity.letters)), *self.premises]
        if any(all(p.holds(guess) for p in tests) for guess in self.guesses(answer)):
            return True
        for name in self.needed_parts() if level > 1 else ():
            changed = [p for p in tests if name in p.quantity.letters]
            for X in Matrix.zero(self.n, self.n), hidden.identity:
                example = Example(self.n, {**hidden.parts, name: X})
                if all(p.holds(example) for p in changed):
                    return True
        return False

    def guesses(self, answer: Any) -> Sequence[Example]:
        """The stock answers of this one's shape."""
        parts = (answer,) if isinstance(answer, Matrix) else answer
        return _guesses(self.n, *[(name, A.shape) for name, A in zip(self.names, parts)])

    def needed_parts(self) -> list[str]:
        """Those that `is_easy` tries to do without."""
        return self.names if self.names[1:] else []

    @classmethod
    def posed(cls, rng: Rng, plan: Plan, properties: tuple[Property, ...], hidden: Example) -> Self:
        return cls(plan.n, plan.catalogue.objects, properties)

    @classmethod
    @cache
    def planter(cls, level: int) -> Planter:
        return Planter(cls.plans[level - 1], Level(level))

    def rivals(self, census: Census) -> int:
        """The sums that agree with all that the prompt gives apart from its list."""
        return census.everything

    def survey(self) -> tuple[Census, list[int]]:
        """The census of the fewest tiers that holds an example, and `failing_only` of the list."""
        catalogue = next(c for c in self.catalogues if {*self.unknowns} <= {*c.objects})
        for tier in range(len(catalogue.tiers)):
            census = catalogue.census(tier, self.n)
            sets = [census.having(p.quantity, p.value) for p in self.properties]
            if (sums := failing_only(sets, self.rivals(census)))[-1]:
                return census, sums
        raise ValueError("no sum of the catalogue's blocks has these properties")

    def work(self, w: Work) -> Any:
        return self.answer(self.verified(w, Check(w, self.chosen(w))))

    def chosen(self, w: Work) -> Example:
        census, (*_, examples) = self.survey()
        summands = census.member(examples)
        sizes = latex.inline(str(block.n) for block in summands)
        w.say(
            "Over a direct sum, dimensions and traces add, and an equation or an inclusion holds "
            "just if it holds on each summand. So try direct sums of small examples, plainest "
            f"first: {self.summands}. The first that fits has "
            + (f"summands of dimensions {sizes}." if summands[1:] else "a single summand.")
        )
        return direct_sum(summands)

    def verified(self, w: Work, check: Check) -> Example:
        roles = {x.operation for x in self.unknowns}
        dual = r", and $\varphi_j$ for its dual basis" * ("functionals" in roles)
        w.say(f"Write ${check.basis}_j$ for the vectors of the basis{dual}. Take")
        for unknown in self.unknowns:
            check[unknown]
        if self.premises:
            w.say("\nFirst, these are objects of the kind that is asked for.")
        for p in self.premises:
            check.verify(p)
        for letter, p in zip(ascii_lowercase, self.properties):
            w.say(f"\nFor ({letter}):")
            check.verify(p)
            w.say(f"So ({letter}) holds.")
        return check.example

    def one_property_short(self) -> Iterator[Any]:
        """For each listed property, the plainest sum that has only all the others, if any."""
        census, (*misses, _) = self.survey()
        for sums in filter(None, misses):
            yield self.answer(direct_sum(census.member(sums)))

    def near_misses(self, answer: Any) -> Iterator[Any]:
        yield from self.one_property_short()
        yield from super().near_misses(answer)

    @mistake
    def overlooks_a_property(self) -> Any:
        return next(self.one_property_short(), None)


class GiveTwoOperators(GiveAnExample):
    kind = MATRICES.named("S", "T")

    def request(self) -> str:
        return "Give an example of operators $S$ and $T$ on $V$ such that"

    def conventions(self) -> str:
        return f"Give each operator as {OPERATOR}."


@lru_cache(maxsize=512)
def _guesses(n: int, *shapes: tuple[str, tuple[int, int]]) -> list[Example]:
    """Each keeps what it has been asked, for the next problem of this shape."""
    stocks = zip(*[_stock(*shape) for shape in shapes])
    return [Example(n, {name: A for (name, _), A in zip(shapes, parts)}) for parts in stocks]


@cache
def _stock(name: str, shape: tuple[int, int]) -> list[Matrix]:
    rng = Rng(f"{name}/{shape}")
    plain = MATRIX.stock(Matrix.zero(*shape), lambda: rng.integer(-2, 2))
    # An answer in general position can miss by chance, so there are several.
    return [*plain.values(), *[rng.matrix(*shape, 2) for _ in range(4)]]


def _trimmed(role: str, A: Matrix) -> Matrix:
    """A spanning list without its zero vectors."""
    if role == "functionals":
        return Matrix.over([*filter(any, A.numerators)] or A.numerators[:1], A.denominator)
    return _trimmed("functionals", A.transpose()).transpose() if role == "subspace" else A
