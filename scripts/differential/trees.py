"""Trees of loops within a few independent iterations, and scans.

Each iteration keeps to its own planes. Within it, the loops depend on each
other in any way, so that a launch has to find out what it may spread."""
from random import Random

from .loops import block
from .routines import PARALLEL, Routine

_PLANES, _ROWS, _LENGTH = 3, 4, 64
_MASK = _LENGTH - 1


class _TreeWriter:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._count = 0
        self._rows = ["first[p][0]", "second[p][1]"]
        self._values = ["(unsigned)p", "(unsigned)step"]
        # Each is a subscript that stays within a row.
        self._subscripts: list[str] = []

    def _name(self, stem: str) -> str:
        self._count += 1
        return f"{stem}{self._count}"

    def _element(self) -> str:
        random, row = self._random, self._random.choice(self._rows)
        if not self._subscripts or random.random() < 0.05:
            return f"{row}[{random.randrange(_LENGTH)}]"
        own = self._subscripts[-1]
        return row + random.choices(
            (f"[{own}]", f"[{_MASK} - ({own})]", f"[({own}) / 2]",
             f"[({own}) + 1]", f"[{random.choice(self._subscripts)}]",
             f"[fixed[{own}] & {_MASK}]"), (24, 3, 1, 2, 2, 1))[0]

    def _value(self) -> str:
        random = self._random
        return (f"({self._element()} * {random.randint(1, 9)} + "
                f"{random.choice([self._element(), *self._values])})")

    def _header(self, counter: str) -> tuple[str, str]:
        """With the subscript that it gives."""
        random = self._random
        return random.choices((
            (f"for (int {counter} = 0; {counter} < n; {counter}++)", counter),
            (f"for (int {counter} = 1; {counter} < {_MASK}; {counter}++)",
             counter),
            (f"for (int {counter} = n - 1; {counter} >= 0; {counter}--)",
             counter),
            (f"for (int {counter} = p; {counter} < n; {counter} += 3)",
             counter),
            (f"for (int {counter} = 0; {counter} < n / 2; {counter}++)",
             f"2 * {counter}"),
            (f"for (unsigned {counter} = 0; {counter} < "
             f"(fixed[p] & {_MASK}); {counter}++)", counter)),
            (8, 3, 2, 1, 2, 1))[0]

    def _row_loop(self, statements: list[str]) -> list[str]:
        """Each of the statements is a pattern for `_fill`."""
        header, subscript = self._header(self._name("i"))
        self._subscripts.append(subscript)
        body = [self._fill(statement) for statement in statements]
        self._subscripts.pop()
        return block(header, body)

    def _fill(self, pattern: str) -> str:
        return pattern.format(element=self._element(), value=self._value(),
                              test=f"{self._value()} % 3 == 0")

    def _pass(self, depth: int) -> list[str]:
        return self._row_loop(self._random.choices(
            ("{element} = {value};", "{element} += {value};",
             "if ({test}) {element} = {value};",
             "if ({value} == 0xfeedbeefu) abort();"), (8, 3, 2, 1),
            k=self._random.randint(1, 2)))

    def _accumulation(self, depth: int) -> list[str]:
        name = self._name("total")
        update = self._random.choice((
            f"{name} += {{value}};", f"{name} ^= {{value}};",
            f"{name} = {name} * 3 + {{value}};",
            f"{{element}} = {name} += {{value}};",
            f"{name} += {{element}} = {{value}};"))
        lines = [f"unsigned {name} = {self._value()};",
                 *self._row_loop([update])]
        self._values.append(name)
        return [*lines, self._fill(f"{{element}} += {name};")]

    def _recurrence(self, depth: int) -> list[str]:
        """Its steps read what steps a little earlier or later store."""
        random, counter = self._random, self._name("i")
        row, other = (random.choice(self._rows) for _ in range(2))
        low = random.randint(3, 6)
        header = random.choice((
            f"for (int {counter} = {low}; {counter} < n - 2; {counter}++)",
            f"for (int {counter} = n - 3; {counter} >= {low}; {counter}--)"))
        near, far = (f"{counter} + {random.randint(-3, 3)}" for _ in range(2))
        return block(header, [f"{row}[{counter}] = {row}[{near}] * 3 + "
                              f"{other}[{far}];"])

    def _repetition(self, depth: int) -> list[str]:
        counter = self._name("turn")
        self._values.append(f"(unsigned){counter}")
        inner = self._pass(depth)
        self._values.pop()
        return block(f"for (int {counter} = 0; {counter} < n / 3; "
                     f"{counter}++)", inner)

    def _statement(self, depth: int) -> list[str]:
        return [self._fill("{element} = {value};")]

    def _scratch(self, depth: int) -> list[str]:
        name = self._name("scratch")
        return [f"unsigned {name}[{_LENGTH + 1}];", *self.fill_scratch(name)]

    def fill_scratch(self, name: str) -> list[str]:
        counter = self._name("i")
        source = self._random.choice([*self._rows, "fixed"])
        self._rows += [name] * 2
        return block(f"for (int {counter} = 0; {counter} <= {_LENGTH}; "
                     f"{counter}++)",
                     [f"{name}[{counter}] = {source}[{counter}] + 1;"])

    def _rows_loop(self, depth: int) -> list[str]:
        counter, rows = self._name("r"), self._rows
        own = [f"first[p][{counter}]", f"second[p][{counter}]"]
        self._rows = own + (rows if self._random.random() < 0.4 else [])
        lines = block(f"for (int {counter} = 0; {counter} < {_ROWS}; "
                      f"{counter}++)", self.phases(depth + 1))
        self._rows = rows
        return lines

    def _condition(self, depth: int) -> list[str]:
        test = self._random.choice([f"{self._value()} % 2", "p != 1"])
        return block(f"if ({test})", self.phases(depth + 1))

    def _stages(self, depth: int) -> list[str]:
        half, group, k = map(self._name, ("half", "group", "k"))
        to, source = (self._random.choice(self._rows) for _ in range(2))
        at = f"2 * {group} * {half} + {k}"
        return block(
            f"for (int {half} = 1; {half} < {_LENGTH}; {half} *= 2)", block(
                f"for (int {group} = 0; {group} < {_LENGTH} / (2 * {half}); "
                f"{group}++)", block(
                    f"for (int {k} = 0; {k} < {half}; {k}++)",
                    [f"{to}[{at}] += {source}[{at} + {half}];"])))

    def phases(self, depth: int) -> list[str]:
        rows, values = list(self._rows), list(self._values)
        nests = 2 if depth < 2 else 0
        lines = [line for kind in self._random.choices(
            (self._pass, self._accumulation, self._statement, self._scratch,
             self._stages, self._recurrence, self._repetition,
             self._rows_loop, self._condition),
            (6, 3, 1, 2, 1, 2, 3, 2 * nests, nests / 2),
            k=self._random.randint(1, 3)) for line in kind(depth)]
        self._rows, self._values = rows, values
        return lines


