"""The benchmarks, and the ways in which each is built."""
from dataclasses import dataclass, replace
from enum import Enum
from functools import partial
from pathlib import Path

from . import layout


class Variant(Enum):
    TORNADO = "tornado"
    OPENACC = "openacc"
    OPENMP_TARGET = "openmp-target"
    OPENMP = "openmp"
    OPENCL = "opencl"
    PLAIN = "plain"


LABELS = {Variant.TORNADO: "Tornado", Variant.OPENACC: "OpenACC",
          Variant.OPENMP_TARGET: "OpenMP target", Variant.OPENMP: "OpenMP",
          Variant.OPENCL: "Hand-written", Variant.PLAIN: "Plain"}
GPU_PEERS = (Variant.OPENACC, Variant.OPENMP_TARGET)
CPU_PEERS = (Variant.OPENMP,)
DEVICE_ONLY = (Variant.TORNADO, Variant.OPENCL)


@dataclass(frozen=True)
class Benchmark:
    """A program in samples/benchmarks. Its source says what a size means."""

    name: str
    gpu_size: int
    cpu_size: int
    quick_size: int
    # How far the variants' checksums may differ.
    tolerance: float = 1e-9
    # For a streaming loop or a reduction, the bytes moved for each element.
    streamed_bytes: int = 0
    # Whether the hand-written version has kernels that suit a CPU too.
    is_tuned_for_cpu: bool = False
    variants: tuple[Variant, ...] = tuple(Variant)
    further_sources: tuple[str, ...] = ()
    # For an explicit kernel, the program whose hand-written one it repeats.
    original: str = ""
    # Where the plain program is, under samples/benchmarks.
    folder: str = ""
    # What the program's own source needs, from any compiler and from Tornado.
    flags: tuple[str, ...] = ()
    tornado_flags: tuple[str, ...] = ()

    def source(self, variant: Variant) -> Path:
        folder = "opencl" if variant is Variant.OPENCL else self.folder
        return layout.SOURCES / folder / f"{self.original or self.name}.c"

    def has(self, variant: Variant) -> bool:
        return variant in self.variants and (
            variant is not Variant.OPENCL or self.source(variant).exists())


FLOAT = 1e-5
FLOAT_PRODUCT = Benchmark("matmul-float", 4096, 700, 100, FLOAT)
# These are timed in their steady state, and count towards the means.
PROGRAMS = [
    Benchmark("vector-add", 2**26, 2**24, 2**16, FLOAT, streamed_bytes=12),
    Benchmark("triad", 2**27, 2**23, 2**16, streamed_bytes=24,
              is_tuned_for_cpu=True),
    Benchmark("sum", 2**27, 2**24, 2**16, streamed_bytes=8),
    Benchmark("dot", 2**27, 2**23, 2**16, streamed_bytes=16,
              is_tuned_for_cpu=True),
    Benchmark("histogram", 2**27, 2**25, 2**16),
    FLOAT_PRODUCT,
    Benchmark("matmul", 3000, 600, 100),
    Benchmark("gemm", 2048, 768, 100),
    Benchmark("matmul-chain", 4000, 500, 70),
    Benchmark("matvec", 10000, 4000, 300),
    Benchmark("matvec-transposed", 10000, 4000, 300),
    Benchmark("spmv", 2**21, 2**19, 2**12),
    Benchmark("convolution", 8192, 3000, 200, FLOAT),
    Benchmark("stencil", 8192, 3000, 300, is_tuned_for_cpu=True),
    Benchmark("stencil-3d", 448, 256, 40, FLOAT),
    Benchmark("himeno", 256, 96, 20, FLOAT),
    Benchmark("black-scholes", 2**23, 2**20, 2**12),
    Benchmark("correlation", 4096, 1024, 100),
    Benchmark("nbody", 65536, 4096, 300),
    Benchmark("transpose", 8192, 3000, 300, FLOAT),
    Benchmark("softmax", 4096, 1024, 100, FLOAT),
    Benchmark("elementwise", 2**22, 2**22, 2**14, FLOAT),
    Benchmark("nearest", 2**22, 2**19, 2**12, FLOAT),
]
# The Java Grande kernels are timed likewise, but count towards no mean. Their
# sizes are the suite's C on a GPU, and A on a CPU.
GRANDE = [
    Benchmark("series", 1000000, 10000, 100, 1e-7),
    Benchmark("sparse", 500000, 50000, 500),
    Benchmark("sor", 2000, 1000, 51),
    Benchmark("crypt", 50000000, 3000000, 30000),
]
# Nor do the explicit kernels, whose only rivals are the same in OpenCL C.
EXPLICIT = [replace(each, name=f"explicit-{each.name}", original=each.name,
                    folder="explicit", variants=DEVICE_ONLY)
            for each in PROGRAMS
            if each.name in ("matvec", "softmax", "transpose")]
