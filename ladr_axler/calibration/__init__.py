"""Measure a model, see where it fails, and find the training mix that suits it."""
