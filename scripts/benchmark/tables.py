"""Formats measurements as Markdown."""
import os
import platform
import re
from collections.abc import Iterable
from pathlib import Path

from .catalog import (EXPLICIT, GRANDE, LABELS, NESTS, Variant,
                      counts_in_means, is_among)
from .compile_cost import Cost
from .launch_cost import LaunchCost
from .results import Placement, Result, Run
from .targets import Verdict, overhead_verdicts, verdicts

STEADY_LEGEND = """\
The steady state: the median time of a call in ms, with its data on the device.
Then Tornado's speed as a multiple of the faster peer's and of the hand-written
version's. Each variant checked its result, and their checksums agree."""
GRANDE_LEGEND = "The same for Java Grande's kernels, which are in no mean."
EXPLICIT_LEGEND = "The same for explicit kernels, which are in no mean."
NESTS_LEGEND = "The same for nests, which have a mean of their own."
PROCESS_LEGEND = """\
The whole process in ms, with set-up, one call and the check. Cold is with
empty kernel caches, which is how all variants but Tornado are run."""
PLACEMENT_LEGEND = """\
Whole processes in ms at growing sizes: Tornado with its default settings and
warm caches, over the plain build. Each makes two calls, or many."""
MEMORY_LEGEND = """\
The most memory that Tornado held on the device, over the most data that was
there."""
OVERHEAD_LEGEND = """\
Tornado's time over its rival's, in the median of several pairs of runs. A time
is for the whole process, or with the device named, for one run of a loop. The
counts are from one more run. Each result agreed with the plain build's."""
# The name of each reference, its unit, and how many of that it has in one.
FIGURES = {
    "copy_bytes_per_second": ("Copy within the device", "GB/s", 1e-9),
    "write_bytes_per_second": ("Plain OpenCL write", "GB/s", 1e-9),
    "upload_bytes_per_second": ("Tornado's copy, by profile", "GB/s", 1e-9),
    "upload_call_bytes_per_second": ("The same, by whole call", "GB/s", 1e-9),
    "batched_bytes_per_second": ("A triad in batches", "GB/s", 1e-9),
    "cublas_seconds": ("cuBLAS SGEMM without TF32", "ms", 1e3),
    "jacobi_opencl_seconds": ("Whole Jacobi solve, hand-written", "ms", 1e3),
    "jacobi_tornado_seconds": ("Whole Jacobi solve, Tornado", "ms", 1e3),
}
OUTCOMES = {True: "met", False: "MISSED", None: "not measured"}
LAUNCH_LEGEND = """\
The time of one launch of a tiny kernel on resident data, in microseconds, with
no profile. A loop includes its final wait, and a burst is the host's time
alone. Both results passed their checks."""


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


def host_name() -> str:
    cpu_info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)",
                      cpu_info.read_text() if cpu_info.exists() else "")
    name = model[1] if model else platform.machine()
    return f"{name}, {len(os.sched_getaffinity(0))} cores"


def host_line() -> str:
    return f"- Host: {host_name()}"


def heading(run: Run) -> str:
    devices = {f"- Device ({label}): {measured.device}"
               for result in run.results for variant, label in LABELS.items()
               if (measured := result.of(variant)) and measured.device}
    devices |= {f"- Device (Tornado): {each.device}"
                for each in run.overheads if each.device}
    borrowed = [f"- From an earlier run: {', '.join(run.borrowed)}"]
    return "\n".join([f"- Host: {run.host}", *sorted(devices),
                      *(borrowed if run.borrowed else [])])


def variants_in(results: list[Result]) -> list[Variant]:
    return [variant for variant in Variant
            if any(result.of(variant) or variant.value in result.failures
                   for result in results)]


def call_cell(result: Result, variant: Variant) -> str:
    return ("FAILED" if variant.value in result.failures
            else milliseconds(result.best_call(variant)))


def progress_line(result: Result) -> str:
    return f"{result.name} (ms): " + ", ".join(
        f"{variant.value} {call_cell(result, variant)}"
        for variant in variants_in([result]))


