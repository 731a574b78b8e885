"""Wrong arrays are refused, and closing a session loses no result."""
import sys
import unittest

import numpy as np

from numerics import Session

refused = unittest.TestCase().assertRaisesRegex
ones, result = np.ones((64, 64)), np.zeros((64, 64))
frozen = np.frombuffer(bytes(result), float).reshape(64, 64)

with Session(sys.argv[1]) as session:
    with refused(ValueError, "b is float32"):
        session.products(ones, ones.astype(np.float32), ones, ones, result)
    with refused(ValueError, r"d is float64 \(3, 64\)"):
        session.products(ones, ones, ones, ones[:3], result)
    with refused(ValueError, "contiguous"):
        session.products(ones.T, ones, ones, ones, result)
    with refused(ValueError, "read-only"):
        session.products(ones, ones, ones, ones, frozen)
    with refused(ValueError, "three dimensions"):
        session.himeno(ones, ones, 1)

    # Were these temporaries freed, the next would get the same address.
    for factor in (1, 2, 3):
        session.products(ones * factor, ones, ones, ones, result)
    assert not result.any()
assert (result == 3 * 64**3).all()
with refused(ValueError, "closed"):
    session.fetch(result)
