"""Measures what the wrapper adds to a build, and to a program's malloc."""
import re
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from . import layout
from .compilers import HOST_COMPILERS
from .process import Command, Finished, progress, report_of, run

IMAGE_FILTER = layout.SAMPLES / "image-filter"
MARK = re.compile(r"^ *#pragma tornado .*\n", re.MULTILINE)
LOOP_BODIES = [
    "y[i] = {k} * x[i] + y[i];",
    "sum += x[i] * y[i] + {k};",
    "y[i] = (x[i - 1] + x[i + 1]) / {k};",
    "y[i] = x[i] > {k} ? sqrt(x[i]) : 0;",
]


@dataclass(frozen=True)
class Cost:
    """Medians. The peak is of Tornado's compilation, where one is timed."""

    name: str
    host_seconds: float
    tornado_seconds: float
    peak_bytes: int | None = None


def generated_loops(count: int) -> str:
    return "#include <math.h>\n" + "".join(f"""
double loop{k}(int n, const double *x, double *y) {{
  double sum = 0;
#pragma tornado parallel
  for (int i = 1; i < n - 1; i++)
    {LOOP_BODIES[k % len(LOOP_BODIES)].format(k=k + 1)}
  return sum;
}}
""" for k in range(count))


def sources_to_compile() -> dict[str, tuple[str, str]]:
    """Maps a row's name to a file's suffix and text."""
    # Joined, the image filter's files are as long as a typical C file.
    c_text = "".join(path.read_text()
                     for path in sorted(IMAGE_FILTER.glob("*.c")))
    cpp_text = (layout.SAMPLES / "particles" / "particles.cpp").read_text()
    return {
        "C, no marked loop": (".c", MARK.sub("", c_text)),
        "C++, no marked loop": (".cpp", MARK.sub("", cpp_text)),
        "C, marked loops": (".c", c_text),
        "C++, marked loops": (".cpp", cpp_text),
        "20 generated loops": (".c", generated_loops(20)),
        "200 generated loops": (".c", generated_loops(200)),
    }


def interleave(host: Command, tornado: Command, env: dict[str, str],
               repetitions: int) -> tuple[list[Finished], list[Finished]]:
    """Alternates, so that a busy spell of the machine slows both alike."""
    pairs = [(run(host, env), run(tornado, env)) for _ in range(repetitions)]
    return [pair[0] for pair in pairs], [pair[1] for pair in pairs]


def compilation_cost(name: str, source: Path, tornado_bin: Path,
                     repetitions: int) -> Cost:
    progress(f"compiling: {name}")
    host, wrapper = (("gcc", "tornado-cc") if source.suffix == ".c"
                     else ("g++", "tornado-c++"))
    arguments: Command = ["-O2", "-I", IMAGE_FILTER, "-c", source,
                          "-o", source.with_suffix(".o")]
    # Strict, since a loop that gets no kernel would flatter the figure.
    plain, wrapped = interleave(
        [host, *arguments],
        [tornado_bin / wrapper, "--tornado-strict", *arguments],
        {**HOST_COMPILERS, "CCACHE_DISABLE": "1"}, repetitions)
    return Cost(name, median(done.seconds for done in plain),
                median(done.seconds for done in wrapped),
                max(done.peak_bytes for done in wrapped))


def heap_tracking_cost(tornado_bin: Path, scratch: Path,
                       repetitions: int) -> Cost:
    progress("running the allocation-heavy program")
    inputs: Command = ["-O2", layout.SOURCES / "allocations.c",
                       layout.SOURCES / "harness.c", "-lm"]
    run(["gcc", *inputs, "-o", scratch / "plain"])
    run([tornado_bin / "tornado-cc", *inputs, "-o", scratch / "tornado"],
        HOST_COMPILERS)
    # The difference is less than a machine's noise, so it takes many runs.
    plain, tracked = (
        min(float(report_of(done.output)["call_seconds"]) for done in runs)
        for runs in interleave([scratch / "plain"], [scratch / "tornado"],
                               {"TORNADO_CACHE_DIR": str(scratch / "cache")},
                               10 * repetitions))
    return Cost("An allocation-heavy program, at best", plain, tracked)


def measure_costs(tornado_bin: Path, scratch: Path,
                  repetitions: int) -> list[Cost]:
    costs = []
    for name, (suffix, text) in sources_to_compile().items():
        source = scratch / f"source{suffix}"
        source.write_text(text)
        costs.append(compilation_cost(name, source, tornado_bin, repetitions))
    return [*costs, heap_tracking_cost(tornado_bin, scratch, repetitions)]
