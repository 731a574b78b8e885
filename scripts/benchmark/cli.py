"""Times the programs in samples/benchmarks as built by Tornado, by its peers
and as hand-written OpenCL. On a GPU the peers are gcc's OpenACC and Clang's
OpenMP target, and on a CPU gcc -O3 -march=native -fopenmp. Checks every
result, and prints Markdown tables that end with the targets for speed."""
import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

from . import chart, layout, pack, programs, results, tables
from .catalog import (BENCHMARKS, CPU_PEERS, GPU_PEERS, NESTS, OVERHEADS,
                      PROGRAMS, SELECTIONS, Benchmark, Variant)
from .compile_cost import measure_costs
from .compilers import Toolchains, as_cuda_toolkit
from .process import Failure, progress
from .settings import Settings
from .suite import Suite

MAX_JOBS = 6
LISTED_GPU = re.compile(r"^\W*\d+\b.*\bgpu\b", re.IGNORECASE | re.MULTILINE)


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--device", metavar="NAME",
        help="gpu, cpu or part of a GPU's name (default: gpu if there is one "
             "or this is a pack, else cpu)")
    add("--quick", action="store_true", help="use small sizes")
    add("--only", action="extend", nargs="+", metavar="NAME",
        choices=list(SELECTIONS),
        help="some of %(choices)s; the last two are groups, which include "
             "bandwidth")
    add("--variant", action="extend", nargs="+", metavar="NAME",
        choices=[variant.value for variant in Variant],
        help="some of %(choices)s (default: tornado, the device's peers and "
             "opencl, which includes bandwidth and cublas)")
    add("--repetitions", type=positive, default=5, metavar="N",
        help="batches of calls, compilations or pairs of runs to time "
             "(default: 5)")
    add("--rounds", type=positive, default=1, metavar="N",
        help="turns that the variants of a program take, of which each "
             "one's median counts; for a noisy machine (default: 1)")
    add("--jobs", type=positive, metavar="N",
        help="processes that may set up at once; 1 gives undisturbed "
             f"whole-process times (default: up to {MAX_JOBS} with a GPU)")
    add("--json", type=Path, metavar="FILE",
        help="also write the figures, in seconds, to FILE")
    add("--baseline", type=Path, metavar="FILE",
        help="take the rivals that are not run from an earlier --json")
    add("--chart", type=Path, metavar="FILE",
        help="also draw the speed-ups as SVG")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--placement", action="store_true",
                      help="only compare the default settings with the plain "
                           "build, at six sizes and with few and many calls, "
                           "and measure the device's memory, as a run of "
                           "all variants on a CPU does too")
    mode.add_argument("--overheads", action="store_true",
                      help="only measure the costs of short loops, of "
                           "launches that differ from step to step, and of a "
                           "first run")
    mode.add_argument("--show", type=Path, metavar="FILE",
                      help="run nothing, and report an earlier --json")
    parser.set_defaults(pack=None, compile=False)
    if not layout.IS_PACKED:
        add("--bin", type=Path, metavar="DIR",
            help="Tornado's programs (default: build/bin, built if missing)")
        add("--cuda", type=Path, metavar="DIR",
            default=os.environ.get("CUDA_PATH"),
            help="CUDA 12's tools, for Clang's offloading (default: "
                 "CUDA_PATH)")
        mode.add_argument("--pack", type=Path, metavar="DIR",
                          help="write a folder that runs as DIR/bench on a "
                               "GPU machine with no Clang; in an earlier "
                               "pack, replace the chosen variants")
        mode.add_argument("--compile", action="store_true",
                          help="measure compile times and the cost of "
                               "tracking heap blocks instead")
    options = parser.parse_args()
    if options.overheads and (options.only or options.variant):
        parser.error("--overheads takes neither --only nor --variant")
    return options


def find_tornado(chosen: Path | None) -> Path:
    folder = chosen or layout.REPOSITORY / "build" / "bin"
    if not chosen and not (folder / "tornado-cc").exists():
        if subprocess.call([layout.SCRIPTS / "setup"], stdout=sys.stderr):
            raise Failure("cannot build Tornado")
    if not (folder / "tornado-cc").exists():
        raise Failure(f"there is no tornado-cc in {folder}")
    return folder.resolve()


