"""Builds files of programs, runs them, and judges what they print."""
import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import Any

from .flavours import flavour_of
from .programs import Loop, generate
from .sources import sources_of

HOSTS = {"gcc": ("gcc", "g++"), "clang": ("clang-19", "clang++-19")}
PROGRAM, MANIFEST = "program", "expected.json"
_PLAIN = "plain-build"
# A true pragma may be one that Tornado cannot follow. Any other reason to stay
# on the host, such as a kernel that does not build, is a fault.
_FAIR_REASONS = ("dependence", "overlap", "failing-path", "trip-count",
                 "unknown-extent", "unsupported-code", "untraced-pointer",
                 "order")
_REFUSAL = re.compile(r"'(\w+)' stays on the host: (.*\[tornado-[a-z-]+\])")


class Failure(Exception):
    """A build or a run that did not end well."""


@dataclass
class Expectation:
    seed: int
    loops: list[Loop]
    output: str
    # What the build said of the loops that got no kernel.
    refusals: dict[str, str]


@dataclass
class Verdict:
    seed: int
    problem: str = ""
    # Whether the output was right, even if there is a problem.
    agrees: bool = False
    device_runs: int = 0
    device_loops: int = 0
    # The loops that went to the host instead, each with its reason.
    fallbacks: dict[str, str] = field(default_factory=dict)
    devices: set[str] = field(default_factory=set)


def execute(command: Sequence[str | Path], folder: Path, env: dict[str, str],
            timeout: int) -> subprocess.CompletedProcess[str]:
    name = Path(command[0]).name
    try:
        done = subprocess.run(
            command, cwd=folder, env={**os.environ, **env}, text=True,
            errors="replace", stdin=subprocess.DEVNULL, capture_output=True,
            timeout=timeout, check=False)
    except subprocess.TimeoutExpired as error:
        raise Failure(f"{name} took over {timeout} s") from error
    if done.returncode:
        raise Failure(f"{name} ended with status {done.returncode}\n"
                      + done.stderr)
    return done


def _outputs(text: str) -> dict[int, str]:
    parts = re.split(r"^seed (\d+)\n", text, flags=re.MULTILINE)
    return dict(zip(map(int, parts[1::2]), parts[2::2]))


def read_expectations(folder: Path) -> list[Expectation]:
    return [Expectation(entry["seed"],
                        [Loop(**loop) for loop in entry["loops"]],
                        entry["output"], entry["refusals"])
            for entry in json.loads((folder / MANIFEST).read_text())]


@dataclass
class Builder:
    bin: Path
    host: str
    static: bool
    sanitize: bool
    timeout: int

    def build(self, seeds: Sequence[int], folder: Path) -> None:
        """Leaves Tornado's program in `folder`, with what it has to print."""
        programs = [generate(seed) for seed in seeds]
        flavour = flavour_of(seeds[0])
        files = sources_of(programs)
        for name, text in files.items():
            (folder / name).write_text(text)
        compiler = HOSTS[self.host][flavour.cpp]
        arguments = [*flavour.flags(self.host),
                     *(name for name in files if not name.endswith(".h")),
                     "-lm"]

        def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
            return execute(command, folder, flavour.environment, self.timeout)

        checks = ["-fsanitize=address,undefined,float-cast-overflow",
                  "-fno-sanitize-recover=all"] if self.sanitize else []
        # The level changes no defined result, and this one builds fastest.
        run(compiler, "-w", *checks, *arguments, "-O0", "-o", _PLAIN)
        outputs = _outputs(run(folder / _PLAIN).stdout)

        options = ["--tornado-static", "-s"] if self.static else []
        diagnostics = run(self.bin / "tornado", compiler, "-w", *options,
                          *flavour.tornado_flags, *arguments,
                          "-o", PROGRAM).stderr
        refusals = dict(_REFUSAL.findall(diagnostics))
        (folder / MANIFEST).write_text(json.dumps([
            asdict(Expectation(each.seed, each.loops, outputs[each.seed], {
                loop.name: refusals[loop.name]
                for loop in each.loops if loop.name in refusals}))
            for each in programs]))
        for name in *files, _PLAIN:
            (folder / name).unlink()


