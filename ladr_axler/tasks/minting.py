"""One certified task from one address."""

from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, NamedTuple

from ..planting.draws import Level, Rng
from ..topics.base import Topic
from .catalogue import topic_named
from .codec import encode
from .split import Split, sieve

MAX_PROMPT = 4000
MAX_DRAWS = 2000


@dataclass(frozen=True)
class Task:
    """`prompt` is the whole user message, and `problem` is all that `grade` needs.

    `answer` is one right answer in LaTeX, for people; no reward reads it.
    """

    id: str
    topic: str
    section: str
    level: int
    kind: str
    prompt: str
    answer: str
    problem: str


class Address(NamedTuple):
    """All that decides a task. `retry` counts the repeats already passed over at this place."""

    seed: int
    split: Split
    topic: str
    level: int
    place: int
    retry: int = 0


class CertificationError(RuntimeError):
    """A topic's two routes disagree: a bug, which is never redrawn away."""


def mint(address: Address) -> Task:
    topic, level = topic_named(address.topic), Level(address.level)
    rng, may_mint = Rng("/".join(map(str, address))), sieve(address.split)
    for _ in range(MAX_DRAWS):
        if not (drawn := topic.plant_if(may_mint, rng, level)):
            continue
        problem, planted = drawn
        if not problem.accepts(planted):
            raise CertificationError(f"the routes disagree at {address}: {encode(problem)}")
        prompt, answer = prompt_of(problem), problem.answer_kind.write(planted)
        if len(prompt) < MAX_PROMPT and 8 * len(answer) < topic.kind.box_length:
            name = f"{topic.name}-{blake2b(prompt.encode(), digest_size=8).hexdigest()}"
            about = (topic.name, topic.section, address.level, problem.answer_kind.name)
            return Task(name, *about, prompt, answer, encode(problem))
    raise CertificationError(f"no problem within the limits on length at {address}")


def prompt_of(problem: Topic[Any]) -> str:
    # Topics join their sentences and displays with spaces, wherever the lines happen to break.
    lines = filter(None, map(str.strip, problem.question().split("\n")))
    return "\n\n".join([*lines, problem.answer_kind.instruction]).replace("  ", " ")
