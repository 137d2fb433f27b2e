"""Axler's *Linear Algebra Done Right* as an exactly graded reinforcement-learning environment."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .answers import Verdict, check
from .answers.proofs import check_proof
from .integrations.environment import has_v1, load_environment
from .integrations.rows import dataset
from .tasks.catalogue import catalogue
from .tasks.codec import ProblemError
from .tasks.curriculum import Curriculum
from .tasks.grading import explain, grade
from .tasks.minting import Task
from .tasks.solutions import solution
from .tasks.stream import generate

__all__ = [
    "Curriculum",
    "ProblemError",
    "Task",
    "Verdict",
    "catalogue",
    "check",
    "check_proof",
    "dataset",
    "explain",
    "generate",
    "grade",
    "load_environment",
    "solution",
]

if not TYPE_CHECKING:
    # verifiers finds its three plugins in `__all__`. They cost seconds to import, and its older
    # versions cannot import them at all, so both they and the list are looked up on demand.
    _PLUGINS = ["LadrEnv", "LadrHarness", "LadrTaskset"]
    _ALWAYS = __all__
    del __all__

    def __getattr__(name: str) -> Any:
        if name == "__all__":
            return _ALWAYS + _PLUGINS if has_v1() else _ALWAYS
        if name not in _PLUGINS:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if not has_v1():
            raise AttributeError(f"{__name__}.{name} needs verifiers 0.3.1 or later")
        try:
            return getattr(import_module(".integrations.verifiers_v1", __name__), name)
        except AttributeError as error:
            # verifiers would swallow this one, and give the model a shell.
            raise ImportError(f"{name} does not fit the installed verifiers: {error}") from error
