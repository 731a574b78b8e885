"""Measures what the targets compare with, besides the peers. Each program has
the machine to itself."""
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from .catalog import (BANDWIDTH, BATCHED, CUBLAS, JACOBI, UPLOAD, Benchmark,
                      Variant)
from .measure import profiling_environment, read_profile
from .process import Failure, progress, report_of, run
from .settings import Settings

Figures = dict[str, float]
# These describe Tornado, so an earlier run's are never borrowed.
TORNADOS_FIGURES = ("upload_bytes_per_second", "upload_call_bytes_per_second",
                    "batched_bytes_per_second", "jacobi_tornado_seconds")


def report_from(benchmark: Benchmark, variant: Variant,
                settings: Settings) -> dict[str, str]:
    return report_of(run(settings.command(benchmark, variant),
                         settings.environment(benchmark, variant)).output)


def bandwidth(settings: Settings, variant: Variant) -> Figures:
    report = report_from(BANDWIDTH, variant, settings)
    return {key: float(report[key])
            for key in ("copy_bytes_per_second", "write_bytes_per_second")}


def upload(settings: Settings, variant: Variant) -> Figures:
    env = {**profiling_environment(UPLOAD, settings), "TORNADO_ZERO_COPY": "0"}
    # Enough calls for a median that leaves out the first.
    command = settings.command(UPLOAD, variant, max(3, settings.repetitions))
    report = report_of(run(command, env).output)
    totals = read_profile(UPLOAD, settings).totals
    return {"upload_bytes_per_second":
            totals["bytes_to_device"] / totals["copy_seconds"],
            "upload_call_bytes_per_second":
            8 * settings.size_of(UPLOAD) / float(report["call_seconds"])}


def batched(settings: Settings, variant: Variant) -> Figures:
    """The data is four times the limit. Only a first run has a profile."""
    data = BATCHED.streamed_bytes * settings.size_of(BATCHED)
    limit = {"TORNADO_SET": f"memory_limit={data // 4}",
             "TORNADO_ZERO_COPY": "0"}
    run(settings.command(BATCHED, variant, 1),
        {**profiling_environment(BATCHED, settings), **limit})
    totals = read_profile(BATCHED, settings).totals
    moved = totals["bytes_to_device"] + totals["bytes_to_host"]
    if moved != data or totals["peak_data_bytes"] > data // 4:
        raise Failure(f"of {data} bytes, {moved} moved, and "
                      f"{totals['peak_data_bytes']} were held at once")
    command = settings.command(BATCHED, variant, max(3, settings.repetitions))
    report = report_of(run(
        command, {**settings.environment(BATCHED, variant), **limit}).output)
    return {"batched_bytes_per_second": data / float(report["call_seconds"])}


def cublas_environment(settings: Settings) -> dict[str, str]:
    """Looks in CUDA's toolkit and Python's packages, as the loader may not."""
    env = {**settings.environment(CUBLAS, Variant.OPENCL),
           "BENCHMARK_PACED": "1", "NVIDIA_TF32_OVERRIDE": "0"}
    nvcc = shutil.which("nvcc") or "/usr/local/cuda/bin/nvcc"
    places = [(Path(nvcc).resolve().parent.parent, "lib64"),
              *((Path(folder), "nvidia/*/lib") for folder in sys.path)]
    for root, pattern in places:
        for library in root.glob(f"{pattern}/libcublas.so.*"):
            return {**env, "BENCHMARK_CUBLAS": str(library),
                    "LD_LIBRARY_PATH": os.pathsep.join(
                        [env["LD_LIBRARY_PATH"], str(library.parent)])}
    return env


def cublas(settings: Settings, variant: Variant) -> Figures:
    report = ({"skipped": "the device is a CPU"} if settings.is_cpu
              else report_of(run(settings.command(CUBLAS, variant),
                                 cublas_environment(settings)).output))
    if "skipped" in report:
        progress(f"skipping cublas: {report['skipped']}")
        return {}
    return {"cublas_seconds": float(report["call_seconds"]),
            "cublas_size": settings.size_of(CUBLAS)}


def jacobi(settings: Settings, variant: Variant) -> Figures:
    """Both programs check their whole grid against a closed form."""
    report = report_from(JACOBI, variant, settings)
    return {f"jacobi_{variant.value}_seconds": float(report["call_seconds"])}


REFERENCES: dict[Benchmark, Callable[[Settings, Variant], Figures]] = {
    BANDWIDTH: bandwidth, UPLOAD: upload, BATCHED: batched, CUBLAS: cublas,
    JACOBI: jacobi}
