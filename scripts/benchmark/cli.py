"""Times the programs in samples/benchmarks as built by Tornado, by gcc -O3,
by gcc -O3 -march=native -fopenmp, and as hand-written OpenCL. Checks every
result, and prints Markdown tables."""
import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from . import layout, pack, programs, tables
from .catalog import BENCHMARKS, LAUNCH, Benchmark
from .compile_cost import Cost, measure_costs
from .launch_cost import LaunchCost, measure_launch
from .measure import Result, Settings, measure
from .process import Failure, progress

LISTED_GPU = re.compile(r"^\W*\d+\b.*\bgpu\b", re.IGNORECASE | re.MULTILINE)


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", metavar="NAME",
                        help="gpu, cpu or part of a name (default: gpu if "
                             "there is one or this is a pack, else cpu)")
    parser.add_argument("--quick", action="store_true", help="use small sizes")
    parser.add_argument("--only", action="append", metavar="NAME",
                        choices=[benchmark.name for benchmark in BENCHMARKS
                                 if pack.is_available(benchmark)],
                        help="one of %(choices)s; may be repeated")
    parser.add_argument("--repetitions", type=positive, default=5, metavar="N",
                        help="calls or compilations to time (default: 5)")
    parser.add_argument("--json", type=Path, metavar="FILE",
                        help="also write the figures, in seconds, to FILE")
    if not layout.IS_PACKED:
        parser.add_argument("--bin", type=Path, metavar="DIR",
                            help="Tornado's programs (default: build/bin, "
                                 "built if missing)")
        mode = parser.add_mutually_exclusive_group()
        mode.add_argument("--pack", type=Path, metavar="DIR",
                          help="write a folder that runs as DIR/bench on a "
                               "GPU machine with no Clang")
        mode.add_argument("--compile", action="store_true",
                          help="measure compile times and the cost of "
                               "tracking heap blocks instead")
    return parser.parse_args()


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


def write_json(path: Path | None,
               rows: Sequence[Result | LaunchCost | Cost]) -> None:
    if path:
        text = json.dumps([asdict(row) for row in rows], indent=2)
        path.write_text(text + "\n")


def run_benchmarks(benchmarks: list[Benchmark], folder: Path, device: str,
                   options: argparse.Namespace) -> int:
    def settings_for(benchmark: Benchmark) -> Settings:
        size = benchmark.quick_size if options.quick else benchmark.size
        return Settings(folder, device, size, options.repetitions)

    results = [measure(benchmark, settings_for(benchmark))
               for benchmark in benchmarks if benchmark is not LAUNCH]
    failures = [f"{result.name} ({variant}): {reason}" for result in results
                for variant, reason in result.failures.items()]
    launches = []
    if LAUNCH in benchmarks:
        try:
            launches.append(measure_launch(settings_for(LAUNCH),
                                           options.quick))
        except Failure as failure:
            failures.append(f"{LAUNCH.name}: {failure}")

    reports = [tables.run_time_report(results)] if results else []
    print(*reports, *map(tables.launch_report, launches), sep="\n\n",
          flush=True)
    write_json(options.json, [*results, *launches])
    for message in failures:
        progress(f"\nFAILED {message}")
    return int(bool(failures))


def dispatch(options: argparse.Namespace, scratch: Path) -> int:
    benchmarks = [benchmark for benchmark in BENCHMARKS
                  if pack.is_available(benchmark)
                  and (not options.only or benchmark.name in options.only)]
    if layout.IS_PACKED:
        if not benchmarks:
            raise Failure("this pack holds no benchmark")
        pack.unpack(benchmarks, scratch)
        return run_benchmarks(benchmarks, scratch, options.device or "gpu",
                              options)
    tornado_bin = find_tornado(options.bin)
    if options.pack:
        pack.pack(benchmarks, tornado_bin, options.pack)
        return 0
    if options.compile:
        costs = measure_costs(tornado_bin, scratch, options.repetitions)
        print(tables.compile_time_report(costs, options.repetitions))
        write_json(options.json, costs)
        return 0
    programs.build(benchmarks, programs.local_compilers(tornado_bin), scratch)
    return run_benchmarks(benchmarks, scratch,
                          options.device or best_device(tornado_bin), options)


def main() -> int:
    options = parse_options()
    try:
        with tempfile.TemporaryDirectory(prefix="tornado-bench-") as scratch:
            return dispatch(options, Path(scratch))
    except (Failure, OSError) as error:
        progress(f"bench: error: {error}")
        return 1
