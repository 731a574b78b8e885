"""Carries the benchmark to a machine that cannot build Tornado or its peers.

Packing into an earlier pack replaces the variants that were asked for."""
import ctypes
import lzma
import re
import shutil
import tarfile
from contextlib import suppress
from pathlib import Path

from . import layout, programs
from .catalog import BENCHMARKS, GPU_PEERS, OVERHEADS, Benchmark, Variant
from .compilers import Toolchains, nvptx_plugin
from .process import Failure, progress, run

# These are for the processor that runs them, so they are built there.
BUILT_ON_ARRIVAL = (Variant.OPENMP, Variant.PLAIN)
NEEDED_LIBRARY = re.compile(r"(\S+) => (/\S+)")
SYSTEM_LIBRARY = re.compile(r"lib(c|m|dl|rt|pthread|stdc\+\+|gcc_s|OpenCL)\.")


def libraries_of(program: Path, variant: Variant) -> dict[str, Path]:
    listing = run(["ldd", program]).output
    if "not found" in listing:
        raise Failure(f"{program} lacks a library:\n{listing}")
    found = {name: Path(path) for name, path in NEEDED_LIBRARY.findall(listing)
             if not SYSTEM_LIBRARY.match(name)}
    if variant is Variant.OPENACC:
        found[nvptx_plugin().name] = nvptx_plugin()
    return found


def archive_path(folder: Path, variant: Variant) -> Path:
    return folder / f"{variant.value}.tar.xz"


def pack_libraries(built: list[Path], variant: Variant, archive: Path) -> None:
    libraries = {name: path for program in built
                 for name, path in libraries_of(program, variant).items()}
    # Clang's take a minute to compress, and seldom change.
    if variant in GPU_PEERS and archive.exists() and all(
            path.stat().st_ctime < archive.stat().st_mtime
            for path in libraries.values()):
        return
    progress(f"compressing the libraries of {variant.value}")
    partial = archive.with_suffix(".partial")
    with (lzma.open(partial, "w", preset=3) as file,
          tarfile.open(fileobj=file, mode="w", dereference=True) as tar):
        for name, path in libraries.items():
            tar.add(path, name)
    partial.replace(archive)


def pack(benchmarks: list[Benchmark], variants: list[Variant],
         toolchains: Toolchains, folder: Path) -> list[str]:
    """Returns the failures."""
    built = folder / layout.PACKED_PROGRAMS.name
    archives = folder / layout.PACKED_LIBRARIES.name
    if folder.exists() and any(folder.iterdir()) and not built.is_dir():
        raise Failure(f"{folder} is neither empty nor an earlier pack")
    built.mkdir(parents=True, exist_ok=True)
    archives.mkdir(exist_ok=True)
    variants = [each for each in variants if each not in BUILT_ON_ARRIVAL]
    # Programs of an earlier pack must not pass for current ones.
    for variant in variants:
        shutil.rmtree(built / variant.value, ignore_errors=True)
    failures = programs.build(benchmarks, variants, toolchains, built)
    for variant in variants:
        paths = (programs.program_path(built, benchmark, variant)
                 for benchmark in BENCHMARKS + OVERHEADS)
        if present := list(filter(Path.exists, paths)):
            pack_libraries(present, variant, archive_path(archives, variant))
    shutil.copy(layout.SCRIPTS / "bench", folder)
    shutil.copytree(layout.PACKAGE, folder / layout.PACKAGE.name,
                    ignore=shutil.ignore_patterns("__pycache__"),
                    dirs_exist_ok=True)
    shutil.copytree(layout.SOURCES, folder / layout.PACKED_SOURCES.name,
                    dirs_exist_ok=True)
    size = sum(path.stat().st_size for path in folder.rglob("*"))
    progress(f"packed {size / 2**20:.1f} MiB: run {folder / 'bench'} on the "
             "other machine")
    return failures


def link_cuda_driver(libraries: Path) -> None:
    """Clang's runtime opens libcuda.so, a name that a driver may lack."""
    with suppress(OSError):
        ctypes.CDLL("libcuda.so.1")
        if driver := re.search(r"/\S*/libcuda\.so\S*",
                               Path("/proc/self/maps").read_text()):
            (libraries / "libcuda.so").symlink_to(driver[0])


def unpack(benchmarks: list[Benchmark], variants: list[Variant],
           folder: Path) -> list[str]:
    """Puts the programs and libraries in `folder`. Returns the failures."""
    for variant in variants:
        packed = layout.PACKED_PROGRAMS / variant.value
        if packed.is_dir():
            shutil.copytree(packed, folder / variant.value)
            for program in (folder / variant.value).iterdir():
                program.chmod(0o755)
            libraries = programs.library_folder(folder, variant)
            libraries.mkdir()
            archive = archive_path(layout.PACKED_LIBRARIES, variant)
            with tarfile.open(archive) as tar:
                for member in tar:
                    if contents := tar.extractfile(member):
                        (libraries / Path(member.name).name).write_bytes(
                            contents.read())
            if variant is Variant.OPENMP_TARGET:
                link_cuda_driver(libraries)
        elif variant not in BUILT_ON_ARRIVAL:
            progress(f"skipping {variant.value}: it is not in this pack")
    return programs.build(
        benchmarks, [each for each in variants if each in BUILT_ON_ARRIVAL],
        Toolchains(), folder)
