"""Chapter 7: operators on inner product spaces."""
