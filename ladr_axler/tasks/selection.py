"""The options that choose a set of tasks, checked and resolved to quotas."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from typing import Self, TypedDict, TypeGuard, Unpack

from ..planting.draws import LEVELS
from .catalogue import all_topics, topic_named
from .mix import read_mix
from .sections import CHAPTERS, SECTIONS, chapter_of
from .split import Split
from .suites import SUITES, TASKS_PER_TOPIC, Quota, home_quota, suite_quotas

DEFAULT_SEED = 20260825
MAX_COUNT = 10_000_000

Topics = str | Iterable[str] | None
Parts = int | str | Iterable[int | str] | None
Levels = int | str | Iterable[int] | None
MixPath = str | PathLike[str] | None


class Choices(TypedDict, total=False):
    """The options that come by keyword, after `seed`, `scale` and `topics`, for either split."""

    suite: str
    levels: Levels
    count: int | None
    mix: MixPath
    sections: Parts
    exclude: Parts


class Options(Choices, total=False):
    split: str


@dataclass(frozen=True)
class Selection:
    """`count` tasks, shared among the quotas in proportion to their weights."""

    seed: int
    split: Split
    quotas: tuple[Quota, ...]
    count: int


@dataclass(frozen=True)
class Scope:
    """The part of the book that `sections` and `exclude` leave."""

    sections: tuple[str, ...]
    exclude: tuple[str, ...]

    @classmethod
    def of(cls, sections: Parts, exclude: Parts) -> Self:
        scope = cls(_parse_parts("sections", sections), _parse_parts("exclude", exclude))
        if sections is not None and not scope.sections:
            raise ValueError("sections is empty; leave it out for the whole suite")
        return scope

    def holds(self, topic: str, section: str) -> bool:
        names = {topic, section, chapter_of(section)}
        return names.isdisjoint(self.exclude) and not names.isdisjoint(self.sections or names)


def select(
    seed: int = DEFAULT_SEED, scale: float = 1.0, topics: Topics = None, **options: Unpack[Options]
) -> Selection:
    """Check the options of `generate`. A bad value raises ValueError, which names the option."""
    if unknown := options.keys() - Options.__annotations__:
        known = ", ".join(["seed", "scale", "topics", *Options.__annotations__])
        raise TypeError(f"there is no option {min(unknown)!r}; tasks are chosen by {known}")
    suite, split = options.get("suite", "core"), options.get("split", "eval")
    count, mix = options.get("count"), options.get("mix")
    if not _is_integer(seed):
        raise ValueError(f"seed must be an integer, not {seed!r}")
    if not (_is_integer(scale) or isinstance(scale, float)) or not 0 < scale <= MAX_COUNT:
        raise ValueError(f"scale must be a positive number up to {MAX_COUNT:,}, not {scale!r}")
    if count is not None and not (_is_integer(count) and 0 < count <= MAX_COUNT):
        raise ValueError(f"count must be an integer from 1 to {MAX_COUNT:,}, not {count!r}")
    if count is not None and scale != 1:
        raise ValueError("give scale or count, not both")
    if suite not in SUITES:
        raise ValueError(f"suite must be one of {', '.join(SUITES)}, not {suite!r}")
    if split not in ("eval", "train"):
        raise ValueError(f"split must be 'eval' or 'train', not {split!r}")
    names, chosen = parse_topics(topics), parse_levels(options.get("levels"))
    scope = Scope.of(options.get("sections"), options.get("exclude"))
    if mix is None:
        quotas = _narrowed(_scaled_quotas(suite, names, chosen, scale), scope, suite)
        size = sum(quota.weight for quota in quotas)
    else:
        quotas = _narrowed(_mix_quotas(mix, suite, names, chosen), scope, suite)
        size = scale * TASKS_PER_TOPIC * len({quota.topic for quota in quotas})
    if size > MAX_COUNT:
        raise ValueError(f"scale {scale} asks for more than {MAX_COUNT:,} tasks")
    side: Split = "eval" if split == "eval" else "train"
    return Selection(seed, side, tuple(quotas), count or max(1, round(size)))


def parse_topics(topics: Topics) -> tuple[str, ...]:
    """The distinct names, or none if the option was left out."""
    if topics is None:
        return ()
    items = (
        list(topics) if isinstance(topics, Iterable) and not isinstance(topics, str) else [topics]
    )
    if not all(isinstance(item, str) for item in items):
        raise ValueError(f"topics must be topic names, not {topics!r}")
    names = dict.fromkeys(name for item in items for name in item.replace(",", " ").split())
    if not names:
        raise ValueError("topics is empty; leave it out for the whole suite")
    return tuple(_topic_in("topics", name) for name in names)


def parse_levels(levels: Levels) -> tuple[int, ...]:
    """The distinct levels in order, or none if the option was left out.

    >>> parse_levels("1, 8-10")
    (1, 8, 9, 10)
    """
    if levels is None:
        return ()
    error = ValueError(f"levels must be from 1 to 10, such as 4, [2, 5] or '3-7', not {levels!r}")
    items = levels.split(",") if isinstance(levels, str) else levels
    found: set[int] = set()
    for item in items if isinstance(items, Iterable) else [items]:
        match = re.fullmatch(r"\s*([0-9]{1,2})\s*(?:[-–]\s*([0-9]{1,2})\s*)?", str(item))
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if not LEVELS[0] <= first <= last <= LEVELS[-1]:
            raise error
        found.update(range(first, last + 1))
    if not found:
        raise error
    return tuple(sorted(found))


def _parse_parts(option: str, parts: Parts) -> tuple[str, ...]:
    """Chapters and sections, and for `exclude` topics too.

    >>> _parse_parts("exclude", "eigenvalues, 7a, 1-3")
    ('1', '2', '3', '7A', 'eigenvalues')
    """
    if parts is None:
        return ()
    items = parts if isinstance(parts, Iterable) and not isinstance(parts, str) else [parts]
    found: set[str] = set()
    for word in " ".join(map(str, items)).replace(",", " ").split():
        if word.upper() in CHAPTERS | SECTIONS:
            found.add(word.upper())
        elif re.fullmatch("[1-9][-–][1-9]", word) and word[0] <= word[2]:
            found.update(chapter for chapter in CHAPTERS if word[0] <= chapter <= word[2])
        elif option == "exclude" and word[0].isalpha():
            found.add(_topic_in(option, word))
        else:
            raise ValueError(
                f"{option}: the book has no chapter or section {word[:100]!r}; "
                "write them as 5, 1-4 or 7A"
            )
    return tuple(sorted(found))


def _topic_in(option: str, name: str) -> str:
    try:
        return topic_named(name).name
    except ValueError as error:
        raise ValueError(f"{option}: {error}") from None


def _narrowed(quotas: list[Quota], scope: Scope, suite: str) -> list[Quota]:
    topics = all_topics()
    quotas = [q for q in quotas if scope.holds(q.topic, topics[q.topic].section)]
    if not quotas:
        wider = "; the suite 'book' has every section" * (suite != "book" and bool(scope.sections))
        raise ValueError(f"sections and exclude leave none of the chosen topics{wider}")
    if suite == "strict" and (guessable := {q.topic for q in quotas} - {*suite_quotas(suite)}):
        raise ValueError(
            f"topics: the suite 'strict' leaves out {', '.join(sorted(guessable))}, which can be "
            "guessed. Narrow it with sections or exclude, or choose the suite 'book'"
        )
    return quotas


def _scaled_quotas(
    suite: str, names: tuple[str, ...], levels: tuple[int, ...], scale: float
) -> list[Quota]:
    own = suite_quotas(suite)
    quotas = [own.get(name) or home_quota(name) for name in names or own]
    return [Quota(q.topic, levels or q.levels, max(1, round(scale * q.weight))) for q in quotas]


def _mix_quotas(
    path: MixPath, suite: str, names: tuple[str, ...], levels: tuple[int, ...]
) -> list[Quota]:
    """The mix takes the place of the default suite. Any other suite narrows it."""
    if not isinstance(path, str | PathLike):
        raise ValueError(f"mix must be the path of a mix file, not {path!r}")
    mix = read_mix(path)
    if absent := set(names) - {topic for topic, _ in mix}:
        raise ValueError(f"topics: the mix {path} gives no weight to {min(absent)!r}")
    allowed = names or suite_quotas("book" if suite == "core" else suite)
    quotas = [
        Quota(topic, (level,), weight)
        for (topic, level), weight in mix.items()
        if topic in allowed and level in (levels or LEVELS)
    ]
    if not quotas:
        raise ValueError(f"mix {path} gives no weight to the chosen suite, topics and levels")
    return quotas


def _is_integer(value: object) -> TypeGuard[int]:
    return isinstance(value, int) and not isinstance(value, bool)
