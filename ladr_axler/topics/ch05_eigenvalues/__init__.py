"""Chapter 5: eigenvalues and eigenvectors."""