def _with_planes(loop: list[str], shown: list[str]) -> Routine:
    cells = _PLANES * _ROWS * (_LENGTH + 1)
    shape = f"[{_PLANES}][{_ROWS}][{_LENGTH + 1}]"
    cell = (f"[k / {_ROWS * (_LENGTH + 1)}][k / {_LENGTH + 1} % {_ROWS}]"
            f"[k % {_LENGTH + 1}]")
    each_cell = f"for (int k = 0; k < {cells}; k++)"
    return Routine([
        f"static unsigned first{shape}, second{shape}, fixed[{cells}];",
        f"const int n = {_MASK} - step % 2;", "unsigned digest = 0;",
        *block(each_cell, [f"first{cell} = scramble(k), fixed[k] = "
                           f"scramble(k + 9), second{cell} += k;"]),
        *loop,
        *block(each_cell,
               [f"digest = digest * 31 + first{cell} * 7 + second{cell};"]),
        *(f'printf("%u\\n", {each});' for each in ("digest", *shown))])


def _write_chain(random: Random) -> Routine:
    """Each loop holds one other, and results are gathered at any level."""
    def updates(element: str) -> list[str]:
        return random.sample((
            f"sum += {element};", "count++;", f"mixed ^= {element};",
            f"if ({element} % 3 == 0) count += 2;", f"last = {element};",
            f"if ({element} > top) top = {element}, where = p;",
            f"second[p][0][0] += {element};"),
            random.choices((0, 1, 2), (3, 2, 1))[0])

    body = ["first[p][r][k] += fixed[k] + r;", *updates("fixed[k + r]")]
    for header, element in (("for (int k = 0; k < n; k++)", "fixed[r + p]"),
                            (f"for (int r = 0; r < {_ROWS}; r++)",
                             "fixed[p]")):
        parts = [block(header, body), updates(element)]
        random.shuffle(parts)
        body = parts[0] + parts[1]
    scalars = ["sum", "count", "mixed", "last", "top", "where"]
    return _with_planes(
        [*(f"unsigned {scalar} = 1;" for scalar in scalars), PARALLEL,
         *block(f"for (int p = 0; p < {_PLANES}; p++)", body)], scalars)


