"""Chapter 4: polynomials."""
