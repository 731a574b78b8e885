"""Runs the variants of one benchmark, and checks their results."""
import json
import math
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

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
    measurements: dict[str, Measurement] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)

    def of(self, variant: Variant) -> Measurement | None:
        return self.measurements.get(variant.value)


def report_of(output: str) -> dict[str, str]:
    """Reads the `key: value` lines that the programs print."""
    return dict(line.split(": ", 1) for line in output.splitlines()
                if ": " in line)


def run_program(program: Path, size: int, repetitions: int,
                env: dict[str, str]) -> tuple[Measurement, dict[str, str]]:
    report = report_of(run([program, str(size), str(repetitions)], env).output)
    return Measurement(float(report["call_seconds"]),
                       float(report["checksum"])), report


def empty_caches(scratch: Path) -> dict[str, str]:
    """The drivers keep caches too, which would hide the cost of a build."""
    return {name: str(scratch / name) for name in
            ("TORNADO_CACHE_DIR", "POCL_CACHE_DIR", "CUDA_CACHE_PATH")}


def measure_opencl(program: Path, settings: Settings,
                   scratch: Path) -> Measurement:
    env = {**empty_caches(scratch), "BENCHMARK_DEVICE": settings.device}
    measured, report = run_program(program, settings.size,
                                   settings.repetitions, env)
    measured.device = report["device"]
    measured.kernel_per_call = (float(report["kernel_seconds"])
                                / settings.repetitions)
    measured.all_transfers = float(report["copy_seconds"])
    measured.cold_build = float(report["build_seconds"])
    return measured


def measure_tornado(program: Path, settings: Settings,
                    scratch: Path) -> Measurement:
    profile_path = scratch / "profile.json"
    env = {**empty_caches(scratch), "TORNADO_DEVICE": settings.device,
           "TORNADO_REQUIRE_DEVICE": "1", "TORNADO_PROFILE": str(profile_path)}
    run_program(program, settings.size, 1, env)
    cold = json.loads(profile_path.read_text())["totals"]
    profile_path.unlink()

    measured, _ = run_program(program, settings.size, settings.repetitions,
                              env)
    profile = json.loads(profile_path.read_text())
    warm = profile["totals"]
    if warm["host_runs"] or warm["device_runs"] < settings.repetitions:
        raise Failure(f"{warm['device_runs']} runs were on the device and "
                      f"{warm['host_runs']} on the host")
    measured.device = ", ".join(sorted(
        {loop["device"] for loop in profile["loops"] if loop["device_runs"]}))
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
                return measure_tornado(program, settings, Path(scratch))
            if variant is Variant.OPENCL:
                return measure_opencl(program, settings, Path(scratch))
            repetitions = (PLAIN_REPETITIONS if variant is Variant.PLAIN
                           else settings.repetitions)
            return run_program(program, settings.size, repetitions, {})[0]
        except (OSError, KeyError, ValueError) as error:
            raise Failure(f"unusable report or profile: {error!r}") from error


def check_against(plain: Measurement | None, measured: Measurement) -> None:
    if plain is None:
        raise Failure("the plain build gave no result to compare with")
    if not math.isclose(measured.checksum, plain.checksum,
                        rel_tol=CHECKSUM_TOLERANCE):
        raise Failure(f"the checksum is {measured.checksum!r}, and the plain "
                      f"build's is {plain.checksum!r}")


def measure(benchmark: Benchmark, settings: Settings) -> Result:
    """A variant that fails is recorded, and the others still run."""
    progress(f"running {benchmark.name}")
    result = Result(benchmark.name, settings.size, settings.repetitions)
    for variant in benchmark.variants:
        try:
            measured = measure_variant(benchmark, variant, settings)
            if variant is not Variant.PLAIN:
                check_against(result.of(Variant.PLAIN), measured)
            result.measurements[variant.value] = measured
        except Failure as failure:
            result.failures[variant.value] = str(failure)
    return result
