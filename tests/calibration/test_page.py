from html.parser import HTMLParser

import pytest

from ladr_axler import catalogue, explain, generate
from ladr_axler.calibration import page, typeset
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
    assert "pmatrix" not in report.text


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
    assert len(text) < 10 * page.MAX_TEXT + 20_000


def test_markup_in_a_saved_prompt_stays_text():
    html = typeset.prose(r"<b> $\text{<script>}$ and $\unknown<i>$ <u>")
    assert not Page(html).tags & {"b", "script", "i", "u"}


@pytest.mark.parametrize("topic", [topic.name for topic in catalogue()])
def test_every_prompt_and_answer_typesets(topic):
    for task in generate(topics=topic, levels="1,4,7,10", count=4):
        text = Page(typeset.prose(task.prompt) + typeset.formula(task.answer)).text
        assert not {"\\", "$"} & set(text.replace(r"\boxed{}", "")), task.prompt
