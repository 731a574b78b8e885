"""The command that builds each variant."""
import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from .catalog import Variant
from .process import Command, Failure, run

# Tornado gets the same host compiler as its rivals.
HOST_COMPILERS = {"TORNADO_HOST_CC": "gcc", "TORNADO_HOST_CXX": "g++"}
GPU_ARCHITECTURE = "sm_90"


@dataclass(frozen=True)
class Compiler:
    command: Command
    env: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Toolchains:
    tornado_bin: Path | None = None
    cuda: Path | None = None


def nvptx_plugin() -> Path:
    name = "libgomp-plugin-nvptx.so.1"
    return Path(run(["gcc", f"-print-file-name={name}"]).output.strip())


def openacc() -> Compiler:
    if not nvptx_plugin().is_absolute():
        raise Failure("it needs gcc's nvptx offloading (on Debian 12, "
                      "gcc-12-offload-nvptx and libgomp-plugin-nvptx1)")
    # gcc would have ptxas verify its code for a GPU that CUDA has dropped.
    path = [folder for folder in os.get_exec_path()
            if not Path(folder, "ptxas").exists()
            or Path(folder, "gcc").exists()]
    return Compiler(
        ["gcc", "-O3", "-fopenacc", "-foffload=nvptx-none",
         "-foffload-options=nvptx-none=-misa=sm_80", "-foffload-options=-lm",
         "-fcf-protection=none", "-fno-stack-protector", "-no-pie"],
        {"PATH": os.pathsep.join(path)})


def as_cuda_toolkit(tools: Path, folder: Path) -> Path:
    """Clang takes a folder for CUDA only if it has `include` too."""
    if (tools / "include").is_dir():
        return tools.resolve()
    (folder / "include").mkdir(parents=True)
    for name in ("bin", "lib", "nvvm"):
        (folder / name).symlink_to(tools.resolve() / name)
    return folder


def openmp_target(cuda: Path | None) -> Compiler:
    if not cuda or not (cuda / "bin" / "ptxas").exists():
        raise Failure("it needs --cuda DIR, with CUDA 12's ptxas, nvlink and "
                      "fatbinary in DIR/bin (conda's cuda-nvcc-tools)")
    libraries = Path(run(["llvm-config-19", "--libdir"]).output.strip())
    bitcode = libraries / f"libomptarget-nvptx-{GPU_ARCHITECTURE}.bc"
    if not bitcode.exists() or not shutil.which("clang-linker-wrapper-19"):
        raise Failure("it needs Clang 19's offloading (on Debian 12, "
                      "libomp-19-dev and clang-tools-19)")
    return Compiler(
        ["clang-19", "-O3", "-fopenmp", "-DOPENMP_TARGET", "-foffload-lto",
         f"--offload-arch={GPU_ARCHITECTURE}", f"--cuda-path={cuda}",
         f"--libomptarget-nvptx-bc-path={bitcode}", f"-Wl,-rpath,{libraries}"],
        {"PATH": os.pathsep.join([str(cuda / "bin"), *os.get_exec_path()])})


def compiler_for(variant: Variant, toolchains: Toolchains) -> Compiler:
    """Fails with what is missing."""
    if variant is Variant.TORNADO:
        if not toolchains.tornado_bin:
            raise Failure("it needs tornado-cc")
        return Compiler([toolchains.tornado_bin / "tornado-cc", "-O3",
                         "--tornado-strict"], HOST_COMPILERS)
    if not shutil.which("gcc"):
        raise Failure("it needs gcc")
    if variant is Variant.OPENACC:
        return openacc()
    if variant is Variant.OPENMP_TARGET:
        return openmp_target(toolchains.cuda)
    if variant is Variant.OPENMP:
        return Compiler(["gcc", "-O3", "-march=native", "-fopenmp"])
    return Compiler(["gcc", "-O3"])
