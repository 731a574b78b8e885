"""The figures of a run, as they are saved in JSON. Times are in seconds."""
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from .catalog import CPU_PEERS, GPU_PEERS, Variant
from .process import Failure


@dataclass
class Measurement:
    call: float
    checksum: float
    # The whole process, less all calls but the first.
    process: float
    # The same with empty kernel caches, for Tornado.
    cold_process: float | None = None
    device: str | None = None


@dataclass
class Result:
    name: str
    size: int
    measurements: dict[str, Measurement] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)

    def of(self, variant: Variant) -> Measurement | None:
        return self.measurements.get(variant.value)

    def best_call(self, *variants: Variant) -> float | None:
        return min((measured.call for variant in variants
                    if (measured := self.of(variant))), default=None)

    def speed_up(self, *rivals: Variant,
                 of: Variant = Variant.TORNADO) -> float | None:
        """Over the fastest of the rivals."""
        ours, theirs = self.best_call(of), self.best_call(*rivals)
        return theirs / ours if ours and theirs else None


@dataclass
class Placement:
    """Whole processes: the plain build, and Tornado's default settings."""

    name: str
    size: int
    plain: float
    tornado: float
    has_many_calls: bool = False
    was_retried: bool = False

    @property
    def is_no_slower(self) -> bool:
        return self.tornado <= max(1.1 * self.plain, self.plain + 0.005)


@dataclass
class Overhead:
    """Whole processes, or with the device named, one run of a loop."""

    name: str
    placed: str
    against: str
    tornado: float
    rival: float
    limit: float | None
    device: str | None
    # The totals of a run with a profile.
    plans: int
    launches: int
    copied_bytes: int

    @property
    def ratio(self) -> float:
        return self.tornado / self.rival


@dataclass
class Run:
    host: str
    is_cpu: bool
    jobs: int
    results: list[Result] = field(default_factory=list)
    # What references.py measures, by name.
    references: dict[str, float] = field(default_factory=dict)
    placements: list[Placement] = field(default_factory=list)
    # For each program, the device's memory over the data on it.
    memory: dict[str, float] = field(default_factory=dict)
    overheads: list[Overhead] = field(default_factory=list)
    launch: dict[str, object] | None = None
    failures: list[str] = field(default_factory=list)
    # The variants that come from an earlier run.
    borrowed: list[str] = field(default_factory=list)

    @property
    def peers(self) -> tuple[Variant, ...]:
        return CPU_PEERS if self.is_cpu else GPU_PEERS

    def borrow(self, result: Result, earlier: "Run") -> None:
        """Fills in the rivals that were not run."""
        for old in earlier.results:
            if (old.name, old.size) != (result.name, result.size):
                continue
            for name, measured in old.measurements.items():
                if name not in (Variant.TORNADO.value, *result.measurements,
                                *result.failures):
                    result.measurements[name] = measured
                    self.borrowed = sorted({*self.borrowed, name})

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=1) + "\n")


def load(path: Path) -> Run:
    try:
        saved = json.loads(path.read_text())
        for result in saved["results"]:
            result["measurements"] = {
                variant: Measurement(**measured)
                for variant, measured in result["measurements"].items()}
        saved["results"] = [Result(**each) for each in saved["results"]]
        saved["placements"] = [Placement(**each)
                               for each in saved["placements"]]
        saved["overheads"] = [Overhead(**each)
                              for each in saved.get("overheads", [])]
        return Run(**saved)
    except (KeyError, TypeError, ValueError) as error:
        raise Failure(f"{path} is not a saved run: {error!r}") from error
