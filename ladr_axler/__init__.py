"""Axler's *Linear Algebra Done Right* as an exactly graded reinforcement-learning environment."""

from .answers import Verdict, check
from .tasks.catalogue import catalogue
from .tasks.codec import ProblemError
from .tasks.grading import grade
from .tasks.minting import Task
from .tasks.stream import generate

__all__ = ["ProblemError", "Task", "Verdict", "catalogue", "check", "generate", "grade"]
