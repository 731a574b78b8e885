"""Measures what a launch costs the host, in time and in memory."""
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from .catalog import LAUNCH, Variant
from .measure import Settings, device_environment, report_of, run_profiled
from .process import Failure, progress, run
from .programs import program_path

# Processes differ more from each other than the calls in one do.
ROUNDS = 3
MEMORY_LAUNCHES = (10_000, 1_000_000)
QUICK_MEMORY_LAUNCHES = (10_000, 50_000)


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


def resident_device(program: Path, settings: Settings, scratch: Path) -> str:
    """Fills the caches, and proves that launches alone will be timed."""
    profile = run_profiled(program, settings, 1, scratch)[1]
    copies = sum(copy["count"] for copy in profile.copies)
    if copies * 10 > profile.totals["device_runs"]:
        raise Failure(f"the data was not resident: {copies} copies for "
                      f"{profile.totals['device_runs']} launches")
    return profile.device


def measure_in(scratch: Path, settings: Settings, quick: bool) -> LaunchCost:
    opencl, tornado = (program_path(settings.programs, LAUNCH, variant)
                       for variant in (Variant.OPENCL, Variant.TORNADO))
    device = resident_device(tornado, settings, scratch)
    env = device_environment(settings, scratch)
    reports: dict[Path, list[dict[str, str]]] = {opencl: [], tornado: []}
    for _ in range(ROUNDS):
        for program, found in reports.items():
            found.append(report_of(run(
                [program, str(settings.size), str(settings.repetitions)],
                env).output))
    peaks = {launches: run([tornado, str(launches), "1"], env).peak_bytes
             for launches in (QUICK_MEMORY_LAUNCHES if quick
                              else MEMORY_LAUNCHES)}
    return LaunchCost(
        LAUNCH.name, settings.size,
        times_of(reports[opencl][0]["device"], reports[opencl], settings.size),
        times_of(device, reports[tornado], settings.size), peaks)


def measure_launch(settings: Settings, quick: bool) -> LaunchCost:
    """Both programs check their results exactly, and fail if one is wrong."""
    progress(f"running {LAUNCH.name}")
    with tempfile.TemporaryDirectory() as scratch:
        try:
            return measure_in(Path(scratch), settings, quick)
        except (OSError, KeyError, ValueError) as error:
            raise Failure(f"unusable report or profile: {error!r}") from error