def best_device(tornado_bin: Path) -> str:
    listing = subprocess.run([tornado_bin / "tornado", "devices"], text=True,
                             capture_output=True, check=False).stdout
    return "gpu" if LISTED_GPU.search(listing) else "cpu"


def chosen_variants(options: argparse.Namespace, device: str) -> list[Variant]:
    if options.placement:
        return [Variant.TORNADO]
    if options.overheads:
        return [Variant.TORNADO, Variant.PLAIN]
    if options.variant:
        return [each for each in Variant if each.value in options.variant]
    return [Variant.TORNADO, *(CPU_PEERS if device == "cpu" else GPU_PEERS),
            Variant.OPENCL]


def conclude(failures: list[str]) -> int:
    for message in failures:
        progress(f"FAILED {message}")
    return int(bool(failures))


def present(run: results.Run, options: argparse.Namespace) -> int:
    report = (tables.overhead_report if run.overheads
              else tables.run_time_report)
    print(report(run), flush=True)
    if options.chart:
        options.chart.write_text(chart.draw(run), encoding="utf-8")
    return conclude([message.splitlines()[0] for message in run.failures])


def run_benchmarks(benchmarks: list[Benchmark], device: str,
                   toolchains: Toolchains, options: argparse.Namespace,
                   scratch: Path) -> int:
    variants = chosen_variants(options, device)
    places = options.placement or (
        device == "cpu" and not options.variant and not options.overheads)
    spare_cores = min(MAX_JOBS, len(os.sched_getaffinity(0)) // 2)
    jobs = options.jobs or (1 if device == "cpu" else max(1, spare_cores))
    suite = Suite(Settings(scratch, device, variants, options.quick,
                           options.repetitions, options.rounds, jobs),
                  results.load(options.baseline) if options.baseline else None,
                  options.json)
    if options.placement:
        benchmarks = [each for each in benchmarks if each in PROGRAMS]
    # The nests show how a GPU is filled.
    if device == "cpu" and not options.only:
        benchmarks = [each for each in benchmarks if each not in NESTS]
    if options.overheads:
        benchmarks = OVERHEADS
    built = [*variants, Variant.PLAIN] if places else variants
    for failure in (pack.unpack(benchmarks, built, scratch) if layout.IS_PACKED
                    else programs.build(benchmarks, built, toolchains,
                                        scratch)):
        suite.fail(failure)
    if options.overheads:
        suite.overheads()
    elif not options.placement:
        suite.references(benchmarks)
        suite.steady_states(benchmarks)
        suite.launch(benchmarks)
    if places:
        suite.placements(benchmarks)
    suite.save()
    return present(suite.run, options)


def dispatch(options: argparse.Namespace, scratch: Path) -> int:
    if options.show:
        return present(results.load(options.show), options)
    benchmarks = [benchmark for benchmark in BENCHMARKS
                  if not options.only or any(benchmark in SELECTIONS[name]
                                             for name in options.only)]
    if layout.IS_PACKED:
        return run_benchmarks(benchmarks, options.device or "gpu",
                              Toolchains(), options, scratch)
    tornado_bin = find_tornado(options.bin)
    toolchains = Toolchains(tornado_bin, options.cuda and as_cuda_toolkit(
        options.cuda, scratch / "cuda"))
    if options.pack:
        if not options.only:
            benchmarks += OVERHEADS
        return conclude(pack.pack(benchmarks, chosen_variants(options, "gpu"),
                                  toolchains, options.pack))
    if options.compile:
        costs = measure_costs(tornado_bin, scratch, options.repetitions)
        print(tables.compile_time_report(costs, options.repetitions))
        if options.json:
            options.json.write_text(
                json.dumps(list(map(asdict, costs)), indent=1) + "\n")
        return 0
    return run_benchmarks(benchmarks,
                          options.device or best_device(tornado_bin),
                          toolchains, options, scratch)


def main() -> int:
    options = parse_options()
    try:
        with tempfile.TemporaryDirectory(prefix="tornado-bench-") as scratch:
            return dispatch(options, Path(scratch))
    except (Failure, OSError) as error:
        progress(f"bench: error: {error}")
        return 1
