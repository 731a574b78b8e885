"""Loops whose results depend on the compiler's flags."""
from random import Random

from .flavours import Flavour
from .loops import block
from .routines import PARALLEL, Routine

_ALWAYS_DEFINED = ("text[i]", "text[i] < 0", "(char)numbers[i]", "text[i] / 3",
                   "text[i] == '\\xe9'", "CHAR_MAX - i", "tones[i]",
                   "(long)sizeof(enum tone) * i", "tones[i] == LOUD")
# An optimiser that takes overflow as impossible gives other results.
_WRAPPING = ("numbers[i] + i > numbers[i]", "numbers[i] * 4 / 4",
             "(long)(numbers[i] + 100)", "numbers[i] * 2 > 0",
             "-numbers[i] - 50 < 0")


def write_dialect(random: Random, flavour: Flavour) -> Routine:
    count = random.choice([8, 50, 200])
    terms = random.sample(_ALWAYS_DEFINED, 4)
    if flavour.wraps:
        terms += random.sample(_WRAPPING, 3)
    header = f"for (int i = 0; i < {count}; i++)"
    return Routine([
        f"char text[{count}];", f"enum tone tones[{count}];",
        f"int numbers[{count}];", f"size_t results[{count}], digest = 0;",
        *block(header, ["text[i] = (char)(0xe9 + 37 * i);",
                        "tones[i] = (enum tone)(scramble(i + step) % 4);",
                        "numbers[i] = INT_MAX - (int)(scramble(i) % 200);"]),
        PARALLEL,
        *block(header, ["size_t mixed = 0;",
                        *(f"mixed = mixed * 31 + ({term});" for term in terms),
                        "results[i] = mixed;"]),
        f"{header} digest = digest * 33 + results[i];",
        'printf("dialect %zx\\n", digest);'])
