"""OpenMP loops that conform to the standard and have one possible result.

That is not always the sequential result, because clauses make copies.
"""
import re
from dataclasses import dataclass
from random import Random

from .arithmetic import UINT, Value, cast
from .independence import READ, WRITE
from .loops import TAKEN, Body, Scope, block
from .nests import Domain, Inputs, draw_canonical_header
from .routines import Routine
from .storage import Cell, Home, Memory
from .subscripts import Elements

# Assigning a constant under one of these gives the same in any team.
_IDEMPOTENT = ("max", "min", "|", "&", "||", "&&")
_STATIC_SCHEDULES = ("static", "static", "static, 1", "static, 4")
_DYNAMIC_SCHEDULES = ("dynamic", "dynamic, 3", "guided")


@dataclass(frozen=True)
class _Construct:
    name: str
    # The directives around the loop, from the outermost in.
    regions: tuple[str, ...] = ()

    def has(self, word: str) -> bool:
        return word in self.name.split()


_LONE_TASKLOOP = _Construct("taskloop")
_TEAM_TASKLOOP = _Construct("taskloop", ("parallel", "single"))
_CONSTRUCTS = {
    _Construct("parallel for"): 8, _Construct("for", ("parallel",)): 4,
    _Construct("parallel for simd"): 2, _Construct("simd"): 2,
    _LONE_TASKLOOP: 2, _TEAM_TASKLOOP: 1}


class _RaceFreeBody(Body):
    """Iterations share only what they read, or what a clause can reduce."""

    _SCRATCH_CHANCE = 0.6
    _SAME_STORE_CHANCE = 0.0
    is_in_tasks = False

    def _accumulate_element(self, scope: Scope) -> list[str]:
        found = self._elements.choose(lambda cell: WRITE, scope.domain,
                                      lambda: self._leaf(scope, 0))
        if not found:
            return []
        cell = found[0].cell
        return self._accumulation(cell, found[0].text,
                                  self._random.choice(cell.operators()), scope)

    def _assign_role(self, cell: Cell, role: str) -> bool:
        # gcc combines the threads' results unpromoted, which could overflow.
        if role in ("+", "*") and cell.type.signed and cell.type.bits < 32:
            return False
        # In a `taskloop`, gcc 12 crashes on these for reals, and looks only at
        # the lowest bit of an integer's original value.
        if role in ("&&", "||") and (cell.type.real or self.is_in_tasks):
            return False
        return super()._assign_role(cell, role)

    def _last_value(self, scope: Scope) -> list[str]:
        return []

    def _best(self, scope: Scope) -> list[str]:
        return []


