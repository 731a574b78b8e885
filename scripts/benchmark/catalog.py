"""The benchmarks, and the ways in which each is built."""
from dataclasses import dataclass
from enum import Enum


class Variant(Enum):
    PLAIN = "plain"
    OPENMP = "openmp"
    OPENCL = "opencl"
    TORNADO = "tornado"


# The first variant of a benchmark gives the result that the others must match.
USUAL = (Variant.PLAIN, Variant.OPENMP, Variant.TORNADO)
ALL = tuple(Variant)
DEVICE_ONLY = (Variant.OPENCL, Variant.TORNADO)


@dataclass(frozen=True)
class Benchmark:
    """A program in samples/benchmarks. Its source says what a size means."""

    name: str
    size: int
    quick_size: int
    variants: tuple[Variant, ...] = USUAL
    # A call of the hand-written version includes its copies, as Tornado's
    # does, so that whole calls can be compared.
    is_end_to_end: bool = False
    further_sources: tuple[str, ...] = ()


LAUNCH = Benchmark("launch", 20000, 2000, DEVICE_ONLY,
                   further_sources=("ticker.c",))
BENCHMARKS = [
    Benchmark("triad", 2**27, 2**20, ALL),
    Benchmark("dot", 2**27, 2**20, ALL),
    Benchmark("stencil", 8192, 1024, ALL),
    Benchmark("matmul", 1000, 200),
    Benchmark("black-scholes", 2**22, 2**16),
    Benchmark("nbody", 16384, 1024),
    Benchmark("histogram", 2**26, 2**20),
    Benchmark("spmv", 2**20, 2**14),
    # The host would take minutes. The programs check against a closed form.
    Benchmark("jacobi", 4096, 256, DEVICE_ONLY, is_end_to_end=True),
    LAUNCH,
]
