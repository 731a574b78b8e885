"""Calls libnumerics again and again, and checks its results with NumPy.

usage: example.py build/samples/libnumerics.so
"""
import sys

import numpy as np

from numerics import GRIDS, Array, Session

SHAPE, SIDE, CALLS, ITERATIONS = (16, 24, 32), 64, 5, 2


def relax(coefficients: Array, p: Array) -> float:
    """One of Himeno's iterations."""
    inner = (slice(1, -1),) * 3
    a, b, c, (source, mask) = np.split(coefficients, [4, 7, 10])

    def at(offset: Array) -> Array:
        return np.roll(p, tuple(-offset), axis=(0, 1, 2))

    total, axes = source.copy(), np.identity(3, int)
    for axis, (u, v) in enumerate(zip(axes, np.roll(axes, -1, axis=0))):
        total += a[axis] * at(u) + c[axis] * at(-u) + b[axis] * (
            at(u + v) - at(u - v) - at(v - u) + at(-u - v))
    change = ((total * a[3] - p) * mask)[inner]
    p[inner] += 0.8 * change
    return float(np.sum(change**2, dtype=float))


def check_himeno(session: Session, random: np.random.Generator) -> bool:
    coefficients = random.uniform(0.1, 0.4, (GRIDS, *SHAPE)).astype(np.float32)
    pressure = random.random(SHAPE, np.float32)
    expected = pressure.copy()
    is_right = True
    for _ in range(CALLS):
        residual = session.himeno(coefficients, pressure, ITERATIONS)
        wanted = [relax(coefficients, expected) for _ in range(ITERATIONS)][-1]
        is_right &= abs(residual / wanted - 1) < 1e-4
    return is_right and np.allclose(session.fetch(pressure), expected, 1e-4)


def check_products(session: Session, random: np.random.Generator) -> bool:
    a, b, c, d = random.uniform(0, 2 / SIDE, (4, SIDE, SIDE))
    expected = a.copy()
    for call in range(CALLS):
        if call == CALLS - 1:
            b *= 2
            session.changed(b)
        # Each result is the next call's input, and never leaves the device.
        session.products(a, b, c, d, a)
        expected = (expected @ b) @ (c @ d)
    return np.allclose(session.fetch(a), expected, 1e-9, 0)


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    random = np.random.default_rng(1)
    with Session(sys.argv[1]) as session:
        results = {"himeno": check_himeno(session, random),
                   "products": check_products(session, random)}
    for name, is_right in results.items():
        print(f"{name}: {'passed' if is_right else 'FAILED'}")
    return 0 if all(results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
