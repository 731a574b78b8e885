"""libnumerics for NumPy arrays, through ctypes."""
import ctypes
from ctypes import POINTER, c_bool, c_double, c_int, c_size_t, c_void_p
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
GRIDS = 12


def load(path: str) -> ctypes.CDLL:
    library = ctypes.CDLL(path)
    signatures: dict[str, tuple[Any, ...]] = {
        "open": (c_void_p,),
        "close": (None, c_void_p),
        "himeno": (c_bool, c_void_p, c_int, c_int, c_int, c_void_p, c_void_p,
                   c_int, POINTER(c_double)),
        "products": (c_bool, c_void_p, c_int, *[c_void_p] * 5),
        "fetch": (None, c_void_p, c_void_p, c_size_t),
        "forget": (None, c_void_p, c_void_p, c_size_t)}
    for name, (result, *arguments) in signatures.items():
        function = getattr(library, f"numerics_{name}")
        function.restype, function.argtypes = result, arguments
    return library


def succeed(result: Any) -> Any:
    if not result:
        raise MemoryError("libnumerics has run out of memory")
    return result


class Session:
    """Keeps arrays on the device until it is closed, which fetches them."""

    def __init__(self, library_path: str) -> None:
        self._library = load(library_path)
        self._handle = succeed(self._library.numerics_open())
        # The device's copies go by address, so their arrays must stay alive.
        self._arrays: dict[int, Array] = {}

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self._handle:
            for array in self._arrays.values():
                self.fetch(array)
            for array in self._arrays.values():
                self.changed(array)
            self._arrays.clear()
            self._library.numerics_close(self._handle)
            self._handle = None

    def himeno(self, coefficients: Array, pressure: Array,
               iterations: int) -> float:
        """Relaxes the pressure, and returns the last iteration's residual."""
        if pressure.ndim != 3 or not 0 < iterations < 2**31:
            raise ValueError("expected a grid of three dimensions, and at "
                             "least one iteration")
        residual = c_double()
        succeed(self._library.numerics_himeno(
            self._open_handle(), *pressure.shape,
            self._lend("coefficients", coefficients, np.float32,
                       (GRIDS, *pressure.shape)),
            self._lend("pressure", pressure, np.float32, pressure.shape, True),
            iterations, residual))
        return residual.value

    def products(self, a: Array, b: Array, c: Array, d: Array,
                 g: Array) -> None:
        """Sets g to (a b) (c d)."""
        shape = (len(g), len(g))
        succeed(self._library.numerics_products(
            self._open_handle(), len(g),
            *(self._lend(name, array, np.float64, shape, name == "g")
              for name, array in zip("abcdg", (a, b, c, d, g)))))

    def fetch(self, array: Array) -> Array:
        """Brings the array up to date, and returns it."""
        self._library.numerics_fetch(self._open_handle(), *bytes_of(array))
        return array

    def changed(self, array: Array) -> None:
        """Says that Python has written to the array."""
        self._library.numerics_forget(self._open_handle(), *bytes_of(array))

    def _open_handle(self) -> int:
        if not self._handle:
            raise ValueError("the session is closed")
        return self._handle

    def _lend(self, name: str, array: Array, dtype: type,
              shape: tuple[int, ...], is_written: bool = False) -> int:
        if array.dtype != dtype or array.shape != shape:
            raise ValueError(f"{name} is {array.dtype} {array.shape}, and "
                             f"must be {dtype.__name__} {shape}")
        if array.size >= 2**31 or is_written and not array.flags.writeable:
            raise ValueError(f"{name} is too large, or read-only")
        address, _ = bytes_of(array)
        self._arrays[id(array)] = array
        return address


def bytes_of(array: Array) -> tuple[int, int]:
    if not (array.flags.c_contiguous and array.flags.aligned):
        raise ValueError("an array must be aligned and contiguous in C order")
    return array.ctypes.data, array.nbytes
