"""Polynomials as prompts give them, and operators that are known only by one."""

from functools import cached_property
from math import prod

from ..answers import latex
from ..exact import Matrix, Polynomial
from ..theory.polynomials import ONE, Power, companion
from .given import Given


def in_operator(p: Polynomial, name: str) -> str:
    """p(T), written with I for its constant term."""
    powers = [latex.power(name, k) or "I" for k in range(p.degree + 1)]
    return latex.linear(p.coefficients[::-1], powers[::-1])


class ProductOfPowers(Given, tag="ProductOfPowers"):
    """A polynomial as a prompt shows it: factored, or expanded if it is one first power."""

    split_by = ("value",)

    powers: tuple[Power, ...]

    @staticmethod
    def of(p: Polynomial) -> "ProductOfPowers":
        return ProductOfPowers(((p, 1),))

    @cached_property
    def value(self) -> Polynomial:
        return prod([q**k for q, k in self.powers], start=ONE)

    def write(self, variable: str = "z") -> str:
        if [k for _, k in self.powers] == [1]:
            return latex.polynomial(self.value, variable)
        factors = [(latex.polynomial(q, variable), k) for q, k in self.powers]
        return " ".join(latex.power(q if q == variable else f"({q})", k) for q, k in factors)


class ByMinimalPolynomial(Given, tag="ByMinimalPolynomial"):
    """An operator of which only the minimal polynomial is known."""

    split_by = ("polynomial",)

    polynomial: ProductOfPowers

    @cached_property
    def matrix(self) -> Matrix:
        """One such operator. They all satisfy the same polynomial identities."""
        return companion(self.polynomial.value)

    def define(self, name: str = "T") -> str:
        return (
            f"Let ${name}$ be an operator on a finite-dimensional real vector space, with "
            f"minimal polynomial {latex.display(self.polynomial.write())}"
        )
