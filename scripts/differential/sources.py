"""Puts programs of one flavour together in source files."""
from .escapes import STRANGER_DECLARATIONS, STRANGER_DEFINITIONS
from .flavours import flavour_of
from .loops import block
from .programs import Program

_HEADER = "programs.h"
_PRELUDE = """\
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum tone { MUTE, SOFT, PLAIN, LOUD };

/* The sign of a NaN is left open. */
static inline void show(double x) {
  if (x != x) puts("nan");
  else printf("%.17g\\n", x);
}
"""
_SCRAMBLE = "unsigned scramble(unsigned x)"
_SCRAMBLE_BODY = ["x *= 2654435761u;", "return x ^ x >> 15;"]


def sources_of(programs: list[Program]) -> dict[str, str]:
    """The files by name, with the main one first.

    They run all their programs, or the one that they are told. Each program's
    output starts with a line that holds its seed.
    """
    flavour = flavour_of(programs[0].seed)
    suffix = ".cpp" if flavour.cpp else ".c"
    prelude = ["#include <algorithm>", "#include <vector>"] * flavour.cpp
    prelude += [_PRELUDE, STRANGER_DECLARATIONS]
    declarations = [line for each in programs for line in each.declarations]
    calls = [line for program in programs for line in block(
        f"if (argc < 2 || atol(argv[1]) == {program.seed})",
        [f'puts("seed {program.seed}");', f"program{program.seed}();"])]
    main = [*(line for each in programs for line in each.definitions),
            *block("int main(int argc, char **argv)", calls)]
    if flavour.several_files:
        include = f'#include "{_HEADER}"'
        files = {
            f"main{suffix}": [include, *main],
            f"stages{suffix}": [include, *(line for each in programs
                                           for line in each.elsewhere)],
            f"callee{suffix}": block(_SCRAMBLE, _SCRAMBLE_BODY),
            _HEADER: [*prelude, f"{_SCRAMBLE};", *declarations]}
    else:
        files = {f"main{suffix}": [
            *prelude, *block(f"static {_SCRAMBLE}", _SCRAMBLE_BODY),
            *declarations, *main]}
    files[f"stranger{suffix}"] = ["#include <stdint.h>", "#include <string.h>",
                                  STRANGER_DECLARATIONS, STRANGER_DEFINITIONS]
    return {name: "\n".join(lines) + "\n" for name, lines in files.items()}
