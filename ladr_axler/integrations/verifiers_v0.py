"""The `SingleTurnEnv` of verifiers 0.1.14 to 0.3."""

import json
from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from typing import Any

import verifiers as vf
from datasets import Dataset

from ..answers import REASONS
from ..tasks.grading import grade
from ..tasks.selection import Selection
from ..tasks.stream import stream
from .endings import ending

OUTCOME = "ladr_axler_outcome"
GRADER_ERROR = "grader_error"


class SingleTurnEnv(vf.SingleTurnEnv):
    """Marks every unfinished reply as truncated.

    verifiers' client knows only `length`. It turns both `abort` and `eos` into None, so the reason
    must be read from the server's own response.
    """

    async def get_model_response(
        self, state: Any, prompt: Any, client: Any = None, *arguments: Any, **options: Any
    ) -> Any:
        shared = client or state["client"]

        async def convert(native: Any) -> Any:
            response = await shared.from_native_response(native)
            if ending(_finish_reason(native)) != "finished":
                response.message.is_truncated = True
            return response

        own = copy(shared)
        own.from_native_response = convert
        return await super().get_model_response(state, prompt, own, *arguments, **options)


def _finish_reason(native: Any) -> object:
    """From a renderer's result, an OpenAI completion or an Anthropic message."""
    if isinstance(native, Mapping):
        return native.get("finish_reason")
    if choices := getattr(native, "choices", None):
        return getattr(choices[0], "finish_reason", None)
    return getattr(native, "stop_reason", None)


def single_turn_env(selection: Selection, system_prompt: str | None) -> Any:
    outcomes = [*(f"reason_{reason}" for reason in REASONS), GRADER_ERROR]
    rubric = vf.Rubric(
        funcs=[correct, *map(Indicator, outcomes)], weights=[1.0] + [0.0] * len(outcomes)
    )
    return SingleTurnEnv(
        dataset=_questions(replace(selection, split="train")),
        eval_dataset=_questions(replace(selection, split="eval")),
        rubric=rubric,
        system_prompt=system_prompt,
    )


def correct(completion: Any, info: dict[str, Any], state: dict[str, Any], parser: Any) -> float:
    """The reward. It runs first, and leaves its outcome in the state for the metrics."""
    # verifiers logs an exception and scores it 0. This mark tells that from a wrong answer.
    state[OUTCOME] = GRADER_ERROR
    reply = parser.parse_answer(completion or [])
    verdict = grade(info["problem"], reply, truncated=bool(state.get("is_truncated")))
    state[OUTCOME] = f"reason_{verdict.reason}"
    return verdict.reward


class Indicator:
    """A metric that is 1 when the rollout had the outcome that it is named for."""

    def __init__(self, outcome: str) -> None:
        self.__name__ = outcome

    def __call__(self, state: dict[str, Any]) -> float:
        return float(state.get(OUTCOME, GRADER_ERROR) == self.__name__)


def _questions(selection: Selection) -> Dataset:
    rows = []
    for task in stream(selection):
        info = dict(vars(task))
        question, answer = info.pop("prompt"), info.pop("answer")
        rows.append({"question": question, "answer": answer, "info": json.dumps(info)})
    return Dataset.from_list(rows)
