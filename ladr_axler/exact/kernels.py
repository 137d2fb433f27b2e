"""The inner loops of all the linear algebra, on lists of Gaussian integers.

Each formula holds as it stands over ℤ[i]. But it runs several times faster there when it is
spelled out in real and imaginary parts, so it is wherever a glance shows an i.
"""

from collections.abc import Sequence

from .gaussian import Gaussian, from_parts, squared_modulus

Row = Sequence[int]


def image(rows: Sequence[Row], v: Row) -> list[int]:
    """Each row times v. A row may be longer than v.

    >>> image([[1, 2], [3, 4]], [1, 1])
    [3, 7]
    """
    entries, slots = [], range(len(v))
    if Gaussian not in map(type, v):
        for row in rows:
            total = 0
            for k in slots:
                total += row[k] * v[k]
            entries.append(total)
        return entries
    for row in rows:
        real = imag = 0
        for a, b in zip(row, v):
            real += a.real * b.real - a.imag * b.imag
            imag += a.real * b.imag + a.imag * b.real
        entries.append(from_parts(real, imag))
    return entries


def product(A: Sequence[Row], B: Sequence[Row]) -> list[list[int]]:
    """Each row of A gives a combination of the rows of B. Its zeros cost nothing."""
    if Gaussian in map(type, (*A[0], *B[-1])):
        return _product_by_parts(A, B)
    rows, slots = [], range(len(B[0]))
    for weights in A:
        rows.append(total := [0] * len(slots))
        for a, row in zip(weights, B):
            if a:
                for k in slots:
                    total[k] += a * row[k]
    return rows


def _product_by_parts(A: Sequence[Row], B: Sequence[Row]) -> list[list[int]]:
    terms = [[(k, b.real, b.imag) for k, b in enumerate(row) if b] for row in B]
    rows, n = [], len(B[0])
    for weights in A:
        real, imag = [0] * n, [0] * n
        for a, row in zip(weights, terms):
            if a:
                x, y = a.real, a.imag
                for k, u, v in row:
                    real[k] += x * u - y * v
                    imag[k] += x * v + y * u
        rows.append(list(map(from_parts, real, imag)))
    return rows


def clear(rows: list[list[int]], top: Row, k: int, divisor: int) -> None:
    """Turn each row into (topₖ·row − rowₖ·top) / divisor. All are 0 before k, and it divides.

    >>> clear(rows := [[4, 5, 1]], [2, 1, 0], 0, 1)
    >>> rows
    [[0, 6, 2]]
    """
    p, after = top[k], range(k + 1, len(top))
    if not (p.imag or divisor.imag):
        for row in rows:
            c, row[k] = row[k], 0
            for j in after if c or p != divisor else ():
                row[j] = (p * row[j] - c * top[j]) // divisor
        return
    norm, bar = squared_modulus(divisor), divisor.conjugate()
    p *= bar
    for row in rows:
        c, row[k] = row[k] * bar, 0
        for j in after:
            a, b = row[j], top[j]
            real = p.real * a.real - p.imag * a.imag - c.real * b.real + c.imag * b.imag
            imag = p.real * a.imag + p.imag * a.real - c.real * b.imag - c.imag * b.real
            row[j] = from_parts(real // norm, imag // norm)


def times(c: int, v: tuple[int, ...]) -> tuple[int, ...]:
    return v if c == 1 else tuple([c * a for a in v])
