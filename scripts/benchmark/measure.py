"""Measures the steady state of the programs, and compares their results."""
import json
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .catalog import Benchmark, Variant
from .pacing import PacedProgram, run_together
from .process import Failure, failing_plainly
from .results import Measurement, Result
from .settings import Settings


@dataclass(frozen=True)
class Profile:
    device: str
    totals: dict[str, float]
    copies: list[dict[str, Any]]


def profile_path(benchmark: Benchmark, settings: Settings) -> Path:
    return settings.programs / f"{benchmark.name}.json"


def profiling_environment(benchmark: Benchmark,
                          settings: Settings) -> dict[str, str]:
    return {**settings.environment(benchmark, Variant.TORNADO),
            "TORNADO_PROFILE": str(profile_path(benchmark, settings))}


def load_profile(benchmark: Benchmark, settings: Settings) -> Any:
    return json.loads(profile_path(benchmark, settings).read_text())


def read_profile(benchmark: Benchmark, settings: Settings) -> Profile:
    """Fails unless every loop ran on the device."""
    profile = load_profile(benchmark, settings)
    totals = profile["totals"]
    if totals["host_runs"] or not totals["device_runs"]:
        raise Failure(f"{totals['device_runs']} runs were on the device and "
                      f"{totals['host_runs']} on the host")
    device = ", ".join(sorted(
        {loop["device"] for loop in profile["loops"] if loop["device_runs"]}))
    return Profile(device, totals, profile["copies"])


def require_offloaded(profile: Profile, calls: int) -> None:
    """A loop that --tornado-auto leaves on the host is in no profile."""
    if profile.totals["device_runs"] < calls:
        raise Failure(f"{profile.totals['device_runs']} runs were on the "
                      f"device in {calls} calls")


def require_resident(profile: Profile, calls: int) -> None:
    for copy in profile.copies:
        if copy["count"] >= calls:
            raise Failure(f"'{copy['array']}' was copied {copy['count']} "
                          f"times in {calls} calls, as {copy['cause']}")


def measurement_of(report: dict[str, str], seconds: float) -> Measurement:
    return Measurement(float(report["call_seconds"]),
                       float(report["checksum"]),
                       seconds - float(report["repeat_seconds"]),
                       device=report.get("device"))


def measure_stage(group: dict[Benchmark, Result], variant: Variant,
                  settings: Settings, is_cold: bool = False) -> None:
    """Tornado's cold stage fills its caches, and has the only profile."""
    started = {
        benchmark: PacedProgram(
            settings.command(benchmark, variant, 1 if is_cold else None),
            profiling_environment(benchmark, settings) if is_cold
            else settings.environment(benchmark, variant))
        for benchmark, result in group.items()
        if settings.can_run(benchmark, variant)
        and variant.value not in result.failures}
    run_together(list(started.values()))
    for benchmark, program in started.items():
        result = group[benchmark]
        before = result.measurements.pop(variant.value, None)
        try:
            with failing_plainly():
                report = program.report()
                measured = measurement_of(report, program.seconds)
                if is_cold:
                    profile = read_profile(benchmark, settings)
                    require_offloaded(profile, int(report["calls"]))
                    require_resident(profile, int(report["calls"]))
                    measured.device = profile.device
                    measured.cold_process = measured.process
        except Failure as failure:
            result.failures[variant.value] = str(failure)
            continue
        if before:
            measured.cold_process = before.cold_process
            measured.device = before.device
        result.measurements[variant.value] = measured


def compare_checksums(benchmark: Benchmark, result: Result) -> None:
    """The variant that most others agree with is taken to be right. On a tie
    it is not Tornado."""
    sums = {variant.value: measured.checksum for variant in reversed(Variant)
            if (measured := result.of(variant))}

    def agreeing_with(name: str) -> list[str]:
        return [other for other, value in sums.items() if math.isclose(
            value, sums[name], rel_tol=benchmark.tolerance)]

    right: list[str] = max(map(agreeing_with, sums), key=len, default=[])
    for name in sums.keys() - right:
        del result.measurements[name]
        result.failures[name] = f"the checksums differ: {sums}"


def measure_in_turns(group: dict[Benchmark, Result],
                     settings: Settings) -> None:
    """A machine's speed drifts, so each variant has a turn in each round."""
    earlier: dict[tuple[str, str], list[Measurement]] = defaultdict(list)
    for number in range(settings.rounds):
        for variant in settings.variants:
            if variant is Variant.TORNADO and number == 0:
                measure_stage(group, variant, settings, is_cold=True)
            measure_stage(group, variant, settings)
        for benchmark, result in group.items():
            compare_checksums(benchmark, result)
            for name, measured in result.measurements.items():
                earlier[result.name, name].append(measured)
    for result in group.values():
        for name in result.measurements:
            turns = sorted(earlier[result.name, name],
                           key=lambda turn: turn.call)
            result.measurements[name] = turns[len(turns) // 2]


def measure(benchmarks: list[Benchmark],
            settings: Settings) -> Iterator[tuple[Benchmark, Result]]:
    """A variant that fails is recorded, and the others still run."""
    for first in range(0, len(benchmarks), settings.jobs):
        group = {benchmark: Result(benchmark.name, settings.size_of(benchmark))
                 for benchmark in benchmarks[first:first + settings.jobs]}
        measure_in_turns(group, settings)
        yield from group.items()
