"""The ways to write one argument, the limits on size, and what `explain` says."""

import json
from random import Random

import pytest

from ladr_axler import check_proof, explain, grade
from ladr_axler.answers.proofs import PROOF
from ladr_axler.tasks.catalogue import topic_named
from ladr_axler.tasks.codec import encode
from tests.proofs.test_cases import CASES

IDEMPOTENTS = ["P^2 = P", "Q^2 = Q", "PQ + QP = 0"], "PQ = 0"
ONE_SIDED = ["ST = 0"], "TS = 0"


def reason(statement, box):
    return check_proof(*statement, rf"\boxed{{{box}}}").reason


@pytest.mark.parametrize(
    "box",
    [
        "(4) PQ(I+P) = 0 by P E_3, E_1 Q\n(5) PQP + QP = 0 by E3 P, Q E1\n(6) PQ = 0 by E3, E4, E5",
        "4. PQ = QP from P·E₃ − E₃·P − E₁Q + QE₁; 5. 2PQ = 0 using E₃ + E₄.",
        r"\begin{array}{rll} (4) & PQ = QP & \text{(by } PE_3, E_3P, E_1Q \text{ and } QE_1) "
        r"\\[2pt](5) & 0 = QP + (PQ - QP), & \text{by $E_3$, $E_4$} \end{array}",
        r"\begin{gathered} \textbf{Proof.} \\ PQ = QP \quad \text{by } P(E_3) - (E_3)P, \\ "
        r"E_1 Q, Q E_1 \tag{7} \\ PQ = 0 \quad\text{by } \tfrac12\left(E_{3} + E_{7}\right)"
        r"\end{gathered}",
        r"X := PQ,\quad Y := QP \\ (4)\ X \\ = Y \\ \text{by } PE_3, E_3P, E_1Q, QE_1 \\ "
        r"(5)\ \frac{X}{2} = 0 \text{ by } E_3, E_4 \quad\blacksquare",
        r"\text{Let } X = PQ - QP. \\ E_4: X = 0 \text{ by } (E_3^* P^*)^*, E_3 P, E_1 Q, Q E_1 \\"
        r" E_5: PQ = 0 \text{ by } \mathrm{E}_3, 0.5 E_4",
        r"(4)\ X := PQ \\ (5)\ X = QP \text{ by } E_4, PE_3, E_3P, E_1Q, QE_1 \\ "
        r"(6)\ X = 0 \text{ by } E_3, E_5",
    ],
)
def test_the_layout_of_a_proof_is_free(box):
    assert reason(IDEMPOTENTS, box) == "correct"


@pytest.mark.parametrize("star", ["^*", "^{*}", "*", r"^\ast", r"^{\dagger}", "^T", r"^\top", "ᵀ"])
def test_an_adjoint_has_many_spellings(star):
    assert reason((["S^*S = I"], "SS^* = I"), f"(2) I = S S{star} by inverse E_1") == "correct"
    assert reason((["S^*S = 0"], "S = 0"), f"(2) S = 0 by the trace rule: E_1{star}") == "correct"


@pytest.mark.parametrize(
    ("given", "line"),
    [
        ("ST = S + T", "(T - I)(S - I) = I"),
        ("S^2T^3 = 2I", "T^2S^2T = 2I"),
        ("(ST)^2 = I", "(TS)^2 = I"),
        ("S(T + S)^2 = -I", "-(T + S)S(T + S) = 1"),
    ],
)
def test_the_inverse_rule_cuts_between_any_two_factors(given, line):
    assert reason(([given], line), f"(2) {line} by inverse E_1") == "correct"
    assert reason(([given], line), f"(2) {line} by E_1") == "wrong"


def test_weights_are_found_among_dependent_squares():
    statement = ["S^*S + 2T^*T = 0", "R^*R + T^*T = 0"], "S = 0"
    assert reason(statement, "(3) S = 0 by trace E_1, E_2 with R, T") == "correct"
    assert reason(statement, "(3) S = 0 by trace E_1, E_2 with R") == "wrong"


S, T = (rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}" for rows in (r"0&1\\0&0", r"1&0\\0&0"))


@pytest.mark.parametrize(
    "box",
    [
        rf"T = {T} \quad \text{{and}} \quad S = {S}.",
        rf"\text{{Counterexample: }} \mathbf{{S}} = \frac12 {S};\; \mathbf{{T}} = {T}",
        rf"\begin{{aligned}} S &= {S}, \\ T &= {T} \end{{aligned}}",
        rf"\begin{{array}}{{l}} \text{{False.}} \\ S = {S} \\[4pt] T = {T} \end{{array}}",
        r"S = [[0, 1], [0, 0]], T = \left[\begin{array}{cc} 1 & 0 \\ 0 & 0 \end{array}\right]",
    ],
)
def test_the_layout_of_a_counterexample_is_free(box):
    assert reason(ONE_SIDED, box) == "correct"


def test_a_counterexample_may_use_scalars_and_chains():
    assert reason((["S^2 = 0", "T^2 = I"], "ST = S"), f"S = {S}, T = -I") == "correct"
    assert reason((["ST = 0"], "S = 0"), f"S = T = {S}") == "correct"
    assert reason((["ST = 0"], "S = 0"), "S = (1), T = 0") == "correct"


