"""Thin adapters for verifiers, TRL, verl and datasets. Each imports its library on demand."""
