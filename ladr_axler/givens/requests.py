"""Requests that many topics make, each in a few wordings for `Given.worded`."""

from .spaces import Space


def for_a_basis(of: str) -> tuple[str, ...]:
    return (
        f"Give a basis of {of}.",
        f"Find a list that is a basis of {of}.",
        f"Exhibit a linearly independent list whose span is {of}.",
    )


def for_the_dimension(of: str) -> tuple[str, ...]:
    return (
        f"Find the dimension of {of}.",
        f"What is the dimension of {of}?",
        f"Determine the length of a basis of {of}.",
    )


def rational(V: Space, numbers: str = "coordinates") -> str:
    """The words after "with" that keep an answer within what can be read."""
    if V.is_complex:
        return f"{numbers} whose real and imaginary parts are rational"
    return f"rational {numbers}"


def integers(*, gaussian: bool) -> str:
    return "complex numbers with integer real and imaginary parts" if gaussian else "integers"
