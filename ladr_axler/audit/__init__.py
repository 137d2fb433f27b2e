"""Blind strategies and wrong methods, played through the real grader."""
