"""Builds the variants of the benchmarks."""
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import layout
from .catalog import Benchmark, Variant
from .compilers import Compiler, Toolchains, compiler_for
from .process import Command, Failure, progress, run


def program_path(folder: Path, benchmark: Benchmark, variant: Variant) -> Path:
    return folder / variant.value / benchmark.name


def library_folder(folder: Path, variant: Variant) -> Path:
    return folder / variant.value / "lib"


def build_one(benchmark: Benchmark, variant: Variant, compiler: Compiler,
              folder: Path) -> None:
    program = program_path(folder, benchmark, variant)
    program.parent.mkdir(exist_ok=True)
    program.unlink(missing_ok=True)
    source = benchmark.source(variant)
    inputs: Command = [source]
    flags = [*benchmark.flags,
             *(benchmark.tornado_flags if variant is Variant.TORNADO else ())]
    compiled = program.with_suffix(".o")
    # By itself, or --tornado-auto would take the harness's loops too.
    if flags:
        run([*compiler.command, *flags, "-c", source, "-o", compiled],
            compiler.env)
        inputs = [compiled, *benchmark.flags]
    if variant is Variant.OPENCL:
        inputs = [source, source.with_name("device.c"), "-lOpenCL", "-ldl"]
        for kernels in source.parent.glob("*.cl"):
            shutil.copyfile(kernels, program.with_name(kernels.name))
        if benchmark.original:
            shutil.copyfile(source.with_suffix(".cl"),
                            program.with_suffix(".cl"))
    shared = [layout.SOURCES / name
              for name in ("harness.c", *benchmark.further_sources)]
    run([*compiler.command, "-s", *shared, *inputs, "-lm", "-pthread", "-o",
         program], compiler.env)
    compiled.unlink(missing_ok=True)


def build(benchmarks: list[Benchmark], variants: list[Variant],
          toolchains: Toolchains, folder: Path) -> list[str]:
    """Skips a variant that has no compiler. Returns the failures."""
    failures = []
    for variant in variants:
        wanted = [each for each in benchmarks if each.has(variant)]
        if not wanted:
            continue
        try:
            compiler = compiler_for(variant, toolchains)
        except Failure as reason:
            progress(f"skipping {variant.value}: {reason}")
            continue
        progress(f"building {variant.value}")
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            jobs = {benchmark.name: pool.submit(build_one, benchmark, variant,
                                                compiler, folder)
                    for benchmark in wanted}
        failures += [f"building {name} ({variant.value}): {job.exception()}"
                     for name, job in jobs.items() if job.exception()]
    return failures
