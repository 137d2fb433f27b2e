"""The task for Inspect: `inspect eval ladr_axler/ladr_axler -T suite=book`."""

from typing import Unpack

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ContentReasoning
from inspect_ai.scorer import Score, Scorer, Target, accuracy, grouped, scorer, stderr
from inspect_ai.solver import TaskState, generate

# Inspect may load this file by its path, outside the package, where a relative import fails.
import ladr_axler as la
from ladr_axler.integrations.endings import ending
from ladr_axler.integrations.rows import whole_reply
from ladr_axler.tasks.sections import chapter_of
from ladr_axler.tasks.selection import DEFAULT_SEED, Options, Topics


@task
def ladr_axler(
    seed: int = DEFAULT_SEED,
    scale: float = 1.0,
    topics: Topics = None,
    *,
    thinking: bool = False,
    **kwargs: Unpack[Options],  # Under any other name, an older Inspect would drop them.
) -> Task:
    """The options are those of `generate`. `thinking` is for a template that opens reasoning."""
    tasks = la.generate(seed, scale, topics, **kwargs)
    samples = MemoryDataset(list(map(_sample, tasks)), name="ladr-axler")
    return Task(dataset=samples, solver=generate(), scorer=exact(thinking))


def _sample(minted: la.Task) -> Sample:
    about = vars(minted) | {"chapter": chapter_of(minted.section)}
    name, prompt, answer = about.pop("id"), about.pop("prompt"), about.pop("answer")
    return Sample(id=name, input=prompt, target=answer, metadata=about)


@scorer(
    metrics=[
        accuracy(),
        stderr(),
        grouped(accuracy(), "chapter", all=False, name_template="chapter_{group_name}"),
    ]
)
def exact(thinking: bool = False) -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        output, problem = state.output, state.metadata["problem"]
        # With no reply at all, one of Inspect's own limits has stopped the sample.
        truncated = output.empty or ending(output.stop_reason) != "finished"
        parts = [] if output.empty else output.message.content
        apart = any(isinstance(part, ContentReasoning) for part in parts)
        reply = whole_reply(output.completion, thinking and not apart)
        verdict = la.grade(problem, reply, truncated=truncated)
        return Score(
            value=verdict.reward,
            explanation=la.explain(problem, reply, truncated=truncated),
            metadata={"reason": verdict.reason},
        )

    return score
