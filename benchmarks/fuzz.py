"""Coverage-guided fuzzing of the reader: no reply may raise, or take long.

    pip install atheris
    python benchmarks/fuzz.py -max_total_time=600 -max_len=600 -len_control=0 CORPUS_DIRECTORY

An empty corpus directory is seeded with the boxes that the tests use.
"""

import re
import sys
import time
from pathlib import Path

import atheris

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

with atheris.instrument_imports(include=["ladr_axler"]):
    from ladr_axler import answers
    from ladr_axler.answers.spellings import SIGNS

KINDS = [kind for kind in vars(answers).values() if isinstance(kind, answers.Kind)]
KINDS += [answers.MATRICES.named("Q", "R"), answers.POLYNOMIALS.named("q", "r")]
KINDS += [answers.VECTORS.named("v_1", "v_2")]
# Instrumented code runs many times slower than the 50 ms that the reader may take.
SLOW_SECONDS = 0.5
TABLE = (ROOT / "tests/answers/boxes.txt").read_text(encoding="utf-8")
BOXES = [line for line in TABLE.splitlines() if line and line[0] not in "#@"]


def read(data: bytes) -> None:
    text = data.decode(errors="ignore")
    for kind in KINDS:
        start = time.process_time()
        answers.judge(kind, lambda value: False, text if "boxed" in text else rf"\boxed{{{text}}}")
        if time.process_time() - start > SLOW_SECONDS:
            raise RuntimeError(f"slow as {kind.name}")
    answers.judge(answers.BARE_INT, lambda value: False, text)


def seed(corpus: Path) -> Path:
    """Fill an empty corpus, and write beside it a dictionary of the lexemes."""
    corpus.mkdir(exist_ok=True)
    if not any(corpus.iterdir()):
        for k, box in enumerate(BOXES):
            (corpus / str(k)).write_text(box, encoding="utf-8")
    lexemes = {*SIGNS, *re.findall(r"\\begin\{\w+\}|\\end\{\w+\}|\\?[A-Za-z]+", " ".join(BOXES))}
    escaped = ["".join(rf"\x{byte:02x}" for byte in lexeme.encode()) for lexeme in sorted(lexemes)]
    dictionary = corpus.with_suffix(".dict")
    dictionary.write_text("".join(f'"{entry}"\n' for entry in escaped))
    return dictionary


if __name__ == "__main__":
    atheris.Setup([*sys.argv, f"-dict={seed(Path(sys.argv[-1]))}"], read)
    atheris.Fuzz()
