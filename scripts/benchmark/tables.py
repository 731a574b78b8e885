"""Formats measurements as Markdown."""
import os
import platform
import re
from pathlib import Path

from .catalog import Variant
from .compile_cost import Cost
from .launch_cost import LaunchCost
from .measure import Measurement, Result

LABELS = {Variant.PLAIN: "plain", Variant.OPENMP: "OpenMP",
          Variant.OPENCL: "hand-written", Variant.TORNADO: "Tornado"}
TIMES_LEGEND = """\
Times are in ms. Call is the median wall time of one call, and kernel the mean
device time of one. Transfers are the sum over all calls: the hand-written
versions move their data once, outside the calls, except that each call of
jacobi is a whole solve with its copies. Build is with empty caches, and load
is the same step with warm ones."""
LAUNCH_LEGEND = """\
The time of one launch of a tiny kernel on resident data, in microseconds, with
no profile. A loop includes its final wait, and a burst is the host's time
alone. Both results passed their checks."""
RATIOS_LEGEND = "Tornado's speed as a multiple of the others'. More is better."


def table(header: list[str], rows: list[list[str]], labels: int = 1) -> str:
    """The first `labels` columns are text, and the rest numbers."""
    widths = [max(map(len, column)) for column in zip(header, *rows)]
    rule = ["-" * width if column < labels else "-" * (width - 1) + ":"
            for column, width in enumerate(widths)]
    return "\n".join(
        "| " + " | ".join(
            cell.ljust(width) if column < labels else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths))) + " |"
        for row in [header, rule, *rows])


def milliseconds(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds * 1e3:.{3 if seconds < 0.01 else 1}f}"


def ratio(numerator: float | None, denominator: float | None) -> str:
    if not numerator or not denominator:
        return ""
    return f"{numerator / denominator:.2f}"


def host_line() -> str:
    cpu_info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)",
                      cpu_info.read_text() if cpu_info.exists() else "")
    name = model[1] if model else platform.machine()
    return f"- Host: {name}, {len(os.sched_getaffinity(0))} cores"


def device_lines(results: list[Result]) -> list[str]:
    return sorted({f"- Device ({label}): {measured.device}"
                   for result in results for variant, label in LABELS.items()
                   if (measured := result.of(variant)) and measured.device})


def time_cells(measured: Measurement) -> list[str]:
    return [milliseconds(seconds) for seconds in (
        measured.call, measured.kernel_per_call, measured.all_transfers,
        measured.cold_build, measured.cached_build, measured.startup)]


def times_table(results: list[Result]) -> str:
    rows = []
    for result in results:
        for variant, label in LABELS.items():
            if measured := result.of(variant):
                rows.append([result.name, label, "passed",
                             *time_cells(measured)])
            elif variant.value in result.failures:
                rows.append([result.name, label, "FAILED", *[""] * 6])
    return table(["Benchmark", "Variant", "Check", "Call", "Kernel",
                  "Transfers", "Build", "Load", "Start-up"], rows, labels=3)


def ratios_table(results: list[Result]) -> str:
    rows = []
    for result in results:
        if tornado := result.of(Variant.TORNADO):
            plain = result.of(Variant.PLAIN)
            openmp = result.of(Variant.OPENMP)
            opencl = result.of(Variant.OPENCL)
            kernel = tornado.kernel_per_call
            rows.append([
                result.name, str(result.size), str(result.repetitions),
                ratio(plain.call if plain else None, tornado.call),
                ratio(openmp.call if openmp else None, tornado.call),
                ratio(openmp.call if openmp else None, kernel),
                ratio(opencl.kernel_per_call if opencl else None, kernel),
                ratio(opencl.call if opencl and result.is_end_to_end else None,
                      tornado.call)])
    return table(["Benchmark", "Size", "Calls", "Call vs plain",
                  "Call vs OpenMP", "Kernel vs OpenMP",
                  "Kernel vs hand-written", "Call vs hand-written"], rows)


def run_time_report(results: list[Result]) -> str:
    return "\n\n".join(["\n".join([host_line(), *device_lines(results)]),
                        TIMES_LEGEND, times_table(results),
                        RATIOS_LEGEND, ratios_table(results)])


def launch_cells(bare: float, tornado: float) -> list[str]:
    # The clock of the bursts stands still while its thread has no core.
    if not bare or not tornado:
        return ["no idle core"] * 3
    return [f"{seconds * 1e6:.2f}"
            for seconds in (bare, tornado, tornado - bare)]


def launch_report(cost: LaunchCost) -> str:
    bare, ours = cost.opencl, cost.tornado
    times = [
        [f"In a loop of {cost.size:,}",
         *launch_cells(bare.in_loop, ours.in_loop)],
        ["In a burst", *launch_cells(bare.in_burst, ours.in_burst)]]
    peaks = [[f"{launches:,}", f"{peak / 2**20:.1f}"]
             for launches, peak in cost.peak_bytes_by_launches.items()]
    return "\n\n".join([
        f"{host_line()}\n- Device (Tornado): {ours.device}\n"
        f"- Device (hand-written): {bare.device}",
        LAUNCH_LEGEND,
        table(["Launch", "Hand-written", "Tornado", "Difference"], times),
        table(["Launches", "Tornado's peak resident memory (MiB)"], peaks,
              labels=0)])


def compile_time_report(costs: list[Cost], repetitions: int) -> str:
    rows = [[cost.name, milliseconds(cost.host_seconds),
             milliseconds(cost.tornado_seconds),
             ratio(cost.tornado_seconds, cost.host_seconds),
             f"{cost.peak_bytes / 2**20:.0f}" if cost.peak_bytes else ""]
            for cost in costs]
    return "\n\n".join([
        host_line(),
        f"Medians of {repetitions} interleaved runs at -O2. Less is better.",
        table(["Work", "gcc (ms)", "Tornado (ms)", "Ratio", "Peak (MiB)"],
              rows)])
