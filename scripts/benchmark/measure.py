"""Runs the variants of one benchmark, and checks their results."""
import json
import math
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .catalog import Benchmark, Variant
from .process import Failure, progress, run
from .programs import program_path

CHECKSUM_TOLERANCE = 1e-9
# The plain build is slow, and steady enough for two calls to tell its time.
PLAIN_REPETITIONS = 2


@dataclass(frozen=True)
class Settings:
    programs: Path
    device: str
    size: int
    repetitions: int


@dataclass
class Measurement:
    """Times in seconds. Those of a device are None for host variants."""

    call: float
    checksum: float
    device: str | None = None
    kernel_per_call: float | None = None
    all_transfers: float | None = None
    cold_build: float | None = None
    cached_build: float | None = None
    startup: float | None = None


@dataclass
class Result:
    name: str
    size: int
    repetitions: int
    is_end_to_end: bool
    measurements: dict[str, Measurement] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)

    def of(self, variant: Variant) -> Measurement | None:
        return self.measurements.get(variant.value)


@dataclass(frozen=True)
class Profile:
    device: str
    totals: dict[str, float]
    copies: list[dict[str, Any]]


def report_of(output: str) -> dict[str, str]:
    """Reads the `key: value` lines that the programs print."""
    return dict(line.split(": ", 1) for line in output.splitlines()
                if ": " in line)


def run_program(program: Path, size: int, repetitions: int,
                env: dict[str, str]) -> tuple[Measurement, dict[str, str]]:
    report = report_of(run([program, str(size), str(repetitions)], env).output)
    return Measurement(float(report["call_seconds"]),
                       float(report["checksum"])), report


def device_environment(settings: Settings, scratch: Path) -> dict[str, str]:
    """The drivers keep caches too, which would hide the cost of a build."""
    caches = {name: str(scratch / name) for name in
              ("TORNADO_CACHE_DIR", "POCL_CACHE_DIR", "CUDA_CACHE_PATH")}
    return {**caches, "BENCHMARK_DEVICE": settings.device,
            "TORNADO_DEVICE": settings.device, "TORNADO_REQUIRE_DEVICE": "1",
            "TORNADO_PROFILE": ""}


def measure_opencl(program: Path, settings: Settings,
                   scratch: Path) -> Measurement:
    env = device_environment(settings, scratch)
    measured, report = run_program(program, settings.size,
                                   settings.repetitions, env)
    measured.device = report["device"]
    measured.kernel_per_call = (float(report["kernel_seconds"])
                                / settings.repetitions)
    measured.all_transfers = float(report["copy_seconds"])
    measured.cold_build = float(report["build_seconds"])
    return measured


def run_profiled(program: Path, settings: Settings, repetitions: int,
                 scratch: Path) -> tuple[Measurement, Profile]:
    """Fails unless every loop ran on the device."""
    path = scratch / "profile.json"
    path.unlink(missing_ok=True)
    measured, _ = run_program(
        program, settings.size, repetitions,
        {**device_environment(settings, scratch),
         "TORNADO_PROFILE": str(path)})
    profile = json.loads(path.read_text())
    totals = profile["totals"]
    if totals["host_runs"] or totals["device_runs"] < repetitions:
        raise Failure(f"{totals['device_runs']} runs were on the device and "
                      f"{totals['host_runs']} on the host")
    device = ", ".join(sorted(
        {loop["device"] for loop in profile["loops"] if loop["device_runs"]}))
    return measured, Profile(device, totals, profile["copies"])


def measure_tornado(benchmark: Benchmark, program: Path, settings: Settings,
                    scratch: Path) -> Measurement:
    cold = run_profiled(program, settings, 1, scratch)[1].totals
    measured, profile = run_profiled(program, settings, settings.repetitions,
                                     scratch)
    if benchmark.is_end_to_end:
        # A profile adds an event to each launch, which its rival does without.
        measured, _ = run_program(program, settings.size, settings.repetitions,
                                  device_environment(settings, scratch))
    warm = profile.totals
    measured.device = profile.device
    measured.kernel_per_call = warm["kernel_seconds"] / settings.repetitions
    measured.all_transfers = warm["copy_seconds"]
    measured.cold_build = cold["build_seconds"]
    measured.cached_build = warm["build_seconds"]
    measured.startup = warm["startup_seconds"]
    return measured


def measure_variant(benchmark: Benchmark, variant: Variant,
                    settings: Settings) -> Measurement:
    program = program_path(settings.programs, benchmark, variant)
    with tempfile.TemporaryDirectory() as scratch:
        try:
            if variant is Variant.TORNADO:
                return measure_tornado(benchmark, program, settings,
                                       Path(scratch))
            if variant is Variant.OPENCL:
                return measure_opencl(program, settings, Path(scratch))
            repetitions = (PLAIN_REPETITIONS if variant is Variant.PLAIN
                           else settings.repetitions)
            return run_program(program, settings.size, repetitions, {})[0]
        except (OSError, KeyError, ValueError) as error:
            raise Failure(f"unusable report or profile: {error!r}") from error


def check_against(result: Result, first: Variant,
                  measured: Measurement) -> None:
    reference = result.of(first)
    if reference is None:
        raise Failure(f"the {first.value} build gave no result to compare "
                      "with")
    if not math.isclose(measured.checksum, reference.checksum,
                        rel_tol=CHECKSUM_TOLERANCE):
        raise Failure(f"the checksum is {measured.checksum!r}, and the "
                      f"{first.value} build's is {reference.checksum!r}")


def measure(benchmark: Benchmark, settings: Settings) -> Result:
    """A variant that fails is recorded, and the others still run."""
    progress(f"running {benchmark.name}")
    result = Result(benchmark.name, settings.size, settings.repetitions,
                    benchmark.is_end_to_end)
    for variant in benchmark.variants:
        try:
            measured = measure_variant(benchmark, variant, settings)
            if variant is not benchmark.variants[0]:
                check_against(result, benchmark.variants[0], measured)
            result.measurements[variant.value] = measured
        except Failure as failure:
            result.failures[variant.value] = str(failure)
    return result
