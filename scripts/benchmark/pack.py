"""Carries the benchmark to a machine that cannot build Tornado."""
import shutil
from pathlib import Path

from . import layout, programs
from .catalog import Benchmark, Variant
from .process import Failure, progress


def pack(benchmarks: list[Benchmark], tornado_bin: Path, folder: Path) -> None:
    built = folder / layout.PACKED_PROGRAMS.name
    if folder.exists() and any(folder.iterdir()) and not built.is_dir():
        raise Failure(f"{folder} is neither empty nor an earlier pack")
    built.mkdir(parents=True, exist_ok=True)
    # Programs of an earlier pack must not pass for current ones.
    for variant in Variant:
        for stale in built.glob(f"*-{variant.value}"):
            stale.unlink()
    programs.build(benchmarks, programs.portable_compilers(tornado_bin), built)
    shutil.copy(layout.SCRIPTS / "bench", folder)
    shutil.copytree(layout.PACKAGE, folder / layout.PACKAGE.name,
                    ignore=shutil.ignore_patterns("__pycache__"),
                    dirs_exist_ok=True)
    shutil.copytree(layout.SOURCES, folder / layout.PACKED_SOURCES.name,
                    dirs_exist_ok=True)
    progress(f"packed: run {folder / 'bench'} on the other machine")


def is_available(benchmark: Benchmark) -> bool:
    """A packed folder may hold only some of the benchmarks."""
    return not layout.IS_PACKED or programs.program_path(
        layout.PACKED_PROGRAMS, benchmark, Variant.TORNADO).exists()


def unpack(benchmarks: list[Benchmark], folder: Path) -> None:
    """Puts the programs in `folder`, with OpenMP tuned for this machine."""
    for packed in layout.PACKED_PROGRAMS.iterdir():
        shutil.copyfile(packed, folder / packed.name)
        (folder / packed.name).chmod(0o755)
    if shutil.which("gcc"):
        programs.build(benchmarks, {Variant.OPENMP: programs.NATIVE_OPENMP},
                       folder)
    else:
        print("There is no gcc here, so OpenMP is without -march=native.\n")
