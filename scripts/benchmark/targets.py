"""Holds a run's figures against the project's targets for speed."""
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import geometric_mean

from .catalog import (EXPLICIT, FLOAT_PRODUCT, NESTS, PROGRAMS, SCAN,
                      Benchmark, Variant, counts_in_means, is_among)
from .results import Run


@dataclass(frozen=True)
class Verdict:
    subject: str
    target: str
    measured: str = ""
    is_met: bool | None = None


def at_least(subject: str, target: float, value: float | None,
             note: str = "") -> Verdict:
    if value is None:
        return Verdict(subject, f"{target:g}x")
    return Verdict(subject, f"{target:g}x", f"{value:.2f}x{note}",
                   value >= target)


def overhead_verdicts(run: Run) -> list[Verdict]:
    return [Verdict(f"{each.name}, {each.placed}", f"{each.limit:g}x or less",
                    f"{each.ratio:.3f}x", each.ratio <= each.limit)
            for each in run.overheads if each.limit]


def speed_ups(run: Run, *rivals: Variant) -> dict[str, float]:
    return {result.name: ratio for result in run.results
            if counts_in_means(result.name)
            and (ratio := result.speed_up(*rivals))}


def speed_ups_over_hand(run: Run, kind: list[Benchmark]) -> dict[str, float]:
    return {result.name: ratio for result in run.results
            if is_among(result.name, kind)
            and (ratio := result.speed_up(Variant.OPENCL))}


def mean_verdict(subject: str, target: float,
                 ratios: dict[str, float]) -> Verdict:
    return at_least(f"{subject}, geometric mean", target,
                    geometric_mean(ratios.values()) if ratios else None,
                    f" ({len(ratios)} programs)")


def peer_verdicts(run: Run, rival: str, floor: float) -> Iterator[Verdict]:
    ratios = speed_ups(run, *run.peers)
    yield mean_verdict(f"Against {rival}", 2, ratios)
    worst = min(ratios, key=ratios.__getitem__, default="")
    yield at_least(f"Against {rival}, worst program", floor, ratios.get(worst),
                   f" ({worst})")


def quotient(numerator: float | None,
             denominator: float | None) -> float | None:
    return numerator / denominator if numerator and denominator else None


def rate_of(run: Run, name: str, work: Callable[[int], float]) -> float | None:
    return next((quotient(work(result.size), result.best_call(Variant.TORNADO))
                 for result in run.results if result.name == name), None)


def bandwidth_verdict(run: Run, program: Benchmark, target: float) -> Verdict:
    rate = rate_of(run, program.name,
                   lambda size: size * program.streamed_bytes)
    copy_rate = run.references.get("copy_bytes_per_second")
    return at_least(f"{program.name} against copy bandwidth", target,
                    quotient(rate, copy_rate),
                    f" ({(rate or 0) / 1e9:.0f} GB/s)")


def gpu_verdicts(run: Run) -> Iterator[Verdict]:
    figures = run.references
    yield from peer_verdicts(run, "the faster peer", 0.95)
    yield mean_verdict("Against hand-written kernels", 0.97,
                       speed_ups(run, Variant.OPENCL))
    for program in PROGRAMS:
        if program.streamed_bytes:
            yield bandwidth_verdict(run, program, 0.9)
    yield mean_verdict("Nests against hand-written kernels", 0.8,
                       speed_ups_over_hand(run, NESTS))
    yield bandwidth_verdict(run, SCAN, 0.7)
    flops = rate_of(run, FLOAT_PRODUCT.name, lambda size: 2 * size**3)
    cublas = quotient(2 * figures.get("cublas_size", 0)**3,
                      figures.get("cublas_seconds"))
    yield at_least(f"{FLOAT_PRODUCT.name} against cuBLAS without TF32", 0.6,
                   quotient(flops, cublas),
                   f" ({(flops or 0) / 1e12:.1f} TFLOP/s)")
    yield at_least("A large copy against a plain OpenCL write", 2.5,
                   quotient(figures.get("upload_bytes_per_second"),
                            figures.get("write_bytes_per_second")))
    uploads = (figures.get("upload_bytes_per_second", 0),
               figures.get("upload_call_bytes_per_second", 0))
    yield at_least("A triad in batches against a large copy", 0.7,
                   quotient(figures.get("batched_bytes_per_second"),
                            max(uploads)))


def cpu_verdicts(run: Run) -> Iterator[Verdict]:
    yield from peer_verdicts(run, "gcc's OpenMP", 0.85)
    subject = "Default settings against the plain build's time"
    target = "1.1x or 5 ms more"
    slower = sum(not each.is_no_slower for each in run.placements)
    retried = sum(each.was_retried for each in run.placements)
    yield (Verdict(subject, target,
                   f"over in {slower} of {len(run.placements)} "
                   f"({retried} retried)", not slower)
           if run.placements else Verdict(subject, target))


def memory_verdict(run: Run) -> Verdict:
    subject, limit = "Device memory against the data, worst program", 1.2
    target = f"{limit}x or less"
    if not run.memory:
        return Verdict(subject, target)
    worst = max(run.memory, key=run.memory.__getitem__)
    return Verdict(subject, target, f"{run.memory[worst]:.2f}x ({worst})",
                   run.memory[worst] <= limit)


def explicit_verdict(run: Run) -> Verdict:
    subject = "Explicit kernels' time against OpenCL C's, worst program"
    limit = 1.05
    target = f"{limit}x or less"
    times = {name: 1 / ratio
             for name, ratio in speed_ups_over_hand(run, EXPLICIT).items()}
    if not times:
        return Verdict(subject, target)
    worst = max(times, key=times.__getitem__)
    return Verdict(subject, target, f"{times[worst]:.2f}x ({worst})",
                   times[worst] <= limit)


def verdicts(run: Run) -> list[Verdict]:
    return [*(cpu_verdicts(run) if run.is_cpu else gpu_verdicts(run)),
            explicit_verdict(run), memory_verdict(run)]