def write_tree(random: Random) -> Routine:
    if random.random() < 0.2:
        return _write_chain(random)
    writer, shown = _TreeWriter(random), ["sum"]
    before = ["unsigned sum = 1;"]
    body = []
    if random.random() < 0.3:
        before.append(f"unsigned outside[{_LENGTH + 1}];")
        body += writer.fill_scratch("outside")
        shown += ["outside[5]"] * random.randrange(2)
    body += writer.phases(0)
    if random.random() < 0.2:
        body += block("for (int k = 0; k < n; k++)",
                      ["sum += first[p][2][k];"])
    return _with_planes(
        [*before, PARALLEL,
         *block(f"for (int p = 0; p < {_PLANES}; p++)", body)], shown)


def write_scan(random: Random) -> Routine:
    statements = random.sample((
        "made[i] = total; total += fixed[i] % 7;",
        "if (fixed[i] > top) top = fixed[i]; highest[i] = top;",
        "if (fixed[i] % 3 == 0) kept[size++] = fixed[i];",
        "spare[used] = fixed[i]; used += fixed[i] % 2;",
        "{ unsigned old = own[i]; own[i] = mixed; mixed ^= old; }",
        "sum += made[i] * total;", "if (fixed[i] % 5) last = total;"),
        random.randint(1, 3))
    arrays = ("made", "highest", "kept", "spare", "own")
    scalars = ("total", "top", "size", "used", "mixed", "sum", "last")
    count = _PLANES * _ROWS * _LENGTH
    return _with_planes([
        *(f"static unsigned {array}[{count}];" for array in arrays),
        *(f"unsigned {scalar} = 0;" for scalar in scalars),
        "total = step, own[n] = 9;", PARALLEL,
        *block(f"for (int i = 0; i < {count} - n; i++)", statements),
        *block(f"for (int k = 0; k < {count}; k++)",
               [f"digest = digest * 31 + {array}[k];" for array in arrays])],
        list(scalars))


def write_search(random: Random) -> Routine:
    """Few iterations, whose inner loops carry what no crew can share out."""
    early = random.sample((
        "v = v / (x % 5 + 1) + fixed[k] % 1009;",
        "if (v % 3) v = v % (k + 2) + fixed[k / 2] / 7;",
        "v += second[p][1][k] / (x % 3 + 1) % 4001;",
        "if (v % 11 == 0) continue;"), random.randint(1, 3))
    late = random.sample((
        "if (v % 9 < best % 9) best = v, at = k;",
        "best = best * 3 + v;",
        "if (best % 4 == 1) best += fixed[best % 64] / (v % 7 + 1);",
        "at = at < k && v > best ? k : at;"), random.randint(1, 3))
    head = random.choice((
        "for (int k = 0; k < n; k++)", "for (int k = n; k--;)",
        "for (int k = 0; k < 9; k++)", "for (int k = p; k < n; k += 3)",
        f"for (int k = x % 8; k < (int)(x % {_LENGTH}); k++)"))
    ending = random.sample((
        "first[p][r][at] += best;", "total += best;", "second[p][1][r] = x;",
        "first[p][0][0] ^= first[p][r][at];"), random.randint(1, 4))
    row = [
        "x = x * 1103515245 + 12345 + best;", "int at = 0;",
        *block(head, ["unsigned v = (fixed[k] ^ x) / (fixed[k + 1] % 13 + 1)"
                      " % 100003 / (x % 3 + 1);", *early, *late]),
        *ending]
    return _with_planes([
        "unsigned total = step;", PARALLEL,
        *block(f"for (int p = 0; p < {_PLANES}; p++)", [
            "unsigned x = p, best = 5;",
            *block(f"for (int r = 0; r < {_ROWS}; r++)", row),
            "first[p][0][1] += best;"])], ["total"])
