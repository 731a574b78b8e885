"""Runs programs side by side, and times them one at a time.

They all set up and warm up together, and pause. Each then has the machine to
itself for its timed part. At last they check their results together.
samples/benchmarks/steady.h is the other half of this."""
import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from .process import Failure, report_of

STAGE_LIMIT_SECONDS = 40


class PacedProgram:
    def __init__(self, command: list[str], env: Mapping[str, str]) -> None:
        self.errors = tempfile.TemporaryFile("w+", errors="replace")
        self.output = ""
        self.seconds = 0.0
        self.is_overdue = False
        self.start = time.perf_counter()
        self.child = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=self.errors, text=True, errors="replace",
            env={**os.environ, **env, "BENCHMARK_PACED": "1"})

    @contextmanager
    def time_limit(self) -> Iterator[None]:
        def stop() -> None:
            self.is_overdue = True
            self.child.kill()
        timer = threading.Timer(STAGE_LIMIT_SECONDS, stop)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def await_pause(self) -> None:
        assert self.child.stdout
        with self.time_limit():
            while (line := self.child.stdout.readline()) not in ("",
                                                                 "paused\n"):
                self.output += line

    def run_timed_part(self) -> None:
        assert self.child.stdin
        with suppress(BrokenPipeError):
            os.write(self.child.stdin.fileno(), b"\n")
        self.await_pause()

    def finish(self) -> None:
        assert self.child.stdin and self.child.stdout
        self.child.stdin.close()
        with self.time_limit(), self.child.stdout:
            self.output += self.child.stdout.read()
            self.child.wait()
        self.seconds = time.perf_counter() - self.start

    def report(self) -> dict[str, str]:
        with self.errors:
            self.errors.seek(0)
            said = (self.output + self.errors.read()).strip()
        if self.is_overdue:
            raise Failure(f"stopped after {STAGE_LIMIT_SECONDS} s in one "
                          f"stage\n{said[-1000:]}")
        if self.child.returncode:
            raise Failure(f"ended with status {self.child.returncode}\n"
                          f"{said[-1000:]}")
        return report_of(self.output)


def run_together(programs: list[PacedProgram]) -> None:
    with ThreadPoolExecutor(len(programs) or 1) as pool:
        list(pool.map(PacedProgram.await_pause, programs))
        for program in programs:
            program.run_timed_part()
        list(pool.map(PacedProgram.finish, programs))
