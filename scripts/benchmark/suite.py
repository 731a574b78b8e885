"""Takes the measurements of a run in turn, and prints each as it comes."""
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from . import tables
from .catalog import DEVICE_ONLY, LAUNCH, PROGRAMS, STEADY, Benchmark, Variant
from .launch_cost import measure_launch
from .measure import compare_checksums, measure
from .overheads import COMPARISONS, measure_overhead
from .placement import measure_memory, measure_placement, memory_ratio
from .process import Failure, failing_plainly, progress
from .references import REFERENCES, TORNADOS_FIGURES
from .results import Run
from .settings import Settings


class Suite:
    def __init__(self, settings: Settings, baseline: Run | None,
                 json_path: Path | None) -> None:
        self.settings = settings
        self.baseline = baseline
        self.json_path = json_path
        self.run = Run(tables.host_name(), settings.is_cpu, settings.jobs)
        if baseline:
            self.run.references = {
                name: value for name, value in baseline.references.items()
                if name not in TORNADOS_FIGURES}

    def fail(self, message: str) -> None:
        self.run.failures.append(message)
        progress(f"FAILED {message}")

    def save(self) -> None:
        """Called after each step, so that a run cut short leaves figures."""
        if self.json_path:
            self.run.save(self.json_path)

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        try:
            with failing_plainly():
                yield
        except Failure as failure:
            self.fail(f"{name}: {failure}")
        self.save()

    def steady_states(self, benchmarks: list[Benchmark]) -> None:
        programs = [each for each in benchmarks if each in STEADY]
        for benchmark, result in measure(programs, self.settings):
            if self.baseline:
                self.run.borrow(result, self.baseline)
            compare_checksums(benchmark, result)
            if result.measurements or result.failures:
                self.run.results.append(result)
                progress(tables.progress_line(result))
            if (not self.settings.is_cpu
                    and Variant.TORNADO in self.settings.variants
                    and result.of(Variant.TORNADO)):
                with self.step(f"memory of {benchmark.name}"):
                    self.run.memory[benchmark.name] = memory_ratio(
                        benchmark, self.settings)
            for variant, reason in result.failures.items():
                self.fail(f"{result.name} ({variant}): {reason}")
            self.save()

    def references(self, benchmarks: list[Benchmark]) -> None:
        for benchmark, measure_reference in REFERENCES.items():
            for variant in benchmark.variants:
                if (benchmark in benchmarks
                        and self.settings.can_run(benchmark, variant)):
                    with self.step(f"{benchmark.name} ({variant.value})"):
                        figures = measure_reference(self.settings, variant)
                        self.run.references.update(figures)
                        for name, value in figures.items():
                            progress(f"{name}: {value:.4g}")

    def launch(self, benchmarks: list[Benchmark]) -> None:
        if LAUNCH in benchmarks and all(self.settings.can_run(LAUNCH, variant)
                                        for variant in DEVICE_ONLY):
            with self.step(LAUNCH.name):
                cost = measure_launch(self.settings)
                self.run.launch = asdict(cost)
                print(tables.launch_report(cost), end="\n\n", flush=True)

    def overheads(self) -> None:
        for comparison in COMPARISONS:
            name = f"{comparison.name} ({comparison.way.label})"
            with self.step(name):
                found = measure_overhead(comparison, self.settings)
                self.run.overheads.append(found)
                progress(f"{name}: {found.ratio:.2f}")

    def placements(self, benchmarks: list[Benchmark]) -> None:
        for benchmark in benchmarks:
            if benchmark in PROGRAMS and self.settings.can_run(
                    benchmark, Variant.TORNADO):
                with self.step(f"placement of {benchmark.name}"):
                    found = list(measure_placement(benchmark, self.settings))
                    self.run.placements += found
                    progress(f"placement of {benchmark.name}: " + ", ".join(
                        map(tables.placement_cell, found)))
                with self.step(f"memory of {benchmark.name}"):
                    self.run.memory[benchmark.name] = measure_memory(
                        benchmark, self.settings)
