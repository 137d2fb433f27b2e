"""The sizes past which an answer is `too_large`. They bound the work, so no clock is needed."""

from ..exact import Scalar
from .verdict import Refusal

BOX_LENGTH = 16_000
NESTING = 24
# Of a number as written, of an intermediate value, and of an answer over one denominator.
DIGITS = 300
# Of a polynomial, and of any exponent.
DEGREE = 200
# Values in a multiset, entries in a vector, rows or columns in a matrix, parts in a list.
LENGTH = 200
ENTRIES = 1_200
# Entries times the digits of the longest, over one denominator. This bounds an elimination.
TOTAL_DIGITS = 36_000
# Operations on numbers, and tokens of labels, in one box.
STEPS = 20_000
OPERATION = 8
# Differently written boxes set side by side.
RIVALS = 2
# Boxes that make one list.
BOXES = 24
# Characters in the longest text that a cache keeps.
CACHED = 1_000

MAGNITUDE: int = 10**DIGITS


def past(limit: int, what: str) -> Refusal:
    return Refusal("too_large", f"It is past the limit of {limit:,} on {what}.")


def within(size: Scalar, limit: int, what: str) -> None:
    if size > limit:
        raise past(limit, what)


class Budget:
    """The steps spent on one box."""

    spent = 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > STEPS:
            raise past(STEPS, "steps of work")
