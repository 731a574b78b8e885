"""Loops over NaN, infinities and signed zeros, mostly for their extremes.

The other values are small and whole, so ties are common and sums are exact.
"""
from random import Random

from .flavours import Flavour
from .loops import block
from .routines import PARALLEL, Routine

_SPECIAL = ("NAN", "-NAN", "INFINITY", "-INFINITY", "0.0", "-0.0")
_ORDINARY = (("0.0", "-0.0"), ("-0.0",), ("0.0", "-0.0", "-1", "-2"),
             ("0.0", "-0.0", "1", "2"), ("-3", "-1", "2", "5", "7"),
             ("INFINITY", "-INFINITY", "1"))
_ORDERS = ("<", "<=", ">", ">=")
_MAPS = ("v * 0", "v - v", "0 - v", "v + 0", "-v", "v < 0 ? -v : v",
         "v > 0 ? v : 0", "!(v >= 1) ? 1 : v", "v < w ? v : w",
         "v >= w ? v : w", "v == w", "v != v", "!!isinf(v)", "v * w", "v + w",
         "isunordered(v, w)", "fabs(v)", "fmax(v, w) + 0.0")


class _Writer:
    def __init__(self, random: Random, flavour: Flavour) -> None:
        self._random, self._cpp = random, flavour.cpp
        self._real = random.choice(["float", "double"])
        self._rows = random.choice([1, 3, 7, 12, 70])
        self._columns = random.choice([2, 9, 33, 64, 300])
        self._size = self._rows * self._columns
        # C leaves open which zero `fmin` and `fmax` give.
        self._zero_has_sign = True

    def write(self) -> Routine:
        shape = self._random.choices(
            [self._whole_array, self._each_row, self._elementwise],
            [5, 4, 1])[0]
        return Routine(self._data() + shape() + ["free(x);"])

    def _data(self) -> list[str]:
        random, real, size = self._random, self._real, self._size
        usual = random.choice(_ORDINARY)
        lines = [f"const {real} usual[] = {{{', '.join(usual)}}};",
                 f"int rows = {self._rows}, columns = {self._columns};",
                 f"{real} *x = ({real} *)malloc({size} * sizeof *x);",
                 f"for (int k = 0; k < {size}; k++) x[k] = usual[scramble(k + "
                 f"step + {random.randrange(999)}) % {len(usual)}];"]
        for _ in range(random.choice([0, 1, 1, 2, 3])):
            first = random.choice([0, size - 1, self._columns - 1,
                                   *random.choices(range(size), k=3)])
            stride = random.choice([size, size, size, self._columns, 7, 1])
            lines.append(f"for (int k = {first}; k < {size}; k += {stride}) "
                         f"x[k] = {random.choice(('NAN',) * 3 + _SPECIAL)};")
        return lines

    def _start(self, first_element: str) -> str:
        return self._random.choice([*_SPECIAL, "3", *[first_element] * 3])

    def _test(self, best: str) -> str:
        random = self._random
        left, right = random.sample(["v", best], 2)
        test = f"{left} {random.choice(_ORDERS)} {right}"
        return random.choice([test] * 8 + [f"!({test})"] * 2 + [
            f"{test} || {random.choice(['v != v', 'isnan(v)'])}",
            f"isnan({best}) || {test}"])

    def _update(self, best: str, place: str, element: str,
                position: str) -> list[str]:
        random = self._random
        left, right = random.sample(["v", best], 2)
        word = random.choice(["min", "max"])
        suffix = "f" if self._real == "float" else ""
        if random.random() < 0.15:
            element = f"fabs{suffix}({element})"
        call = [f"{best} = f{word}{suffix}({left}, {right});"]
        selection = [f"{best} = {self._test(best)} ? {left} : {right};"]
        payload = block(f"if ({self._test(best)})",
                        [f"{best} = v;", f"{place} = {position};"])
        spellings = [[f"if ({self._test(best)}) {best} = v;"], selection,
                     selection, payload, payload, call, [f"{best} += v;"]]
        if self._cpp:
            spellings += [[f"{best} = std::{word}({left}, {right});"]] * 2
        lines = random.choice(spellings)
        self._zero_has_sign = lines is not call
        return [f"{self._real} v = {element};", *lines]

    def _shown(self, best: str, place: str) -> list[str]:
        return [f"show({best}{'' if self._zero_has_sign else ' + 0.0'});",
                f'printf("at %d\\n", {place});']

    def _over_columns(self, lines: list[str]) -> list[str]:
        return block(self._random.choice(
            ["for (int j = 0; j < columns; j++)"] * 3
            + ["for (int j = columns - 1; j >= 0; j--)"]), lines)

    def _whole_array(self) -> list[str]:
        if self._random.random() < 0.6:
            loop = [PARALLEL,
                    *block("for (int i = 0; i < rows * columns; i++)",
                           self._update("best", "at", "x[i]", "i"))]
        else:
            position = "i * columns + j"
            inner = self._over_columns(
                self._update("best", "at", f"x[{position}]", position))
            loop = [PARALLEL + self._random.choice(["", " collapse(2)"]),
                    *block("for (int i = 0; i < rows; i++)", inner)]
        return [f"{self._real} best = {self._start('x[0]')};", "int at = -1;",
                *loop, *self._shown("best", "at")]

    def _each_row(self) -> list[str]:
        start, element = self._start("x[i * columns]"), "x[i * columns + j]"
        if self._random.random() < 0.6:
            body = [f"{self._real} best = {start};", "int at = -1;",
                    *self._over_columns(
                        self._update("best", "at", element, "j")),
                    "bests[i] = best;", "places[i] = at;"]
        else:
            body = [f"bests[i] = {start};", "places[i] = -1;",
                    *self._over_columns(
                        self._update("bests[i]", "places[i]", element, "j"))]
        header = "for (int i = 0; i < rows; i++)"
        return [f"{self._real} bests[{self._rows}];",
                f"int places[{self._rows}];", PARALLEL, *block(header, body),
                *block(header, self._shown("bests[i]", "places[i]"))]

    def _elementwise(self) -> list[str]:
        count = min(self._size - 1, 40)
        maps = self._random.sample(_MAPS, 4)
        header = f"for (int i = 0; i < {count}; i++)"
        return [f"{self._real} y[{count}][{len(maps)}];", PARALLEL,
                *block(header, [f"{self._real} v = x[i], w = x[i + 1];",
                                *(f"y[i][{at}] = {text};"
                                  for at, text in enumerate(maps))]),
                *block(header, [f"show(y[i][{at}]);"
                                for at in range(len(maps))])]


def write_extremes(random: Random, flavour: Flavour) -> Routine:
    return _Writer(random, flavour).write()
