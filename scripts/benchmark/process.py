"""Runs commands, and turns their failures into one exception."""
import os
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]
# Ends a command that hangs.
TIME_LIMIT_SECONDS = 90


class Failure(Exception):
    """Something that the user is told about, with no traceback."""


@dataclass(frozen=True)
class Finished:
    output: str
    seconds: float
    peak_bytes: int


def run(command: Command, env: Mapping[str, str] | None = None) -> Finished:
    """The peak memory is that of the largest process in the command."""
    words = [str(word) for word in command]
    with (tempfile.TemporaryFile("w+", errors="replace") as output,
          tempfile.TemporaryFile("w+", errors="replace") as errors):
        start = time.perf_counter()
        try:
            child = subprocess.Popen(words, stdin=subprocess.DEVNULL,
                                     stdout=output, stderr=errors,
                                     env={**os.environ, **(env or {})})
        except OSError as error:
            raise Failure(f"cannot run {words[0]}: {error}") from error
        timer = threading.Timer(TIME_LIMIT_SECONDS, os.kill,
                                (child.pid, signal.SIGKILL))
        timer.daemon = True
        timer.start()
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        timer.cancel()
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if child.returncode:
            said = (output.read() + errors.read()).strip()
            raise Failure(f"{shlex.join(words)} ended with status "
                          f"{child.returncode}\n{said[-2000:]}")
        return Finished(output.read(), seconds, usage.ru_maxrss * 1024)


def report_of(output: str) -> dict[str, str]:
    """Reads the `key: value` lines that the programs print."""
    return dict(line.split(": ", 1) for line in output.splitlines()
                if ": " in line)


@contextmanager
def failing_plainly() -> Iterator[None]:
    try:
        yield
    except (OSError, KeyError, ValueError, ZeroDivisionError) as error:
        raise Failure(f"unusable report or profile: {error!r}") from error


def progress(message: str) -> None:
    """Keeps standard output for the tables."""
    print(message, file=sys.stderr, flush=True)
