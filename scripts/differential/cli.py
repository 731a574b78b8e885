"""Compares Tornado with the plain compiler on random programs.

A seed fixes a program, with its language and its settings. Each program has
defined behaviour and true pragmas, so both builds must print the same. The
profile must show that at least five loops ran on a device for each that fell
back. `--write-cases` writes programs as cases for test/run-cases.
"""
import argparse
import json
import os
import shlex
import shutil
import sys
import tarfile
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict
from pathlib import Path
from typing import TypeVar

from .flavours import Flavour, flavour_of
from .programs import generate
from .runner import (HOSTS, MANIFEST, Builder, Failure, Runner, Verdict,
                     oclgrind_vendors, read_expectations)
from .sources import sources_of

_PACKAGE = Path(__file__).resolve().parent
_ARCHIVE = "programs.tar.xz"
_FALLBACK_SHARE = 0.2

Job = TypeVar("Job")


def _seed_range(text: str) -> range:
    first, _, last = text.partition("-")
    if not (first.isdigit() and (last or first).isdigit()
            and int(first) <= int(last or first)):
        raise argparse.ArgumentTypeError(
            f"'{text}' is neither a seed nor a range such as 0-99")
    return range(int(first), int(last or first) + 1)


def _positive(text: str) -> int:
    if not text.isdigit() or not int(text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a number above 0")
    return int(text)


def _parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("seeds", nargs="*", type=_seed_range, default=[range(100)],
        metavar="SEEDS", help="seeds, or ranges of them (default: 0-99)")
    add("--bin", type=Path, metavar="DIR",
        default=_PACKAGE.parents[1] / "build" / "bin",
        help="Tornado's programs (default: build/bin)")
    add("--host", choices=HOSTS, default="gcc",
        help="the host compiler, and the reference")
    add("--devices", metavar="LIST", type=lambda text: text.split(","),
        help="one or two, as for TORNADO_DEVICE (default: two that PoCL is "
             "asked for, or gpu,cpu for --run-packed)")
    add("--sanitize", action="store_true",
        help="test the generator too, with sanitizers in the plain build")
    add("-v", "--verbose", action="store_true",
        help="show progress, and each loop that fell back to the host")
    add("--per-file", type=_positive, default=20, metavar="N",
        help="programs in one file and one process (default: 20)")
    add("-j", "--jobs", type=_positive, metavar="N",
        default=len(os.sched_getaffinity(0)),
        help="files at once (default: one for each core)")
    add("--timeout", type=_positive, default=3600, metavar="SECONDS",
        help="for each build and each run (default: 3600)")
    add("--stop-after", type=_positive, metavar="SECONDS",
        help="start no file after this time, and judge those that ran")
    add("--log", type=Path, metavar="FILE",
        help="append a line of JSON for each program, as soon as it is judged")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--oclgrind", action="store_true",
        help="run in Oclgrind, and fail on its diagnostics")
    add("--write-cases", type=Path, metavar="DIR",
        help="only write each program, into a folder named by its seed")
    add("--pack", type=Path, metavar="DIR",
        help="only build, for a machine with no Clang")
    add("--run-packed", type=Path, metavar="DIR",
        help="run what --pack wrote; DIR holds this script too")
    options = parser.parse_args()
    options.seeds = sorted({seed for seeds in options.seeds for seed in seeds})
    options.bin = options.bin.resolve()
    if not (options.write_cases or options.run_packed
            or (options.bin / "tornado").exists()):
        parser.error(f"there is no tornado in {options.bin}")
    return options


def _runner_for(options: argparse.Namespace, scratch: Path) -> Runner:
    if options.oclgrind:
        return Runner(["0", "1"], {
            "OCL_ICD_VENDORS": str(oclgrind_vendors(scratch / "vendors")),
            "OCLGRIND_NUM_THREADS": "1",
            # Oclgrind cannot run all that its optimiser makes.
            "OCLGRIND_BUILD_OPTIONS":
                "-cl-opt-disable -Dalways_inline=noinline"}, options.timeout)
    if options.run_packed or options.devices:
        return Runner(options.devices or ["gpu", "cpu"], {}, options.timeout)
    return Runner(["pthread", "basic"], {"POCL_DEVICES": "pthread basic"},
                  options.timeout)


def _files(seeds: Iterable[int], per_file: int) -> list[list[int]]:
    groups: dict[Flavour, list[int]] = defaultdict(list)
    for seed in seeds:
        groups[flavour_of(seed)].append(seed)
    return sorted(group[start:start + per_file] for group in groups.values()
                  for start in range(0, len(group), per_file))


def _report(verdict: Verdict, options: argparse.Namespace) -> None:
    if verdict.problem:
        lines = f"FAIL {verdict.seed}: {verdict.problem}"
        print("\n    ".join(lines.splitlines()[:12]), flush=True)
    if options.verbose:
        for loop, reason in verdict.fallbacks.items():
            print(f"HOST {loop}: {reason}")
    if options.log:
        with options.log.open("a") as log:
            print(json.dumps(asdict(verdict), default=sorted), file=log)


