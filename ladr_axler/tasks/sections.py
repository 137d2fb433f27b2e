"""The chapters and sections of the fourth edition."""

CHAPTERS = {
    "1": "Vector Spaces",
    "2": "Finite-Dimensional Vector Spaces",
    "3": "Linear Maps",
    "4": "Polynomials",
    "5": "Eigenvalues and Eigenvectors",
    "6": "Inner Product Spaces",
    "7": "Operators on Inner Product Spaces",
    "8": "Operators on Complex Vector Spaces",
    "9": "Multilinear Algebra and Determinants",
}

SECTIONS = {
    "1A": "Rⁿ and Cⁿ",
    "1B": "Definition of Vector Space",
    "1C": "Subspaces",
    "2A": "Span and Linear Independence",
    "2B": "Bases",
    "2C": "Dimension",
    "3A": "Vector Space of Linear Maps",
    "3B": "Null Spaces and Ranges",
    "3C": "Matrices",
    "3D": "Invertibility and Isomorphisms",
    "3E": "Products and Quotients",
    "3F": "Duality",
    "4": "Polynomials",
    "5A": "Invariant Subspaces",
    "5B": "The Minimal Polynomial",
    "5C": "Upper-Triangular Matrices",
    "5D": "Diagonalizable Operators",
    "5E": "Commuting Operators",
    "6A": "Inner Products and Norms",
    "6B": "Orthonormal Bases",
    "6C": "Orthogonal Complements and Minimization Problems",
    "7A": "Self-Adjoint and Normal Operators",
    "7B": "Spectral Theorem",
    "7C": "Positive Operators",
    "7D": "Isometries, Unitary Operators, and Matrix Factorization",
    "7E": "Singular Value Decomposition",
    "7F": "Consequences of Singular Value Decomposition",
    "8A": "Generalized Eigenvectors and Nilpotent Operators",
    "8B": "Generalized Eigenspace Decomposition",
    "8C": "Consequences of Generalized Eigenspace Decomposition",
    "8D": "Trace",
    "9A": "Bilinear Forms and Quadratic Forms",
    "9B": "Alternating Multilinear Forms",
    "9C": "Determinants",
    "9D": "Tensor Products",
}


def chapter_of(section: str) -> str:
    return section[0]
