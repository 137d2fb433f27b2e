from dataclasses import replace
from html.parser import HTMLParser

import pytest

from ladr_axler import catalogue, explain, generate, solution
from ladr_axler.calibration import page, typeset
from ladr_axler.calibration.heat import heat_row
from ladr_axler.calibration.results import Result
from tests.server import completion, failure

HOSTILE = (
    "</pre><script>alert(1)</script><img src=x> [/bold] [red]:smile: {{ 7*7 }} $x$ \x1b[2J\0\ud83d"
)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_a_models_text_stays_text(bench, capsys):
    def respond(request):
        return completion(HOSTILE, reasoning=HOSTILE) if request.number else failure(500, HOSTILE)

    assert bench.run("--model", "<script>[/x]", respond=respond) == 1
    shown = HOSTILE.replace("\x1b[2J\0\ud83d", r"\x1b[2J\x00\ud83d")
    report = Page(bench.read("report.html"))
    assert not report.tags & {"script", "img", "link"}
    assert report.text.count(shown) == 2 * 23 + 1
    assert shown in capsys.readouterr().out
    assert {record["reply"] for record in bench.records} == {HOSTILE, None}


def test_the_page_is_typeset_and_fetches_nothing(bench):
    bench.run(respond=bench.wrong)
    report = Page(bench.read("report.html"))
    assert {"math", "mtable", "svg", "details"} <= report.tags
    assert report.links == ["#exact_determinant", "#failed-replies"]
    solutions = [solution(task.problem) for task in generate(suite="exact-determinant", count=8)]
    assert all(report.text.count(text) == 3 for text in solutions)
    assert report.text.count("pmatrix") == 3 * "".join(solutions).count("pmatrix")
    assert bench.read("report.html").count("<details><summary>Worked solution</summary><pre>") == 24


def test_a_failed_reply_is_explained_in_plain_text(bench):
    reply = r"\boxed{<script>}"
    bench.run("--n", 1, respond=lambda request: completion(reply))
    (task,) = generate(suite="exact-determinant", count=1)
    report = Page(bench.read("report.html"))
    assert report.text.count(explain(task.problem, reply)) == 3
    assert "script" not in report.tags


def test_the_page_stays_small_however_much_failed(bench, monkeypatch):
    monkeypatch.setattr(page, "MAX_FAILURES", 8)
    bench.run(respond=lambda request: completion("start " + "word " * 10_000 + r"\boxed{0}"))
    text = Page(bench.read("report.html")).text
    assert "8 of 24" in text
    assert text.count("start word") == text.count(r"word \boxed{0}") == 8
    assert all(record["task"] in text for record in bench.records)
    assert text.count("word ") < 8 * page.MAX_TEXT / len("word ")


def test_failed_replies_are_grouped_by_reason(bench):
    bench.run(respond=lambda r: bench.wrong(r) if r.number % 4 else completion("No idea."))
    text = " ".join(Page(bench.read("report.html")).text.split())
    wrong, unanswered = text.partition("wrong 18 replies")[2].split("no answer 6 replies")
    assert (wrong.count("No idea."), unanswered.count("No idea.")) == (0, 6)


@pytest.mark.parametrize(
    "counts, cells",
    [
        (10 * [1], [(5, 5), (5, 5)]),
        ([5, 7, 6], [(1, 5), (1, 7), (1, 6)]),
        ([3, 3, 5, 2], [(2, 6), (2, 7)]),
        ([0, 1, 0, 1, 0], [(1, 0), (3, 2), (1, 0)]),
    ],
)
def test_the_heat_map_pools_levels_until_a_cell_has_five_tasks(counts, cells):
    (task,) = generate(suite="exact-determinant", count=1)
    results = [
        Result(replace(task, level=level), {0: "correct"})
        for level, count in enumerate(counts, 1)
        for _ in range(count)
    ]
    row = heat_row(results, range(1, len(counts) + 1))
    assert [(len(cell.levels), len(cell.groups)) for cell in row] == cells


def test_markup_in_a_saved_prompt_stays_text():
    html = typeset.prose(r"<b> $\text{<script>}$ and $\unknown<i>$ <u>")
    assert not Page(html).tags & {"b", "script", "i", "u"}


@pytest.mark.parametrize("topic", [topic.name for topic in catalogue()])
def test_every_prompt_and_answer_typesets(topic):
    for task in generate(topics=topic, levels="1,4,7,10", count=4):
        text = Page(typeset.prose(task.prompt) + typeset.formula(task.answer)).text
        assert not {"\\", "$"} & set(text.replace(r"\boxed{}", "")), task.prompt
