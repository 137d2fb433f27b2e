"""Chapter 2: finite-dimensional vector spaces."""
