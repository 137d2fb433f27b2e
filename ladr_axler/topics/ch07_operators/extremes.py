"""7B and 7E: how far eigenvalues and singular values can move."""

from collections.abc import Iterator

from ...answers import latex
from ...planting.draws import Level
from ..interlaced import Interlaced, Reading


class EigenvalueExtremes(Interlaced):
    """The range of an eigenvalue of a self-adjoint operator, after compressions and sums."""

    name, section = "eigenvalue_extremes", "7B"
    theorem = "Eigenvalues interlace, and those of a sum obey further inequalities."

    def first_step(self) -> str:
        values = latex.numbers([*self.summand, *[0] * (self.sizes[0] - len(self.summand))])
        return (
            "Let $T_1 = T + S$, where $S$ is a self-adjoint operator on $V$ with eigenvalues "
            f"${values}$."
        )

    def step(self, kind: str, old: str, new: str, space: str, size: int) -> str:
        if kind == "compress":
            return (
                f"Let $U$ be a subspace of $V$ of dimension {size}, and define ${new}$ on $U$ by "
                f"${new} u = P_U {old} u$, where $P_U$ is the orthogonal projection onto $U$."
            )
        sign, R = ("+", "A") if kind == "add" else ("-", "B")
        return (
            f"Let ${new} = {old} {sign} {R}$, where ${R}$ is a self-adjoint operator on ${space}$ "
            f"with no negative eigenvalue, whose range has dimension at most {size}."
        )

    def write(self, reading: Reading) -> str:
        T, (j, *more) = self.named(reading[0]), reading[1]
        return rf"\operatorname{{tr}} {T}" if more else rf"\lambda_{j}({T})"

    def question(self) -> str:
        return self.prompt(
            "Let $T$ be a self-adjoint operator on a real inner product space $V$ of dimension "
            f"{self.sizes[0]}, with eigenvalues ${latex.numbers(self.spectrum)}$.",
            r"Write $\lambda_1(R) \geq \lambda_2(R) \geq \cdots$ for the eigenvalues of a "
            "self-adjoint operator $R$, each repeated according to its multiplicity. ",
            [f"{self.write(reading)} = {value}" for reading, value in self.facts],
            self.write(self.asked),
        )


def power_of_two(k: int) -> str:
    return f"2^{{{k}}}" if k else "1"


class SingularValueExtremes(Interlaced):
    """The range of a singular value of a map that is made by products and restrictions."""

    name, section = "singular_value_extremes", "7E"
    theorem = "Logarithms of singular values behave in products as eigenvalues do in sums."
    listed = "logarithms to base $2$ of the singular values"

    def notes(self) -> Iterator[str]:
        used = "".join(map(self.write, [self.asked, *dict(self.facts)]))
        notes = {
            r"\det": "The root of the determinant is the product of the singular values.",
            r"\dagger": r"The largest singular value of $R^\dagger$ is $1/s_n$.",
            r"\Lambda": r"Those of $\Lambda(R)$ are the products $s_j s_k$ with $j < k$, of which "
            "the largest are $s_1 s_2$ and then $s_1 s_3$.",
            r"\Gamma": r"Those of $\Gamma(R)$ are the ratios $s_j/s_k$, up to $s_1/s_n$.",
        }
        return (note for sign, note in notes.items() if sign in used)

    @classmethod
    def readings(cls, n: int, level: Level) -> list[tuple[int, ...]]:
        derived = [(1, 2), (1, 3), (1, -n), (-n,)] if level > 2 else []
        return [*super().readings(n, level)[: n - bool(derived)], *derived]

    def first_step(self) -> str:
        values = map(power_of_two, [*self.summand, *[0] * (self.sizes[0] - len(self.summand))])
        return (
            "Let $T_1 = T S$, where $S$ is an operator on $V$ with singular values "
            f"${', '.join(values)}$."
        )

    def step(self, kind: str, old: str, new: str, space: str, size: int) -> str:
        if kind == "compress":
            return (
                f"Let $U$ be a subspace of $V$ of dimension {size}, and let "
                rf"${new} \colon U \to V$ be the restriction of ${old}$ to $U$."
            )
        R, side = ("A", "greater") if kind == "add" else ("B", "less")
        return (
            f"Let ${new} = {old} {R}$, where ${R}$ is an invertible operator on ${space}$ whose "
            f"singular values are all 1, except that up to {size} of them may be {side} than 1."
        )

    def write(self, reading: Reading) -> str:
        T, places = self.named(reading[0]), reading[1]
        match places:
            case (j,):
                return f"s_{j}({T})" if j > 0 else rf"s_1({T}^\dagger)"
            case (1, j):
                return rf"s_{j - 1}(\Lambda({T}))" if j > 0 else rf"s_1(\Gamma({T}))"
        return rf"\sqrt{{\det({T}^* {T})}}"

    def question(self) -> str:
        facts = [f"{self.write(reading)} = {power_of_two(k)}" for reading, k in self.facts]
        asked = rf"\log_2 {self.write(self.asked)}"
        terms = {
            r"\dagger|\Gamma": r"Write $R^\dagger$ for the pseudoinverse of $R$.",
            r"\Lambda": r"Write $\Lambda(R)$ for the map $X \mapsto R X R^*$, defined on the "
            "operators $X$ on the domain of $R$ that have $X^* = -X$.",
            r"\Gamma": r"Write $\Gamma(R)$ for the map $X \mapsto R X R^\dagger$, defined on all "
            "operators $X$ on the domain of $R$.",
            r"\Lambda|\Gamma": r"Operators have the inner product $\langle X, Y \rangle = "
            r"\operatorname{tr}(Y^* X)$.",
        }
        n, used = self.sizes[0], "".join([*facts, asked])
        needed = [text for signs, text in terms.items() if any(s in used for s in signs.split("|"))]
        return self.prompt(
            f"Let $T$ be an operator on a real inner product space $V$ of dimension {n}, "
            f"with singular values ${', '.join(map(power_of_two, self.spectrum))}$.",
            r"Write $s_1(R) \geq s_2(R) \geq \cdots$ for the singular values of a linear map $R$. "
            + "".join(f"{text} " for text in needed),
            facts,
            asked,
        )
