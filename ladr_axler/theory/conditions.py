"""Conditions on an answer: each a sentence, with whether it holds."""

from collections.abc import Iterator, Sequence

from ..exact import Matrix, Subspace, Vector, independent

Condition = tuple[str, bool]
Conditions = Iterator[Condition]
"""They are taken in turn until one fails, so each may rely on those before it."""


def of_shape(name: str, A: Matrix, height: int, width: int) -> Condition:
    return f"{name} is {height} by {width}", A.shape == (height, width)


def basis_of(name: str, U: Subspace, vectors: Sequence[Vector]) -> Conditions:
    # Counting first keeps a long list from being eliminated.
    yield f"the length of the list is the dimension of {name}", len(vectors) == U.dim
    yield f"each member of the list is in {name}", U.contains_all(vectors)
    yield "the list is linearly independent", independent(vectors)


def basis_of_space(n: int, vectors: Sequence[Vector]) -> Conditions:
    yield f"each vector has {n} coordinates", all(len(v) == n for v in vectors)
    yield "the length of the list is the dimension of V", len(vectors) == n
    yield "the list is linearly independent", independent(vectors)
