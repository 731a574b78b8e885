"""Does what a tutorial says, in the current folder.

usage: follow_tutorial.py PAGE SOURCE

A `c` block is saved as SOURCE, a `diff` block edits that, and `sh` blocks run
in one shell. The lines of a `text` block must be in the output of the commands
before it, in order. There, `...` stands for any text.
"""
import re
import shlex
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def edited(source, diff):
    def side(marks):
        return "".join(line[1:] for line in diff.splitlines(keepends=True)
                       if line[0] in marks)

    if source.count(side(" -")) != 1:
        sys.exit(f"this edit has no single place:\n{diff}")
    return source.replace(side(" -"), side(" +"))


def require(expected, output):
    lines = (" ".join(line.split()) for line in output.splitlines())
    for wanted in filter(str.strip, expected.splitlines()):
        parts = " ".join(wanted.split()).split("...")
        pattern = ".*".join(map(re.escape, parts))
        if not any(re.fullmatch(pattern, line) for line in lines):
            sys.exit(f"expected: {wanted}\nin:\n{output}")


def main(page, name):
    script, expectations, source = ["set -eo pipefail"], [], ""
    for number, (kind, text) in enumerate(BLOCK.findall(page.read_text())):
        if kind == "sh":
            log = Path(f"block{number}.log")
            script.append(f"{{\n{text}}} > {log} 2>&1")
        elif kind == "text":
            expectations.append((text, log))
        else:
            source = text if kind == "c" else edited(source, text)
            script.append(f"printf %s {shlex.quote(source)} > {name}")
    status = subprocess.call(["bash", "-c", "\n".join(script)])
    for log in sorted(Path().glob("block*.log")):
        print(log.read_text())
    if status or not expectations:
        sys.exit("a command failed, or the page shows no output")
    for expected, log in expectations:
        require(expected, log.read_text())


main(Path(sys.argv[1]), sys.argv[2])