# The nests have a mean of their own, against hand-written kernels alone.
nest = partial(Benchmark, folder="nests",
               variants=(*DEVICE_ONLY, Variant.PLAIN))
SCAN = nest("scan", 2**27, 2**24, 2**16, streamed_bytes=8)
NESTS = [
    nest("planes", 400, 200, 30),
    nest("line-solves", 320, 160, 30),
    nest("butterflies", 256, 64, 6),
    nest("blocks", 8000, 3000, 300),
    nest("siblings", 2048, 1024, 100),
    nest("stages", 2**23, 2**21, 10000),
    nest("attention", 4096, 1024, 100, FLOAT),
    nest("weight-gradients", 1024, 256, 50, FLOAT),
    nest("innermost", 400, 200, 30),
    SCAN,
    nest("filter", 2**27, 2**24, 2**16),
    nest("wavefront", 8192, 4096, 300, tornado_flags=("--tornado-auto",)),
    nest("teams", 2**27, 2**22, 2**14, flags=("-fopenmp",),
         tornado_flags=("--tornado-from=openmp",)),
]
STEADY = [*PROGRAMS, *GRANDE, *EXPLICIT, *NESTS]

# Each of these is measured in a way of its own.
JACOBI = Benchmark("jacobi", 4096, 512, 64, variants=DEVICE_ONLY)
LAUNCH = Benchmark("launch", 20000, 5000, 2000, variants=DEVICE_ONLY,
                   further_sources=("ticker.c",))
BANDWIDTH = Benchmark("bandwidth", 2**27, 2**24, 2**18,
                      variants=(Variant.OPENCL,))
UPLOAD = Benchmark("upload", 2**27, 2**24, 2**18, variants=(Variant.TORNADO,))
BATCHED = Benchmark("batched-triad", 2**28, 2**24, 2**18, streamed_bytes=24,
                    variants=(Variant.TORNADO,))
CUBLAS = Benchmark("cublas", 4096, 700, 100, variants=(Variant.OPENCL,))
BENCHMARKS = [*STEADY, JACOBI, LAUNCH, BANDWIDTH, UPLOAD, BATCHED, CUBLAS]
# What each name of --only selects. The scan's target needs the bandwidth.
SELECTIONS = {**{each.name: [each] for each in BENCHMARKS},
              "flat": [*PROGRAMS, BANDWIDTH], "nests": [*NESTS, BANDWIDTH]}

# A short loop that happens to cross a cache line can take twice as long, which
# would hide the cost that is being measured.
ALIGNED = "-falign-loops=64"
# Only --overheads runs these. A size is a number of steps.
overhead = partial(Benchmark, folder="overheads", flags=(ALIGNED,),
                   variants=(Variant.TORNADO, Variant.PLAIN))
openmp_overhead = partial(overhead, flags=(ALIGNED, "-fopenmp"),
                          tornado_flags=("--tornado-from=openmp",))
NOWAIT = openmp_overhead("nowait", 200000, 200000, 100)
TINY = overhead("tiny", 3000000, 3000000, 1000)
LAUNCHES = overhead("launches", 2000, 2000, 10)
HOST_LOOP = overhead("host-loop", 500, 500, 5,
                     tornado_flags=("--tornado-auto",))
MANY_LOOPS = openmp_overhead("many-loops", 2000, 200, 1)
OVERHEADS = [NOWAIT, TINY, LAUNCHES, HOST_LOOP, MANY_LOOPS]


def is_among(name: str, benchmarks: list[Benchmark]) -> bool:
    return any(name == benchmark.name for benchmark in benchmarks)


def counts_in_means(name: str) -> bool:
    return not is_among(name, GRANDE + EXPLICIT + NESTS)