def oclgrind_vendors(folder: Path) -> Path:
    """Makes a folder for the ICD loader that offers Oclgrind twice."""
    launcher = shutil.which("oclgrind")
    if not launcher:
        raise FileNotFoundError("Oclgrind is not installed")
    libraries = Path(launcher).resolve().parents[1] / "lib"
    if (libraries / "oclgrind").is_dir():
        libraries /= "oclgrind"
    folder.mkdir()
    for name in "first", "second":
        # The loader would know a link for the same library.
        driver = folder / f"{name}.so"
        shutil.copy(libraries / "liboclgrind-rt-icd.so", driver)
        (folder / f"{name}.icd").write_text(f"{driver}\n")
    return folder


@dataclass
class Runner:
    # As for TORNADO_DEVICE. Each loop has one of them.
    devices: list[str]
    env: dict[str, str]
    timeout: int

    def settings(self, seed: int, loops: list[Loop]) -> dict[str, str]:
        flavour = flavour_of(seed)
        properties = [f"mode={flavour.mode}"]
        for loop in loops:
            device = ("host" if loop.device is None
                      else self.devices[loop.device % len(self.devices)])
            properties += [
                f"{loop.name}.{key}={value}"
                for key, value in {"device": device, **loop.properties}.items()
            ]
        return {**self.env, **flavour.environment,
                "TORNADO_DEVICE": self.devices[0],
                "TORNADO_ZERO_COPY": str(int(flavour.zero_copy)),
                "TORNADO_SET": ",".join(properties)}

    def run(self, folder: Path) -> Iterator[Verdict]:
        expectations = read_expectations(folder)
        try:
            yield from self._run(folder, expectations, [])
            return
        except Failure as failure:
            together = failure

        # The process has failed, so each program gets its own.
        verdicts = []
        for each in expectations:
            try:
                verdicts += self._run(folder, [each], [str(each.seed)])
            except Failure as failure:
                verdicts.append(Verdict(each.seed, str(failure)))
        if not any(verdict.problem for verdict in verdicts):
            verdicts[0].problem = f"only with the rest of its file, {together}"
        yield from verdicts

    def _run(self, folder: Path, expectations: list[Expectation],
             arguments: list[str]) -> list[Verdict]:
        profile, log = folder / "profile.json", folder / "oclgrind.log"
        profile.unlink(missing_ok=True)
        log.write_text("")
        loops = [loop for each in expectations for loop in each.loops]
        env = {**self.settings(expectations[0].seed, loops),
               "TORNADO_PROFILE": str(profile),
               "TORNADO_CACHE_DIR": str(folder / "cache"),
               "POCL_CACHE_DIR": str(folder / "pocl"),
               "OCLGRIND_LOG": str(log)}
        outputs = _outputs(execute([folder / PROGRAM, *arguments], folder, env,
                                   self.timeout).stdout)
        if diagnostics := log.read_text(errors="replace").strip():
            raise Failure(f"Oclgrind reports\n{diagnostics}")
        if not profile.exists():
            raise Failure("the run wrote no profile")
        rows = {row["name"]: row
                for row in json.loads(profile.read_text())["loops"]}
        return [_judge(each, outputs.get(each.seed, ""), rows)
                for each in expectations]


def _judge(expected: Expectation, output: str,
           rows: dict[str, dict[str, Any]]) -> Verdict:
    verdict = Verdict(expected.seed)
    for loop in expected.loops:
        if loop.device is None:
            continue
        # A loop that has no glue has no row.
        why = expected.refusals.get(loop.name)
        if row := rows.get(loop.name):
            verdict.device_runs += row["device_runs"]
            verdict.device_loops += bool(row["device_runs"])
            verdict.devices.update(row["devices"])
            why = row["reason"] if row["host_runs"] else None
        if why is not None:
            verdict.fallbacks[loop.name] = why
            reason = why.rpartition("[tornado-")[2].rstrip("]")
            if reason not in (*_FAIR_REASONS, *loop.excuses):
                verdict.problem = f"{loop.name} fell back: {why}"
    first = expected.loops[0]
    # The profile does not count a run that lacks a proof.
    if not (first.name in rows or first.name in expected.refusals
            or "unproved" in first.excuses):
        verdict.problem = "the profile lacks its first loop"
    for want, have in zip_longest(expected.output.splitlines(),
                                  output.splitlines()):
        if want != have:
            verdict.problem = f"WRONG: printed {have!r} instead of {want!r}"
            return verdict
    verdict.agrees = True
    return verdict
