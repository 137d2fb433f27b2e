"""The manual is current, and its links and examples work."""

import re
import runpy
from pathlib import Path

import pytest

from ladr_axler import catalogue, generate, grade, solution
from ladr_axler.givens.given import Given
from ladr_axler.tasks.catalogue import all_topics

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
GALLERY = runpy.run_path(str(DOCS / "make_gallery.py"))
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_gallery_is_not_stale():
    stored = {page.name: page.read_text(encoding="utf-8") for page in (DOCS / "gallery").iterdir()}
    assert stored == GALLERY["pages"](), "run: python docs/make_gallery.py"


def test_the_readme_shows_a_real_task_and_the_real_counts():
    (task,) = generate(topics="proof_algebra", levels=2, count=1, seed=13, split="train")
    quoted = re.sub(r"(?m)^> ?", "", README)
    statement = task.prompt.partition("\n\nA counterexample")[0]
    assert GALLERY["for_github"](statement) in quoted and task.answer in quoted
    (program,) = re.findall(r"(?s)```python\n(.*?)```", README)
    exec(program)
    witnesses = sum(topic.witness for topic in catalogue())
    assert f"{len(catalogue())} topics" in README and f"{witnesses} of them" in README


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [*sorted(ROOT.glob("*.md")), *sorted(DOCS.rglob("*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_walk_through_gives_a_working_topic(tmp_path, monkeypatch):
    monkeypatch.setattr(Given, "tagged", dict(Given.tagged))
    text = (DOCS / "adding-a-topic.md").read_text(encoding="utf-8")
    script = tmp_path / "fixed_vector.py"
    script.write_text("\n".join(re.findall(r"(?s)```python\n(.*?)```", text)), encoding="utf-8")
    names = runpy.run_path(str(script))
    monkeypatch.setitem(all_topics(), "fixed_vector", names["FixedVector"])
    names["test_only_nonzero_fixed_vectors_are_paid"]()
    (task,) = generate(topics="fixed_vector", count=1)
    assert grade(task.problem, rf"\boxed{{{task.answer}}}").reward == 1
    assert grade(task.problem, solution(task.problem)).reward == 1
