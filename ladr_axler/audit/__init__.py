"""Blind strategies and wrong methods, played through the real grader."""

from .record import blind_rate

__all__ = ["blind_rate"]