@pytest.mark.parametrize(
    "box",
    [
        r"\text{True}",
        r"\text{False}",
        f"S = {T}, S = {S}, T = {T}",
        rf"S = {T} \text{{ or }} S = {S}, T = {T}",
        rf"S = \pm {S}, T = {T}",
        rf"(2)\ TS = 0 \text{{ by }} E_1 \\ S = {S}, T = {T}",
        "(2) TS = 0 by S^{-1} E_1 S",
        "(2) TS = 0",
        "X := TS",
    ],
)
def test_a_verdict_a_hedge_or_a_bare_claim_earns_nothing(box):
    assert reason(ONE_SIDED, box) != "correct"


@pytest.mark.parametrize(
    "box",
    [
        "(2) (S + T)^{200} = 0 by E_1",
        "(2) S^{99999999} = 0 by E_1",
        "(2) ((((2S)^{30})^{30})^{30})^{30} = 0 by E_1",
        "A := S + T\n" + "".join(f"{y} := {x}^2 + S\n" for x, y in zip("ABCDFGH", "BCDFGHJ")),
        "A := S^{30}\n B := A^{30}\n C := B^{30}",
        "(2) TS = 0 by " + ", ".join(["E_1"] * 13),
        "(2) " + "(" * 30 + "S" + ")" * 30 + " = 0 by E_1",
        "".join(f"({k}) (S + T)^{{11}} ST = 0 by (S + T)^{{11}} E_1\n" for k in range(2, 400)),
        f"S = {[[0] * 9] * 9}, T = {[[0] * 9] * 9}",
    ],
)
def test_work_is_bounded_by_size(box):
    assert reason(ONE_SIDED, box) == "too_large"


def test_a_proof_of_a_thousand_lines_is_within_the_limits():
    rows = [
        rf"({k})\ & S^{{{k % 9}}}(S + T)ST(T - I) = 0 && \text{{by }} E_{{{k - 1}}}, "
        rf"S^{{{k % 9}}}(S + T) E_1 T, S^{{{k % 9}}}(S + T) E_1 \\"
        for k in range(2, 1002)
    ]
    assert reason((["ST = 0"], "STS = 0"), "\n".join([*rows, "STS = 0 by E_1 S"])) == "correct"


@pytest.mark.parametrize(
    ("hypotheses", "claim"),
    [
        (["S"], "S = 0"),
        (["E = 0"], "S = 0"),
        ([], "S^{-1} = S"),
        ("S = 0", "S = 0"),
        ([1], "S = 0"),
    ],
)
def test_a_statement_that_cannot_be_read_is_an_error(hypotheses, claim):
    with pytest.raises(ValueError, match="equation"):
        check_proof(hypotheses, claim, "")


def test_explain_names_the_first_failure():
    problem = encode(topic_named("proof_algebra")(*map(tuple, IDEMPOTENTS[:1]), IDEMPOTENTS[1]))
    assert json.loads(problem)["data"]["claim"] == "PQ = 0"
    for box, words in [
        ("(4) PQ = QP by P E_3, E_3 P, E_1 Q\n(5) PQ = 1 by E_4", "Line (4) does not follow"),
        ("(4) PQ = Q by E_3", "is left over"),
        (f"P = {T}, Q = {S}", "Hypothesis (2) fails"),
        ("(4) PQ = 0 by " + "E_1, " * 13, "over 12 terms"),
    ]:
        assert words in explain(problem, rf"\boxed{{{box}}}")
    assert grade(problem, rf"\boxed{{{box}}}").reason == "too_large"


PIECES = [*"SPE_^*(){}[]=+-,;.:/&\n 019ᵀ²é", r"\\", " by ", " with ", " trace ", " inverse ", ":="]
PIECES += [r"\frac", r"\text{", r"\tag{3}", r"\begin{pmatrix}", r"\end{array}", "E_1", "^{99}", "I"]


def garbled(rng, text):
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(["", *PIECES]) + text[at + rng.randint(0, 3) :]
    return text


def test_no_text_makes_the_reader_raise_and_what_it_reads_it_can_write(rounds=4000):
    rng, reasons = Random(14), set()
    short = [case for case in CASES if len(case["reply"]) < 600]
    for _ in range(rounds):
        case = rng.choice(short)
        box = case["reply"].rpartition(r"\boxed{")[2].rstrip()[:-1]
        box = garbled(rng, box) if rng.random() < 0.8 else "".join(rng.choices(PIECES, k=12))
        statement = case["hypotheses"], case["claim"]
        reasons.add(found := reason(statement, box))
        if found == "correct" and box.count("{") == box.count("}"):
            assert reason(statement, PROOF.write(PROOF.read(box))) == "correct", box
    assert reasons >= {"correct", "wrong", "malformed"}


def test_the_inverse_rule_finds_the_last_cut_of_the_longest_word():
    reply = r"\boxed{(2) S^{999}T = I \text{ by inverse } E_1}"
    assert check_proof(["TS^{999} = I"], "S^{999}T = I", reply).reward == 1
    assert check_proof(["TS^{998} = I"], "S^{999}T = I", reply).reason == "wrong"
