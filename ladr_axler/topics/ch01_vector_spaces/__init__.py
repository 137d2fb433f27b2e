"""Chapter 1: vector spaces."""
