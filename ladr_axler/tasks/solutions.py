"""The worked solution of a problem."""

from ..answers import judge
from ..working.steps import Work, WorkingError
from .grading import opened


def solution(problem: str) -> str:
    """A worked solution, from what the prompt shows. Its last box earns 1.

    Every equation in it has been checked, and one that fails raises `WorkingError`.
    """
    topic, w = opened(problem), Work()
    answer = topic.answer_kind.write(topic.work(w))
    text = f"{w.write()}\n\nSo the answer is\n\n$$\\boxed{{{answer}}}$$"
    if not (verdict := judge(topic.answer_kind, topic.accepts, text)).reward:
        raise WorkingError(f"the solution of {problem} is {verdict.reason}")
    return text
