"""Chapter 3: linear maps."""
