"""Builds the variants of the benchmarks."""
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import layout
from .catalog import Benchmark, Variant
from .process import Command, progress, run

# Tornado gets the same host compiler as its rivals.
HOST_COMPILERS = {"TORNADO_HOST_CC": "gcc", "TORNADO_HOST_CXX": "g++"}
NATIVE_OPENMP = ["gcc", "-O3", "-march=native", "-fopenmp"]


def program_path(folder: Path, benchmark: Benchmark, variant: Variant) -> Path:
    return folder / f"{benchmark.name}-{variant.value}"


def local_compilers(tornado_bin: Path) -> dict[Variant, Command]:
    return {
        Variant.PLAIN: ["gcc", "-O3"],
        Variant.OPENMP: NATIVE_OPENMP,
        Variant.OPENCL: ["gcc", "-O3"],
        Variant.TORNADO: [tornado_bin / "tornado-cc", "-O3",
                          "--tornado-strict"],
    }


def portable_compilers(tornado_bin: Path) -> dict[Variant, Command]:
    """For programs that must run on another machine."""
    compilers = local_compilers(tornado_bin)
    compilers[Variant.OPENMP] = ["gcc", "-O3", "-fopenmp"]
    compilers[Variant.TORNADO] = [*compilers[Variant.TORNADO],
                                  "--tornado-static"]
    return {variant: [*command, "-s"]
            for variant, command in compilers.items()}


def build_one(benchmark: Benchmark, variant: Variant, compiler: Command,
              folder: Path) -> None:
    program = program_path(folder, benchmark, variant)
    source = layout.SOURCES / f"{benchmark.name}.c"
    inputs: Command = [source]
    if variant is Variant.OPENCL:
        source = layout.SOURCES / "opencl" / source.name
        inputs = [source, source.with_name("device.c"), "-lOpenCL"]
        shutil.copyfile(source.with_suffix(".cl"), f"{program}.cl")
    shared = [layout.SOURCES / name
              for name in ("harness.c", *benchmark.further_sources)]
    run([*compiler, *shared, *inputs, "-lm", "-pthread", "-o", program],
        HOST_COMPILERS)


def build(benchmarks: list[Benchmark], compilers: dict[Variant, Command],
          folder: Path) -> None:
    progress("building the programs")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [pool.submit(build_one, benchmark, variant, compiler, folder)
                for benchmark in benchmarks
                for variant, compiler in compilers.items()
                if variant in benchmark.variants]
    for job in jobs:
        job.result()
