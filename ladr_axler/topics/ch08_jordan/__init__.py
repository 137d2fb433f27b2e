"""Chapter 8: operators on complex vector spaces."""
