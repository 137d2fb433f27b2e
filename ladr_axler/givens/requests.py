"""Requests that many topics make, each in a few wordings for `Given.worded`."""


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
