"""Worked solutions, as steps that each write and check themselves from the same operands."""
