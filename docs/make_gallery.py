"""Write docs/gallery/: every topic by section, with an example. Run it after changing a topic."""

import re
from itertools import groupby
from pathlib import Path

from ladr_axler import catalogue, generate, solution
from ladr_axler.tasks.catalogue import Entry, topic_named
from ladr_axler.tasks.sections import SECTIONS

FOLDER = Path(__file__).parent / "gallery"
LEVEL = 3
NOTICE = "<!-- Written by docs/make_gallery.py. -->"


def pages() -> dict[str, str]:
    """One page for each chapter, which keeps the formulas on a page few enough to typeset."""
    found = {"README.md": index()}
    for chapter, topics in groupby(catalogue(), key=lambda t: t.section[0]):
        parts = [NOTICE, f"# Chapter {chapter}"]
        for section, group in groupby(topics, key=lambda t: t.section):
            parts += [f"## {section} {SECTIONS[section]}", *map(example, group)]
        found[f"chapter-{chapter}.md"] = "\n\n".join(parts) + "\n"
    return found


def index() -> str:
    rows = [
        f"| {t.section} | [`{t.name}`](chapter-{t.section[0]}.md#{t.name}) | {t.kind} "
        f"| {', '.join(marks(t))} | {plain(t.summary)} |"
        for t in catalogue()
    ]
    introduction = (
        f"Each topic links to its first train task at level {LEVEL}, with its solution. A "
        "*witness* topic has many right answers. A *theorem* topic has levels that call for a "
        "theorem in place of more arithmetic."
        " A *guessable* topic is left out of the `strict` suite, and a *reasoning* "
        "topic is in the suite of that name."
    )
    table = ["| Section | Topic | Kind | | Asks for |", "|---|---|---|---|---|", *rows]
    return "\n\n".join([NOTICE, "# Gallery", introduction, "\n".join(table)]) + "\n"


def marks(t: Entry) -> list[str]:
    flags = {
        "witness": t.witness,
        "reasoning": topic_named(t.name).reasoning,
        "theorem": topic_named(t.name).theorem,
        "guessable": not t.strict,
    }
    return [mark for mark, applies in flags.items() if applies]


def example(t: Entry) -> str:
    topic, (task,) = (
        topic_named(t.name),
        generate(topics=t.name, levels=LEVEL, count=1, split="train"),
    )
    counterpart = topic.counterpart and f"Its counterpart in `strict` is `{topic.counterpart}`."
    about = " ".join(filter(None, [plain(t.summary), plain(topic.theorem or ""), counterpart]))
    answer = f"**{'One right answer' if t.witness else 'Answer'}**\n\n$${task.answer}$$"
    worked = f"<details><summary>Solution</summary>\n\n{solution(task.problem)}\n\n</details>"
    return "\n\n".join(
        [f"### {t.name}", about, "**Prompt**", *map(for_github, [task.prompt, answer, worked])]
    )


def plain(text: str) -> str:
    return re.sub(r"[*|_<]", r"\\\g<0>", text)


def for_github(text: str) -> str:
    """Fence the formulas, so that Markdown leaves their backslashes and underscores alone."""
    # GitHub refuses this one macro.
    text = re.sub(r"\\operatorname(\{[^}]*\})", r"\\mathop{\\mathrm\1}", text)
    return re.sub(
        r"\$\$(.+?)\$\$|\$(.+?)\$|(\\boxed\{\})",
        lambda m: f"```math\n{m[1]}\n```" if m[1] else f"$`{m[2]}`$" if m[2] else f"`{m[3]}`",
        text,
        flags=re.DOTALL,
    )


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, page in pages().items():
        (FOLDER / name).write_text(page, encoding="utf-8")
