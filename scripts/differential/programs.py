"""Whole programs: marked loops, and the host's code between them."""
import itertools
import re
from dataclasses import dataclass, field, replace
from random import Random

from .arithmetic import BOOL, INT, UINT, ULONG, Value, cast
from .dialects import write_dialect
from .escapes import write_escapes
from .extremes import write_extremes
from .flavours import flavour_of
from .layouts import write_layouts
from .loops import Body, Scope, block, indented
from .nests import CANONICAL_FAMILIES, Domain, Inputs, draw_header
from .openmp import write_openmp
from .routines import PARALLEL, Routine
from .storage import MAX_STEPS, Array, Cell, Home, Memory
from .subscripts import Elements
from .trees import write_scan, write_search, write_tree

_ORDER_LENGTH = 31
_CLAUSE_OPERATORS = ("+", "*", "min", "max", "&", "|", "^", "&&", "||")

# A launch whose loop cannot have the variant makes its own choice.
_VARIANTS = ["lanes", "spans", "crews", "lookahead", "coarse-lanes", "squares",
             "sweep", "tiles", "coarse-tiles", "phases", "stages"]
_SCAN_VARIANTS = ["scan", "chained-scan", "coarse-scan"]


@dataclass
class Loop:
    """A marked loop, and how it is to be run."""

    name: str
    # An index into the devices of the run, or None for the host.
    device: int | None
    properties: dict[str, str]
    # Reasons for the host that are fair for this loop, though not for all.
    excuses: list[str] = field(default_factory=list)


@dataclass
class Program:
    seed: int
    # Lines for a header, for the main file, and for another file.
    declarations: list[str] = field(default_factory=list)
    definitions: list[str] = field(default_factory=list)
    elsewhere: list[str] = field(default_factory=list)
    loops: list[Loop] = field(default_factory=list)


