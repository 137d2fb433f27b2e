"""Chapter 9: multilinear algebra and determinants."""
