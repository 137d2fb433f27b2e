"""`load_environment`, for whichever API the installed verifiers has."""

import re
from typing import Any, Unpack

from ..tasks.selection import (
    DEFAULT_SEED,
    Choices,
    Scope,
    Topics,
    parse_levels,
    parse_topics,
    select,
)
from .rows import checked_system_prompt


def load_environment(
    seed: int = DEFAULT_SEED,
    scale: float = 1.0,
    topics: Topics = None,
    *,
    system_prompt: str | None = None,
    **choices: Unpack[Choices],
) -> Any:
    """One turn, no tools, and a reward of 1 or 0. The options are those of `generate`.

    Up to verifiers 0.3 this is a `SingleTurnEnv`, whose `eval_dataset` and `dataset` are the eval
    and train splits. From 0.4 it is a v1 `Env` on the eval split.
    """
    if "split" in choices:
        raise TypeError("load_environment takes no split; generate, dataset and the Taskset do")
    # Any of these may be an iterator, which can be read only once.
    lists = {"topics": parse_topics(topics), "levels": parse_levels(choices.get("levels"))}
    lists |= vars(Scope.of(choices.get("sections"), choices.get("exclude")))
    options: dict[str, Any] = {"seed": seed, "scale": scale, **choices}
    options |= {name: list(items) or None for name, items in lists.items()}
    selection, system_prompt = select(**options), checked_system_prompt(system_prompt)
    if verifiers_version() < (0, 4):
        from .verifiers_v0 import single_turn_env

        return single_turn_env(selection, system_prompt)
    from .verifiers_v1 import single_agent_env

    return single_agent_env(options | {"system_prompt_text": system_prompt})


def has_v1() -> bool:
    return verifiers_version() >= (0, 3, 1)


def verifiers_version() -> tuple[int, ...]:
    """Read without importing it. Empty if it is not installed, as beside TRL or verl."""
    from importlib.metadata import PackageNotFoundError, version

    try:
        return tuple(map(int, re.findall(r"\d+", version("verifiers"))[:3]))
    except PackageNotFoundError:
        return ()
