"""Compares Tornado with the plain compiler on random programs.

A seed fixes a program, with its language and its settings. Each program has
defined behaviour and true pragmas, so both builds must print the same. The
profile must show that at least five loops ran on a device for each that fell
back. `--show` writes a program as a case for test/run-cases.
"""
import argparse
import os
import shlex
import shutil
import sys
import tarfile
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from .programs import Flavour, file_of, flavour_of, generate
from .runner import (HOSTS, MANIFEST, Builder, Failure, Runner, Verdict,
                     oclgrind_vendors, read_expectations)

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
    add = parser.add_mutually_exclusive_group().add_argument
    add("--oclgrind", action="store_true",
        help="run in Oclgrind, and fail on its diagnostics")
    add("--show", action="store_true", help="only print the programs")
    add("--pack", type=Path, metavar="DIR",
        help="only build, for a machine with no Clang")
    add("--run-packed", type=Path, metavar="DIR",
        help="run what --pack wrote; DIR holds this script too")
    options = parser.parse_args()
    options.seeds = sorted({seed for seeds in options.seeds for seed in seeds})
    options.bin = options.bin.resolve()
    if not (options.show or options.run_packed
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
                "-cl-opt-disable -Dalways_inline=noinline"})
    if options.run_packed or options.devices:
        return Runner(options.devices or ["gpu", "cpu"], {})
    return Runner(["pthread", "basic"], {"POCL_DEVICES": "pthread basic"})


def _files(seeds: Iterable[int], per_file: int) -> list[list[int]]:
    groups: dict[Flavour, list[int]] = defaultdict(list)
    for seed in seeds:
        groups[flavour_of(seed)].append(seed)
    return sorted(group[start:start + per_file] for group in groups.values()
                  for start in range(0, len(group), per_file))


def _collect(work: Callable[[Job], list[Verdict]], jobs: Sequence[Job],
             options: argparse.Namespace) -> list[Verdict]:
    verdicts: list[Verdict] = []
    with ThreadPoolExecutor(options.jobs) as pool:
        for done in pool.map(work, jobs):
            verdicts += done
            for verdict in done:
                if verdict.problem:
                    lines = f"FAIL {verdict.seed}: {verdict.problem}"
                    print("\n    ".join(lines.splitlines()[:12]), flush=True)
                for loop, reason in verdict.fallbacks.items():
                    if options.verbose:
                        print(f"HOST {loop}: {reason}")
            if options.verbose:
                print(f"{len(verdicts)} done", flush=True)
    return verdicts


def _summarise(verdicts: list[Verdict]) -> bool:
    for device in sorted({name for each in verdicts for name in each.devices}):
        print(f"device: {device}")
    right = [verdict for verdict in verdicts if not verdict.problem]
    offloaded = sum(verdict.device_loops > 0 for verdict in right)
    loops = sum(verdict.device_loops for verdict in verdicts)
    fallbacks = sum(len(verdict.fallbacks) for verdict in verdicts)
    print(f"{loops} loops ran on a device, and {fallbacks} fell back")
    print(f"{offloaded} passed, {len(verdicts) - len(right)} failed, and "
          f"{len(right) - offloaded} were right without a device")
    if fallbacks > _FALLBACK_SHARE * loops or not loops:
        print("FAIL: too few loops ran on a device; --verbose says why")
        return False
    return len(right) == len(verdicts)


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


def _show(seeds: list[int], runner: Runner) -> None:
    for seed in seeds:
        program = generate(seed)
        settings = runner.settings(seed, program.loops)
        print("// expect: mixed\n// env: " + " ".join(
            f"{name}={shlex.quote(value)}"
            for name, value in settings.items()))
        print(file_of([program]), end="")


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
    if options.show:
        _show(options.seeds, runner)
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
                      options.sanitize)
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
