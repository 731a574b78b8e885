"""Measures what a launch costs the host, in time and in memory."""
from dataclasses import dataclass
from statistics import median

from .catalog import DEVICE_ONLY, LAUNCH, Variant
from .measure import profiling_environment, read_profile
from .process import Failure, Finished, progress, report_of, run
from .settings import Settings

# Processes differ more from each other than the calls in one do.
ROUNDS = 3
MEMORY_LAUNCHES = (10_000, 1_000_000)
FEWER_MEMORY_LAUNCHES = (10_000, 50_000)


@dataclass(frozen=True)
class LaunchTimes:
    """Seconds for one launch: in a long loop with its final wait, and in a
    burst with no wait."""

    device: str
    in_loop: float
    in_burst: float


@dataclass(frozen=True)
class LaunchCost:
    name: str
    size: int
    opencl: LaunchTimes
    tornado: LaunchTimes
    peak_bytes_by_launches: dict[int, int]


def times_of(device: str, reports: list[dict[str, str]],
             launches: int) -> LaunchTimes:
    def median_of(key: str) -> float:
        return median(float(report[key]) for report in reports)
    return LaunchTimes(device, median_of("call_seconds") / launches,
                       median_of("burst_launch_seconds"))


def resident_device(settings: Settings) -> str:
    """Fills the caches, and proves that launches alone will be timed."""
    run(settings.command(LAUNCH, Variant.TORNADO, 1),
        profiling_environment(LAUNCH, settings))
    profile = read_profile(LAUNCH, settings)
    copies = sum(copy["count"] for copy in profile.copies)
    if copies * 10 > profile.totals["device_runs"]:
        raise Failure(f"the data was not resident: {copies} copies for "
                      f"{profile.totals['device_runs']} launches")
    return profile.device


def measure_launch(settings: Settings) -> LaunchCost:
    """Both programs check their results exactly, and fail if one is wrong."""
    def run_variant(variant: Variant, repetitions: int | None = None,
                    launches: int | None = None) -> Finished:
        return run(settings.command(LAUNCH, variant, repetitions, launches),
                   settings.environment(LAUNCH, variant))

    progress(f"running {LAUNCH.name}")
    device, size = resident_device(settings), settings.size_of(LAUNCH)
    reports: dict[Variant, list[dict[str, str]]] = {
        variant: [] for variant in DEVICE_ONLY}
    for _ in range(ROUNDS):
        for variant, found in reports.items():
            found.append(report_of(run_variant(variant).output))
    is_slow = settings.is_quick or settings.is_cpu
    peaks = {launches: run_variant(Variant.TORNADO, 1, launches).peak_bytes
             for launches in (FEWER_MEMORY_LAUNCHES if is_slow
                              else MEMORY_LAUNCHES)}
    bare = reports[Variant.OPENCL]
    return LaunchCost(LAUNCH.name, size,
                      times_of(bare[0]["device"], bare, size),
                      times_of(device, reports[Variant.TORNADO], size), peaks)