def steady_table(run: Run, results: list[Result]) -> str:
    variants = variants_in(results)
    rows = [[result.name, str(result.size),
             *(call_cell(result, variant) for variant in variants),
             ratio(result.speed_up(*run.peers), 1),
             ratio(result.speed_up(Variant.OPENCL), 1)]
            for result in results]
    return table(["Program", "Size", *(LABELS[each] for each in variants),
                  "vs peer", "vs hand"], rows)


def process_table(run: Run) -> str:
    variants = variants_in(run.results)
    rows = []
    for result in run.results:
        tornado = result.of(Variant.TORNADO)
        rows.append([
            result.name,
            milliseconds(tornado.cold_process if tornado else None),
            *(milliseconds(measured.process if measured else None)
              for measured in map(result.of, variants))])
    return table(["Program", "Tornado, cold",
                  *(LABELS[each] for each in variants)], rows)


def placement_cell(placement: Placement) -> str:
    return (f"{placement.tornado * 1e3:.1f} / {placement.plain * 1e3:.1f}"
            + (" retried" if placement.was_retried else "")
            + ("" if placement.is_no_slower else " SLOWER"))


def placement_table(placements: list[Placement]) -> str:
    cells: dict[tuple[str, str], list[str]] = {}
    for each in placements:
        cells.setdefault((each.name, "many" if each.has_many_calls else "two"),
                         []).append(placement_cell(each))
    rows = [[*labels, *row] for labels, row in cells.items()]
    sizes = [f"Size {number}" for number in range(1, len(rows[0]) - 1)]
    return table(["Program", "Calls", *sizes], rows, labels=2)


def verdict_table(found: Iterable[Verdict]) -> str:
    return table(["Comparison", "Target", "Measured", "Outcome"], [
        [each.subject, each.target, each.measured, OUTCOMES[each.is_met]]
        for each in found], labels=4)


def run_time_report(run: Run) -> str:
    parts = [heading(run)]
    if run.results:
        shared = (f"\n{run.jobs} processes ran at a time, which slows each: "
                  "see --jobs." if run.jobs > 1 else "")
        parts += [PROCESS_LEGEND + shared, process_table(run), STEADY_LEGEND]
    if counted := [each for each in run.results if counts_in_means(each.name)]:
        parts.append(steady_table(run, counted))
    for legend, kind in ((GRANDE_LEGEND, GRANDE), (EXPLICIT_LEGEND, EXPLICIT),
                         (NESTS_LEGEND, NESTS)):
        if apart := [each for each in run.results
                     if is_among(each.name, kind)]:
            parts += [legend, steady_table(run, apart)]
    if run.placements:
        parts += [PLACEMENT_LEGEND, placement_table(run.placements)]
    if run.memory:
        parts += [MEMORY_LEGEND, table(["Program", "Ratio"], [
            [name, f"{value:.2f}"] for name, value in run.memory.items()])]
    if run.references:
        parts.append(table(["Reference", "Figure"], [
            [label, f"{run.references[name] * scale:.2f} {unit}"]
            for name, (label, unit, scale) in FIGURES.items()
            if name in run.references]))
    parts.append(verdict_table(verdicts(run)))
    return "\n\n".join(parts)


def overhead_report(run: Run) -> str:
    rows = [[each.name, each.placed, each.against, f"{each.ratio:.2f}",
             f"{each.tornado * 1e6:.1f} us" if each.device
             else f"{milliseconds(each.tornado)} ms",
             *(f"{count:,}"
               for count in (each.plans, each.launches, each.copied_bytes))]
            for each in run.overheads]
    return "\n\n".join([
        heading(run), OVERHEAD_LEGEND,
        table(["Cost", "Device", "Against", "Ratio", "Time", "Plans",
               "Launches", "Bytes copied"], rows, labels=3),
        verdict_table(overhead_verdicts(run))])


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