class _Writer:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._flavour = flavour_of(seed)
        self._cpp = self._flavour.cpp
        self._program = Program(seed)
        self._numbers = itertools.count()
        self._large = self._random.random() < 0.15
        self._most_trips = 600 if self._large else 70
        self._memory = self._draw_memory()

    def write(self) -> Program:
        memory, seed = self._memory, self._program.seed
        lines = self._creation() + self._steps() + self._results()
        lines += [line for array in memory.arrays for line in array.release()]
        self._program.definitions += block(f"static void program{seed}(void)",
                                           lines)
        return self._program

    def _name(self, stem: str) -> str:
        return f"{stem}{next(self._numbers)}"

    def _file_name(self, stem: str) -> str:
        """A name that no other program in the file has."""
        return f"{self._name(stem)}_{self._program.seed}"

    def _define_variable(self, declarator: str, initialiser: str = "") -> None:
        program = self._program
        if self._flavour.several_files:
            program.declarations.append(f"extern {declarator};")
            program.definitions.append(f"{declarator}{initialiser};")
        else:
            program.definitions.append(f"static {declarator}{initialiser};")

    def _define_function(self, name: str, parameters: str,
                         lines: list[str]) -> None:
        program, head = self._program, f"void {name}({parameters or 'void'})"
        if self._flavour.several_files and self._random.random() < 0.7:
            program.declarations.append(f"{head};")
            program.elsewhere += block(head, lines)
        else:
            program.definitions += block(f"static {head}", lines)

    # Data

    def _draw_array(self) -> Array:
        random = self._random
        cells = [Cell.draw(random, f"f{number}")
                 for number in range(random.choice([1, 1, 1, 1, 2, 3]))]
        homes = [Home.STATIC, Home.STACK, Home.HEAP, Home.HEAP]
        shape: tuple[int, ...]
        if random.random() < 0.2:
            shape = (random.randint(8, 30), random.randint(8, 30))
            homes.append(Home.ROWS)
        else:
            shape = (random.randint(40, 2500 if self._large else 300),)
            if self._cpp and cells[0].type is not BOOL:
                homes += [Home.VECTOR] * 3
        return Array(self._file_name("a"), random.choice(homes), shape, cells)

    def _draw_memory(self) -> Memory:
        random = self._random
        arrays = [self._draw_array() for _ in range(random.randint(2, 4))]
        if arrays[0].is_plain:
            arrays.append(replace(arrays[0], name=self._file_name("a"),
                                  cells=[replace(arrays[0].cells[0])]))
        scalars = [Cell.draw(random, self._file_name("s")) for _ in range(4)]
        return Memory(arrays, scalars, scalars[:random.randrange(3)],
                      [(at * 7 + 3) % _ORDER_LENGTH
                       for at in range(_ORDER_LENGTH)])

    def _creation(self) -> list[str]:
        lines = ["int step = 0;", f"int order[{_ORDER_LENGTH}];",
                 f"for (int k = 0; k < {_ORDER_LENGTH}; k++) "
                 f"order[k] = (k * 7 + 3) % {_ORDER_LENGTH};"]
        for cell in self._memory.scalars:
            start = self._random.randrange(2 if cell.type is BOOL else 50)
            declarator = f"{cell.type.name} {cell.name}"
            if cell in self._memory.statics:
                self._define_variable(declarator, f" = {start}")
            else:
                lines.append(f"{declarator} = {start};")
        for array in self._memory.arrays:
            self._program.declarations += array.record_definition()
            if array.home is Home.STATIC:
                self._define_variable(array.declarator())
            lines += array.creation()
            lines += block(f"for (int k = 0; k < {array.size}; k++)",
                           [f"{array.at(cell, 'k')} = {self._noise(cell)};"
                            for cell in array.cells])
        return lines

    def _noise(self, cell: Cell) -> str:
        bits = Value(f"scramble(k + {self._random.randrange(999)})", UINT,
                     UINT.low, UINT.high)
        if cell.type is BOOL:
            return f"{bits.text} % 2"
        return cell.storable(cast(bits, INT)).text

    @staticmethod
    def _printed(name: str, value: Value) -> str:
        return f'printf("{name} %ld\\n", (long){value.text});'

    def _digest(self, array: Array, start: int, end: int) -> list[str]:
        name = self._name("digest")
        steps = [f"{name} = {name} * 31 + (long){array.at(cell, 'k')};"
                 for cell in array.cells]
        return [f"{ULONG.name} {name} = 0;",
                *block(f"for (int k = {start}; k < {end}; k++)", steps),
                f'printf("{array.name} %zx\\n", {name});']

    def _results(self) -> list[str]:
        return [*(line for array in self._memory.arrays
                  for line in self._digest(array, 0, array.size)),
                *(self._printed(cell.name, cell.read(cell.name))
                  for cell in self._memory.scalars)]

    # The order of work

    def _steps(self) -> list[str]:
        random = self._random
        lines = self._marked_stage()
        for _ in range(random.choice([0, 1, 1, 2, 3])):
            lines += self._host_code()
        if random.random() < 0.5:
            lines += self._marked_stage()
            if random.random() < 0.5:
                lines += self._host_code()
        lines += self._routines()
        if random.random() < 0.6:
            lines = block(f"for (step = 0; step < {MAX_STEPS}; step++)", lines)
            if random.random() < 0.2:
                lines.insert(0, "#pragma tornado schedule")
        return lines

    def _host_code(self) -> list[str]:
        random = self._random
        array = random.choice(self._memory.arrays)
        cell = random.choice(array.cells)
        start, end = sorted(random.sample(range(array.size + 1), 2))
        length = f"{end - start} * sizeof({array.element})"
        twins = [other.name for other in self._memory.arrays
                 if other is not array and not cell.room
                 and other.home is array.home in (Home.HEAP, Home.VECTOR)
                 and (other.shape, other.element, other.cells[0].room)
                 == (array.shape, array.element, 0)]
        if twins and random.random() < 0.7:
            return self._swap(array, twins[0])
        choices = [
            [self._printed("element", cell.read(array.at(cell, str(start))))],
            [f"{array.at(cell, str(start))} = step % 2;"],
            self._digest(array, start, end), ["fflush(stdout);"]]
        if array.is_flat:
            target = random.randint(0, array.size - (end - start))
            choices += [
                [f"memset({array.address} + {start}, 0, {length});"],
                [f"memmove({array.address} + {target}, "
                 f"{array.address} + {start}, {length});"]]
        if array.is_flat and array.home is Home.HEAP:
            choices.append([f"{array.name} = ({array.pointer('')})realloc("
                            f"{array.name}, ({array.size} + 500 * step) * "
                            f"sizeof *{array.name});"])
        return (random.choice(choices) if random.random() < 0.6
                else self._host_statements())

    def _swap(self, array: Array, other: str) -> list[str]:
        if self._cpp:
            return [f"std::swap({array.name}, {other});"]
        spare = self._name("spare")
        return [f"{array.pointer(spare)} = {array.name};",
                f"{array.name} = {other};", f"{other} = {spare};"]

    def _host_statements(self) -> list[str]:
        inputs = Inputs(self._random, self._name)
        elements = Elements(self._random, self._memory, inputs, depth=0,
                            by_name=True)
        body = Body(self._random, self._memory, inputs, elements, self._cpp)
        if self._random.random() < 0.3:
            return self._inline(inputs, body.write(Scope(Domain(), 2), 1))
        headers, domain = self._draw_nest(inputs)
        lines = body.write(Scope(domain, 2), self._random.randrange(2))
        for header in reversed(headers):
            lines = block(header, lines)
        return self._inline(inputs, lines)

    # Marked loops

    def _draw_nest(self, inputs: Inputs) -> tuple[list[str], Domain]:
        depth = self._random.choice([1, 1, 1, 2, 2, 3])
        most = round(self._most_trips ** (1 / depth))
        headers, domain = [], Domain()
        for _ in range(depth):
            header, domain = draw_header(self._random, inputs, domain,
                                         self._random.randint(1, most))
            headers.append(header)
        return headers, domain

    def _marked_stage(self) -> list[str]:
        """One loop, or two with the same bounds, which Tornado may fuse."""
        random = self._random
        if self._flavour.openmp and random.random() < 0.9:
            return self._openmp_stage()
        place = random.choice(["inline", "inline", "function",
                               "lambda" if self._cpp else "function"])
        inputs = Inputs(random, self._name)
        nest = self._draw_nest(inputs)
        lines = []
        for _ in range(2 if random.random() < 0.2 else 1):
            lines += self._marked_loop(inputs, *nest, place != "function")
        if place == "function":
            return self._call(self._file_name("stage"), inputs, lines)
        if place == "lambda":
            lines = ["[&] {", *indented(lines), "}();"]
        return self._inline(inputs, lines)

    def _openmp_stage(self) -> list[str]:
        """The loop takes its function's name, having no clause for one."""
        name = self._file_name("openmp")
        inputs = Inputs(self._random, self._name, CANONICAL_FAMILIES)
        routine = write_openmp(self._random, self._memory, inputs, self._cpp,
                               self._most_trips)
        self._add_loop(name, routine.excuses)
        return self._call(name, inputs, routine.lines)

    def _routines(self) -> list[str]:
        """Calls of functions that have data of their own."""
        random, flavour, calls = self._random, self._flavour, []
        if random.random() < 0.4:
            calls.append(self._routine(self._file_name("extremes"),
                                       write_extremes(random, flavour)))
        if random.random() < 0.3:
            name = self._file_name("layouts")
            calls.append(self._routine(name,
                                       write_layouts(random, flavour, name)))
        if random.random() < 0.12:
            calls.append(self._routine(self._file_name("dialect"),
                                       write_dialect(random, flavour)))
        if random.random() < 0.3:
            name = self._file_name("escapes")
            calls.append(self._routine(name, write_escapes(random, name)))
        if random.random() < 0.4:
            calls.append(self._routine(self._file_name("tree"),
                                       write_tree(random)))
            # Only a GPU's scheme spreads inner loops.
            self._program.loops[-1].properties = random.choice([
                {"scheme": "fine"}, {"variant": "phases"},
                {"variant": "stages"}])
        if random.random() < 0.15:
            calls.append(self._routine(self._file_name("scan"),
                                       write_scan(random)))
            if random.random() < 0.7:
                self._program.loops[-1].properties = {
                    "variant": random.choice(_SCAN_VARIANTS)}
        if random.random() < 0.2:
            calls.append(self._routine(self._file_name("search"),
                                       write_search(random)))
            self._program.loops[-1].properties = {"variant": "lookahead"}
        return calls

    def _routine(self, name: str, routine: Routine) -> str:
        self._program.declarations += routine.types
        self._define_function(name, "int step", routine.lines)
        self._add_loop(name, routine.excuses, may_stay=False)
        return f"{name}(step);"

    def _add_loop(self, name: str, excuses: list[str],
                  may_stay: bool = True) -> None:
        devices: list[int | None] = [0, 0, 1]
        # The first loop always goes to a device.
        if may_stay and self._program.loops:
            devices += [1, None]
        self._program.loops.append(Loop(name, self._random.choice(devices),
                                        self._draw_properties(), excuses))

    def _marked_loop(self, inputs: Inputs, headers: list[str], domain: Domain,
                     by_name: bool) -> list[str]:
        random = self._random
        first = not self._program.loops
        depth = random.randint(1, len(headers))
        elements = Elements(random, self._memory, inputs, depth, by_name)
        body = Body(random, self._memory, inputs, elements, self._cpp)
        scope = Scope(domain, in_inner_loop=depth < len(headers))
        lines = body.write(scope, random.randrange(4))
        if random.random() < 0.1:
            counter = domain.counter(0)
            lines.append(f"if ({counter.text} > {max(counter.high, 0)}) "
                         "abort();")
        throws = self._cpp and not first and random.random() < 0.3
        if throws:
            lines.append(f"if {body.condition(scope).text} throw 1;")

        name = self._file_name("loop")
        self._add_loop(name, [])
        clauses = [f"name({name})", *self._clauses(body, elements)]
        collapse = depth > 1 and random.random() < 0.6
        if collapse:
            clauses.append(f"collapse({depth})")
        for level in reversed(range(len(headers))):
            lines = block(headers[level], lines)
            if 0 < level < depth and not collapse:
                lines.insert(0, PARALLEL)
        lines.insert(0, f"{PARALLEL} {' '.join(clauses)}")
        if throws:
            lines = [*block("try", lines), 'catch (int) { puts("thrown"); }']
        return lines

    def _clauses(self, body: Body, elements: Elements) -> list[str]:
        optional = [f"reduction({role}: {cell.name})"
                    for cell, role in body.roles.items()
                    if role in _CLAUSE_OPERATORS]
        optional += [f"inout({section})" for section in elements.extents()]
        return [clause for clause in optional if self._random.random() < 0.15]

    def _draw_properties(self) -> dict[str, str]:
        if self._random.random() < 0.4:
            return {"variant": self._random.choice(_VARIANTS)}
        return self._random.choice([
            {}, {"scheme": "coarse"}, {"scheme": "fine"}, {"scheme": "fine"},
            {"scheme": "fine", "threads": self._random.choice(["3", "16"])},
            {"local": self._random.choice(["1", "8", "4x2", "32"])},
            {"scheme": self._random.choice(["serial", "coarse", "fine"])}])

    @staticmethod
    def _used(inputs: Inputs, lines: list[str]) -> list[tuple[str, str]]:
        """Leaves out the bindings of subscripts that were drawn in vain."""
        words = set(re.findall(r"[a-z]+\d+\b", "\n".join(lines)))
        return [(declaration, value) for declaration, value in inputs.bindings
                if re.findall(r"[a-z]+\d+\b", declaration)[-1] in words]

    def _inline(self, inputs: Inputs, lines: list[str]) -> list[str]:
        return [f"{declaration} = {value};"
                for declaration, value in self._used(inputs, lines)] + lines

    def _call(self, function: str, inputs: Inputs,
              lines: list[str]) -> list[str]:
        """Puts `lines` in a function, which copies the scalars in and out."""
        bindings = self._used(inputs, lines)
        for cell in self._memory.scalars:
            name, kind = cell.name, cell.type.name
            if cell not in self._memory.statics and name in "".join(lines):
                bindings.append((f"{kind} *{name}_at", f"&{name}"))
                lines = [f"{kind} {name} = *{name}_at;", *lines,
                         f"*{name}_at = {name};"]
        parameters = ", ".join(declaration for declaration, _ in bindings)
        self._define_function(function, parameters, lines)
        return [f"{function}({', '.join(value for _, value in bindings)});"]


def generate(seed: int) -> Program:
    return _Writer(seed).write()
