"""What a run was asked for, and the command lines that follow from it."""
import os
from dataclasses import dataclass
from pathlib import Path

from .catalog import NESTS, PROGRAMS, Benchmark, Variant
from .programs import library_folder, program_path


@dataclass(frozen=True)
class Settings:
    programs: Path
    device: str
    variants: list[Variant]
    is_quick: bool
    repetitions: int
    rounds: int
    jobs: int

    @property
    def is_cpu(self) -> bool:
        return self.device == "cpu"

    def size_of(self, benchmark: Benchmark) -> int:
        if self.is_quick:
            return benchmark.quick_size
        return benchmark.cpu_size if self.is_cpu else benchmark.gpu_size

    def can_run(self, benchmark: Benchmark, variant: Variant) -> bool:
        # A GPU's kernels are no rival on a CPU, but a quick run checks them.
        if (variant is Variant.OPENCL and self.is_cpu and not self.is_quick
                and benchmark in PROGRAMS + NESTS
                and not benchmark.is_tuned_for_cpu):
            return False
        return (variant in self.variants
                and program_path(self.programs, benchmark, variant).exists())

    def command(self, benchmark: Benchmark, variant: Variant,
                repetitions: int | None = None,
                size: int | None = None) -> list[str]:
        return [str(program_path(self.programs, benchmark, variant)),
                str(size or self.size_of(benchmark)),
                str(repetitions or self.repetitions)]

    def cache_folder(self, benchmark: Benchmark, variant: Variant) -> Path:
        folder = self.programs / "caches" / variant.value / benchmark.name
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def environment(self, benchmark: Benchmark,
                    variant: Variant) -> dict[str, str]:
        """Each program starts with empty caches, the drivers' included."""
        folder = self.cache_folder(benchmark, variant)
        caches = {name: str(folder / name) for name in
                  ("TORNADO_CACHE_DIR", "POCL_CACHE_DIR", "CUDA_CACHE_PATH")}
        libraries = [str(library_folder(self.programs, variant)),
                     os.environ.get("LD_LIBRARY_PATH", "")]
        return {**caches, "BENCHMARK_DEVICE": self.device,
                "TORNADO_DEVICE": self.device, "TORNADO_REQUIRE_DEVICE": "1",
                "TORNADO_PROFILE": "",
                "LD_LIBRARY_PATH": os.pathsep.join(filter(None, libraries))}
