"""Checks that Tornado's default settings are no slower than a plain build."""
import math

from .catalog import Benchmark, Variant
from .process import run
from .results import Placement
from .settings import Settings

CALLS = 2
# The first run builds kernels, and the second learns from running them.
WARM_UP_RUNS = 2
# The best time counts, so noise is given some chances to go away.
MIN_ROUNDS, MAX_ROUNDS = 2, 5


def sizes_of(benchmark: Benchmark, settings: Settings) -> list[int]:
    small, large = benchmark.quick_size, benchmark.cpu_size
    sizes = [max(4, small // 16), small, math.isqrt(small * large), large]
    return sizes[:2] if settings.is_quick else sizes


def measure_size(benchmark: Benchmark, size: int,
                 settings: Settings) -> Placement:
    def seconds_of(variant: Variant) -> float:
        env = {**settings.environment(benchmark, variant),
               "TORNADO_DEVICE": "auto", "TORNADO_REQUIRE_DEVICE": "0"}
        return run(settings.command(benchmark, variant, CALLS, size),
                   env).seconds

    for _ in range(WARM_UP_RUNS):
        seconds_of(Variant.TORNADO)
    best = Placement(benchmark.name, size, math.inf, math.inf)
    for rounds in range(1, MAX_ROUNDS + 1):
        best.plain = min(best.plain, seconds_of(Variant.PLAIN))
        best.tornado = min(best.tornado, seconds_of(Variant.TORNADO))
        if rounds >= MIN_ROUNDS and best.is_no_slower:
            break
    return best


def measure_placement(benchmark: Benchmark,
                      settings: Settings) -> list[Placement]:
    return [measure_size(benchmark, size, settings)
            for size in sizes_of(benchmark, settings)]
