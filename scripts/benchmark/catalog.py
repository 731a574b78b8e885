"""The benchmarks, and the ways in which each is built."""
from dataclasses import dataclass
from enum import Enum


class Variant(Enum):
    PLAIN = "plain"
    OPENMP = "openmp"
    OPENCL = "opencl"
    TORNADO = "tornado"


@dataclass(frozen=True)
class Benchmark:
    """A program in samples/benchmarks. Its source says what a size means."""

    name: str
    size: int
    quick_size: int
    has_opencl: bool = False

    @property
    def variants(self) -> list[Variant]:
        return [variant for variant in Variant
                if self.has_opencl or variant is not Variant.OPENCL]


BENCHMARKS = [
    Benchmark("triad", 2**27, 2**20, has_opencl=True),
    Benchmark("dot", 2**27, 2**20, has_opencl=True),
    Benchmark("stencil", 8192, 1024, has_opencl=True),
    Benchmark("matmul", 1000, 200),
    Benchmark("black-scholes", 2**22, 2**16),
    Benchmark("nbody", 16384, 1024),
    Benchmark("histogram", 2**26, 2**20),
    Benchmark("spmv", 2**20, 2**14),
]
