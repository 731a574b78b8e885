"""Measures what Tornado costs programs whose loops are short or many."""
import math
import shutil
from dataclasses import dataclass, replace
from functools import cache

from .catalog import (HOST_LOOP, LAUNCHES, MANY_LOOPS, NOWAIT, TINY, Benchmark,
                      Variant)
from .measure import (load_profile, profiling_environment, read_profile,
                      require_offloaded)
from .placement import WARM_UP_RUNS, median_pair, placed_by
from .process import Failure, Finished, report_of, run
from .results import Overhead
from .settings import Settings

# The median of these leaves out the first, which starts the device.
CALLS_ON_DEVICE = 3
LOOPS_IN_STEP = 2


@dataclass(frozen=True)
class Way:
    """One way to run a program."""

    label: str
    variant: Variant = Variant.TORNADO
    # TORNADO_DEVICE, or none for the device that the benchmark was given.
    device: str | None = None
    case: str = ""
    is_cold: bool = False
    # A CPU device copies nothing unless it is told to.
    has_own_memory: bool = False

    def environment(self) -> dict[str, str]:
        return {"BENCHMARK_CASE": self.case,
                **(placed_by(self.device) if self.device else {}),
                **({"TORNADO_ZERO_COPY": "0"} if self.has_own_memory else {})}


@dataclass(frozen=True)
class Comparison:
    name: str
    benchmark: Benchmark
    rival: Way
    way: Way
    limit: float | None = None


PLAIN = Way("Plain build", Variant.PLAIN)
ON_HOST = Way("host", device="host")
BY_DEFAULT = Way("default", device="auto")
FIRST_RUN = replace(BY_DEFAULT, is_cold=True)
ON_DEVICE = Way("named")
FIXED = Way("Fixed arrays", case="fixed")
COMPARISONS = [
    *(Comparison("Short nowait loops", NOWAIT, PLAIN, way, 1.03)
      for way in (ON_HOST, BY_DEFAULT)),
    *(Comparison("A tiny loop", TINY, PLAIN, way, 1.1)
      for way in (ON_HOST, BY_DEFAULT)),
    *(Comparison(name, LAUNCHES, FIXED, replace(ON_DEVICE, case=case))
      for name, case in (("Fresh temporaries", "temporaries"),
                         ("Rotating buffers", "rotating"),
                         ("Changing sizes", "sizes"),
                         ("Tables of rows", "rows"))),
    Comparison("A reduction for kernels", LAUNCHES,
               replace(FIXED, label="A constant"),
               replace(ON_DEVICE, case="reduction")),
    Comparison("A short host loop", HOST_LOOP, PLAIN,
               replace(ON_DEVICE, has_own_memory=True)),
    *(Comparison("First run of 20 loops", MANY_LOOPS, rival, FIRST_RUN)
      for rival in (replace(BY_DEFAULT, label="Second run"), PLAIN)),
]


@cache
def plain_checksum(command: tuple[str, ...], case: str) -> float:
    output = run(command, {"BENCHMARK_CASE": case}).output
    return float(report_of(output)["checksum"])


def measure_overhead(comparison: Comparison, settings: Settings) -> Overhead:
    """Every run must give the plain build's checksum."""
    benchmark, way = comparison.benchmark, comparison.way
    is_named = not way.device
    calls = CALLS_ON_DEVICE if is_named else 1
    loops = LOOPS_IN_STEP * settings.size_of(benchmark)

    def run_checked(way: Way, is_profiled: bool = False) -> Finished:
        if way.is_cold:
            shutil.rmtree(settings.cache_folder(benchmark, way.variant))
        env = (profiling_environment(benchmark, settings) if is_profiled
               else settings.environment(benchmark, way.variant))
        finished = run(settings.command(benchmark, way.variant, calls),
                       {**env, **way.environment()})
        found = float(report_of(finished.output)["checksum"])
        expected = plain_checksum(
            tuple(settings.command(benchmark, Variant.PLAIN, calls)), way.case)
        if not math.isclose(found, expected, rel_tol=benchmark.tolerance):
            raise Failure(f"the checksum is {found}, and the plain build's "
                          f"is {expected}")
        return finished

    def seconds_of(way: Way) -> float:
        finished = run_checked(way)
        if is_named:
            return float(report_of(finished.output)["call_seconds"]) / loops
        return finished.seconds

    # A cold way goes first in each pair, so its rival is the second run.
    if not way.is_cold:
        for _ in range(1 if is_named else WARM_UP_RUNS):
            run_checked(way)
    tornado, rival = median_pair(lambda: seconds_of(way),
                                 lambda: seconds_of(comparison.rival),
                                 settings.repetitions)
    run_checked(way, is_profiled=True)
    device = None
    if is_named:
        profile = read_profile(benchmark, settings)
        require_offloaded(profile, calls * loops)
        device = profile.device
    totals = load_profile(benchmark, settings)["totals"]
    return Overhead(comparison.name, way.label, comparison.rival.label,
                    tornado, rival, comparison.limit, device,
                    int(totals["plans"]), int(totals["launches"]),
                    int(totals["bytes_to_device"] + totals["bytes_to_host"]))
