"""Checks that Tornado's default settings are no slower than a plain build,
and how much of the device's memory a program takes."""
import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from .catalog import Benchmark, Variant
from .measure import profiling_environment, read_profile
from .process import report_of, run
from .results import Placement
from .settings import Settings

FEW_CALLS, MOST_CALLS = 2, 1000
# With many calls, the plain build's loops take about this long.
LONG_SECONDS = 1.0
SIZES = 6
# The first run builds kernels, and the second learns from running them.
WARM_UP_RUNS = 2
# The best time counts, so noise is given some chances to go away.
MIN_ROUNDS, MAX_ROUNDS = 2, 7
# One lucky run of the plain build can put a case over the limit. Such a case
# is timed afresh in this many pairs, all of them, and the median pair counts.
RETRIAL_PAIRS = 21


def sizes_of(benchmark: Benchmark, settings: Settings) -> list[int]:
    small, large = benchmark.quick_size, benchmark.cpu_size
    tiny = max(4, small // 16)
    if settings.is_quick:
        return [tiny, small]
    return [tiny, *(round(small * (large / small)**(step / (SIZES - 2)))
                    for step in range(SIZES - 1))]


def placed_by(device: str) -> dict[str, str]:
    """The environment in which loops may run on the host."""
    return {"TORNADO_DEVICE": device, "TORNADO_REQUIRE_DEVICE": "0"}


def median_pair(first: Callable[[], float], second: Callable[[], float],
                count: int) -> tuple[float, float]:
    """Times the two in turns, and chooses among the pairs by their ratio."""
    pairs = sorted(((first(), second()) for _ in range(count)),
                   key=lambda pair: pair[0] / pair[1])
    return pairs[count // 2]


def measure_case(benchmark: Benchmark, size: int, calls: int,
                 settings: Settings) -> Placement:
    def seconds_of(variant: Variant) -> float:
        env = {**settings.environment(benchmark, variant), **placed_by("auto")}
        return run(settings.command(benchmark, variant, calls, size),
                   env).seconds

    for _ in range(WARM_UP_RUNS):
        seconds_of(Variant.TORNADO)
    best = Placement(benchmark.name, size, math.inf, math.inf,
                     calls > FEW_CALLS)
    for rounds in range(1, MAX_ROUNDS + 1):
        best.plain = min(best.plain, seconds_of(Variant.PLAIN))
        best.tornado = min(best.tornado, seconds_of(Variant.TORNADO))
        if rounds >= MIN_ROUNDS and best.is_no_slower:
            return best
    plain, tornado = median_pair(lambda: seconds_of(Variant.PLAIN),
                                 lambda: seconds_of(Variant.TORNADO),
                                 RETRIAL_PAIRS)
    return replace(best, plain=plain, tornado=tornado, was_retried=True)


def many_calls(benchmark: Benchmark, size: int, settings: Settings) -> int:
    output = run(settings.command(benchmark, Variant.PLAIN, FEW_CALLS,
                                  size)).output
    call = max(float(report_of(output)["call_seconds"]), 1e-9)
    return min(MOST_CALLS, max(FEW_CALLS + 1, round(LONG_SECONDS / call)))


def measure_placement(benchmark: Benchmark,
                      settings: Settings) -> Iterator[Placement]:
    sizes = sizes_of(benchmark, settings)
    for size in sizes:
        yield measure_case(benchmark, size, FEW_CALLS, settings)
    for size in sizes:
        yield measure_case(benchmark, size,
                           many_calls(benchmark, size, settings), settings)


def memory_ratio(benchmark: Benchmark, settings: Settings) -> float:
    """The device's memory over the data on it, by the last profile."""
    totals = read_profile(benchmark, settings).totals
    return totals["peak_device_bytes"] / totals["peak_data_bytes"]


def measure_memory(benchmark: Benchmark, settings: Settings) -> float:
    """A CPU device has memory of its own only when told to."""
    run(settings.command(benchmark, Variant.TORNADO, FEW_CALLS),
        {**profiling_environment(benchmark, settings),
         "TORNADO_ZERO_COPY": "0"})
    return memory_ratio(benchmark, settings)