def _collect(work: Callable[[Job], list[Verdict]], jobs: Sequence[Job],
             options: argparse.Namespace) -> list[Verdict]:
    start = time.monotonic()

    def work_in_time(job: Job) -> list[Verdict]:
        late = (options.stop_after
                and time.monotonic() - start > options.stop_after)
        return [] if late else work(job)

    verdicts: list[Verdict] = []
    pool = ThreadPoolExecutor(options.jobs)
    try:
        for future in as_completed([pool.submit(work_in_time, job)
                                    for job in jobs]):
            done = future.result()
            verdicts += done
            for verdict in done:
                _report(verdict, options)
            if options.verbose and done:
                print(f"{len(verdicts)} done", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    return verdicts


def _summarise(verdicts: list[Verdict]) -> bool:
    for device in sorted({name for each in verdicts for name in each.devices}):
        print(f"device: {device}")
    failed = sorted(verdict.seed for verdict in verdicts if verdict.problem)
    agreeing = sum(verdict.agrees for verdict in verdicts)
    offloaded = sum(verdict.device_loops > 0 for verdict in verdicts)
    loops = sum(verdict.device_loops for verdict in verdicts)
    fallbacks = sum(len(verdict.fallbacks) for verdict in verdicts)
    print(f"{agreeing} of {len(verdicts)} programs printed what their plain "
          f"builds do, and {offloaded} used a device")
    print(f"{loops} loops ran on a device, and {fallbacks} fell back")
    print(f"{len(verdicts) - len(failed)} passed, {len(failed)} failed")
    if failed:
        print("failed seeds:", *failed)
    if fallbacks > _FALLBACK_SHARE * loops or not loops:
        print("FAIL: too few loops ran on a device; --verbose says why")
        return False
    return not failed


def _build(seeds: list[int], builder: Builder, scratch: Path,
           then: Callable[[Path], Iterable[Verdict]]) -> list[Verdict]:
    """A file that does not build is halved, to find the programs at fault."""
    folder = scratch / str(seeds[0])
    folder.mkdir()
    try:
        builder.build(seeds, folder)
    except Failure as failure:
        shutil.rmtree(folder)
        if len(seeds) == 1:
            return [Verdict(seeds[0], str(failure))]
        middle = len(seeds) // 2
        return [verdict for half in (seeds[:middle], seeds[middle:])
                for verdict in _build(half, builder, scratch, then)]
    return list(then(folder))


def _write_case(seed: int, runner: Runner, host: str, folder: Path) -> None:
    program, flavour = generate(seed), flavour_of(seed)
    header = {
        "expect": "any", "flags": shlex.join(flavour.flags(host)),
        "tornado-flags": shlex.join(flavour.tornado_flags),
        "env": " ".join(f"{name}={shlex.quote(value)}" for name, value
                        in runner.settings(seed, program.loops).items())}
    comments = "".join(f"// {key}: {value}\n"
                       for key, value in header.items() if value)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in sources_of([program]).items():
        is_main = Path(name).stem == "main"
        (folder / name).write_text(comments + text if is_main else text)


def _write_pack(staging: Path, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    # In one archive, the programs' copies of the runtime take the room of one.
    with tarfile.open(target / _ARCHIVE, "w:xz") as archive:
        for folder in sorted(staging.iterdir()):
            archive.add(folder, folder.name)
    shutil.copy(_PACKAGE.parent / "difftest", target)
    shutil.copytree(_PACKAGE, target / _PACKAGE.name, dirs_exist_ok=True,
                    ignore=shutil.ignore_patterns("__pycache__"))


def _unpack(source: Path, staging: Path) -> list[Path]:
    with tarfile.open(source / _ARCHIVE) as archive:
        # Older Pythons have no filter, and newer ones warn without it.
        setattr(archive, "extraction_filter",
                getattr(tarfile, "data_filter", None))
        archive.extractall(staging)
    return sorted((path.parent for path in staging.glob(f"*/{MANIFEST}")),
                  key=lambda folder: int(folder.name))


def _dispatch(options: argparse.Namespace, scratch: Path) -> bool:
    runner = _runner_for(options, scratch)
    if options.write_cases:
        for seed in options.seeds:
            _write_case(seed, runner, options.host,
                        options.write_cases / str(seed))
        return True

    def run(folder: Path) -> list[Verdict]:
        verdicts = list(runner.run(folder))
        shutil.rmtree(folder)
        return verdicts

    def keep(folder: Path) -> list[Verdict]:
        return [Verdict(each.seed) for each in read_expectations(folder)]

    if options.run_packed:
        return _summarise(
            _collect(run, _unpack(options.run_packed, scratch), options))
    builder = Builder(options.bin, options.host, bool(options.pack),
                      options.sanitize, options.timeout)
    then = keep if options.pack else run
    verdicts = _collect(lambda seeds: _build(seeds, builder, scratch, then),
                        _files(options.seeds, options.per_file), options)
    if not options.pack:
        return _summarise(verdicts)
    _write_pack(scratch, options.pack)
    packed = sum(not verdict.problem for verdict in verdicts)
    print(f"{packed} of {len(verdicts)} packed")
    return packed == len(verdicts)


def main() -> int:
    options = _parse_options()
    try:
        with tempfile.TemporaryDirectory(prefix="tornado-difftest-") as folder:
            return 0 if _dispatch(options, Path(folder)) else 1
    except (tarfile.TarError, OSError) as error:
        print(f"difftest: error: {error}", file=sys.stderr)
        return 2
