"""Chapter 6: inner product spaces."""