class _Writer:
    def __init__(self, random: Random, memory: Memory, inputs: Inputs,
                 cpp: bool, most_trips: int) -> None:
        self._random, self._memory, self._inputs = random, memory, inputs
        self._construct = random.choices(list(_CONSTRUCTS),
                                         list(_CONSTRUCTS.values()))[0]
        self._headers: list[str] = []
        domain = Domain()
        depth = random.choice([1, 1, 1, 2, 2, 3])
        for _ in range(depth):
            header, domain = draw_canonical_header(
                random, inputs, domain,
                random.randint(2, round(most_trips ** (1 / depth))))
            self._headers.append(header)
        self._collapsed = random.randint(1, depth)
        self._scope = Scope(domain, in_inner_loop=self._collapsed < depth)
        elements = Elements(random, memory, inputs, self._collapsed, False)
        self._body = _RaceFreeBody(random, memory, inputs, elements, cpp)
        self._body.is_in_tasks = self._construct.has("taskloop")
        self._defaults_to_copies = (self._construct.has("parallel")
                                    and random.random() < 0.2)
        self._clauses: list[str] = []
        self._before: list[str] = []
        self._after: list[str] = []
        self._excuses: list[str] = []

    def write(self) -> Routine:
        random, construct = self._random, self._construct
        lines: list[str] = []
        for feature, chance in ((self._linear, 0.25), (self._assigned, 0.25),
                                (self._inner_private, 0.12)):
            if random.random() < chance:
                lines += feature()
        if construct.name == "parallel for" and random.random() < 0.08:
            lines += self._state_of_each_thread()
        lines += self._body.write(self._scope, random.randrange(4))
        self._reduce_scalars()
        self._copy_scalars()
        if self._collapsed > 1:
            self._clauses.append(f"collapse({self._collapsed})")
        if construct.name == "for" and random.random() < 0.3:
            self._clauses.append("nowait")
        if construct.name == "simd":
            self._excuses.append("unproved")
        if self._defaults_to_copies:
            self._default_to_copies(lines)
        # Clang loses the counters' last values under that default.
        elif random.random() < 0.5:
            self._declare_counters_outside()
        if construct.has("for") and random.random() < 0.6:
            self._schedule()
        return Routine(self._before + self._nest(lines) + self._after,
                       excuses=self._excuses)

    def _schedule(self) -> None:
        named = {clause.partition("(")[0] for clause in self._clauses}
        kinds = list(_STATIC_SCHEDULES)
        # Under the others, Clang's runtime can lose the last values.
        if not (named & {"linear", "lastprivate"}
                or self._construct.has("simd")):
            kinds += _DYNAMIC_SCHEDULES
        if "schedule" in named:
            return
        kind = self._random.choice(kinds)
        self._clauses.append(f"schedule({kind})")
        # The iterations of a chunk keep their order, unless a launch proves
        # that it does not matter.
        if "," in kind:
            self._excuses.append("unproved")

    def _nest(self, lines: list[str]) -> list[str]:
        for header in reversed(self._headers):
            lines = block(header, lines)
        self._random.shuffle(self._clauses)
        lines.insert(0, " ".join(["#pragma omp", self._construct.name,
                                  *self._clauses]))
        for region in reversed(self._construct.regions):
            lines = [f"#pragma omp {region}", "{", *lines, "}"]
        return lines

    # Variables of the function's own, which it prints after the loop

    def _observed(self, kind: str, name: str) -> str:
        self._before.append(f"{kind} {name} = {self._random.randint(0, 12)};")
        self._after.append(f'printf("{name} %ld\\n", (long){name});')
        return name

    def _unsigned(self) -> str:
        return cast(self._body.value(self._scope, 1), UINT).text

    def _witnessed(self, text: str) -> list[str]:
        """Makes the value that each iteration sees count in the output."""
        total = self._observed("unsigned", self._inputs.name("seen"))
        self._clauses.append(f"reduction(+: {total})")
        self._scope.values.append(Value(text, UINT, UINT.low, UINT.high))
        counter = cast(self._scope.domain.counter(0), UINT).text
        return [f"{total} += {text} * ({counter} + 7);"]

    def _linear(self) -> list[str]:
        if len(self._headers) > 1 or self._construct.has("taskloop"):
            return []
        name = self._observed("unsigned", self._inputs.name("linear"))
        step = self._random.randint(1, 3)
        self._clauses.append(f"linear({name}: {step})")
        return [*self._witnessed(name), f"{name} += {step};"]

    def _assigned(self) -> list[str]:
        """The original value counts, although the body overwrites."""
        name = self._observed("int", self._inputs.name("assigned"))
        operator = self._random.choice(_IDEMPOTENT)
        # There, gcc 12 looks only at the lowest bit of the original value.
        if self._construct.has("taskloop") and operator in ("||", "&&"):
            operator = operator[0]
        self._clauses.append(f"reduction({operator}: {name})")
        return [f"if {self._body.condition(self._scope).text} "
                f"{name} = {self._random.choice([0, 1, 6])};"]

    def _inner_private(self) -> list[str]:
        kept, row, counter = map(self._inputs.name, ("kept", "row", "k"))
        inner = ("simd" if self._construct.has("simd")
                 else self._random.choice(["simd", "parallel for"]))
        return [f"unsigned {kept} = {self._unsigned()}, {row}[4];",
                f"#pragma omp {inner} private({kept})",
                *block(f"for (int {counter} = 0; {counter} < 4; {counter}++)",
                       [f"{kept} = 3 * {counter} + 1;",
                        f"{row}[{counter}] = {kept};"]),
                *self._witnessed(f"({kept} + {row}[2])")]

    def _state_of_each_thread(self) -> list[str]:
        """A fixed team and fixed chunks decide what each thread sees."""
        name = self._observed("unsigned", self._inputs.name("carried"))
        self._clauses += [
            f"num_threads({self._random.randint(2, 4)})",
            f"schedule(static, {self._random.choice([1, 2, 5])})"]
        self._excuses += ["thread-number", "other-construct", "unproved"]
        if self._random.random() < 0.3:
            self._clauses.append(f"reduction(+: {name})")
            return [f"{name} = {self._unsigned()};"]
        self._clauses.append(f"firstprivate({name})")
        return [f"{name} += {self._unsigned()};", *self._witnessed(name)]

    def _declare_counters_outside(self) -> None:
        """They then keep their values, but for `simd` and `lastprivate`."""
        for level in range(self._collapsed):
            name, kind = self._scope.domain.counters[level]
            self._headers[level] = self._headers[level].replace(
                f"({kind.name} ", "(", 1)
            self._observed(kind.name, name)
            if not self._construct.has("simd") and self._random.random() < 0.4:
                self._clauses.append(f"lastprivate({name})")

    # The program's variables

    def _reduce_scalars(self) -> None:
        self._clauses += [f"reduction({role}: {cell.name})"
                          for cell, role in self._body.roles.items()
                          if role not in (READ, TAKEN)]
        # After a reduction outside any team, libgomp can hang in later teams.
        if self._construct is _LONE_TASKLOOP and any(
                clause.startswith("reduction") for clause in self._clauses):
            self._construct = _TEAM_TASKLOOP

    def _copy_scalars(self) -> None:
        construct = self._construct
        copies_locals = self._defaults_to_copies or construct is _LONE_TASKLOOP
        for cell, role in self._body.roles.items():
            if role not in (READ, TAKEN):
                continue
            clauses = ["", "firstprivate"]
            if role == TAKEN:
                clauses = ["private", "lastprivate"] * 2 + ["firstprivate"]
                if copies_locals and cell not in self._memory.statics:
                    clauses += [""] * 3
            if construct.name == "simd":
                clauses.remove("firstprivate")
            if clause := self._random.choice(clauses):
                self._clauses.append(f"{clause}({cell.name})")
            # Such a copy could carry a value between a thread's iterations.
            if role == TAKEN and clause in ("", "firstprivate"):
                self._excuses.append("other-construct")

    def _default_to_copies(self, lines: list[str]) -> None:
        """The default does not cover variables at file scope."""
        def words(text: list[str]) -> set[str]:
            return set(re.findall(r"\w+", " ".join(text)))

        names = [cell.name for cell in self._memory.statics] + [
            array.name for array in self._memory.arrays
            if array.home is Home.STATIC]
        unlisted = words(lines) - words(self._clauses)
        self._clauses += ["default(firstprivate)", *(
            f"shared({name})" for name in names if name in unlisted)]


def write_openmp(random: Random, memory: Memory, inputs: Inputs, cpp: bool,
                 most_trips: int) -> Routine:
    return _Writer(random, memory, inputs, cpp, most_trips).write()
