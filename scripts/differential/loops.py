"""The bodies of loops."""
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from random import Random

from . import arithmetic
from .arithmetic import (DOUBLE, INT, TYPES, UINT, Value, cast, fit, literal,
                         truth, whole)
from .independence import READ, WRITE
from .nests import COMPARISONS, Domain, Inputs, draw_guard, draw_header
from .storage import Cell, Memory
from .subscripts import Elements

_MAX_POINTS = 700
_MAX_NESTING = 3
_CONSTANTS = (0, 1, 2, 3, 7, -1, -5, 100, 255, -128, 65535, 2 ** 31 - 1,
              2 ** 32, -2 ** 40)
_SAME_STORE, _LAST_VALUE, TAKEN = "store 1", "last value", "taken"


def indented(lines: list[str]) -> list[str]:
    return [line if line.startswith("#") else f"  {line}" for line in lines]


def block(head: str, lines: list[str]) -> list[str]:
    return [f"{head} {{", *indented(lines), "}"]


@dataclass
class Scope:
    domain: Domain
    nesting: int = 0
    in_inner_loop: bool = False
    # Variables of the iteration's own, and values that it only reads.
    variables: list[Cell] = field(default_factory=list)
    values: list[Value] = field(default_factory=list)

    def nested(self, domain: Domain | None = None) -> "Scope":
        return Scope(domain or self.domain, self.nesting + 1,
                     self.in_inner_loop, [*self.variables], [*self.values])


class Body:
    """Writes the statements of one loop, whose iterations are independent."""

    _SCRATCH_CHANCE = 0.2
    _SAME_STORE_CHANCE = 0.08

    def __init__(self, random: Random, memory: Memory, inputs: Inputs,
                 elements: Elements, cpp: bool) -> None:
        self._random, self._memory, self._inputs = random, memory, inputs
        self._elements, self._cpp = elements, cpp
        # What the loop does with each scalar. It does one thing only.
        self.roles: dict[Cell, str] = {}

    def write(self, scope: Scope, count: int) -> list[str]:
        lines = []
        if (self._random.random() < self._SCRATCH_CHANCE
                and (cell := self._scalar(TAKEN))):
            lines.append(self._assignment(cell, cell.name, scope))
            scope.variables.append(cell)
        return lines + self._statements(scope, count) + self._store(scope)

    # Expressions

    def value(self, scope: Scope, depth: int = 2) -> Value:
        random = self._random
        if depth == 0 or random.random() < 0.25:
            return self._leaf(scope, depth)
        left = self.value(scope, depth - 1)
        if random.random() < 0.2:
            return self._unary(left)
        right = self.value(scope, depth - 1)
        if random.random() < 0.1:
            return arithmetic.choice(self.condition(scope), left, right)
        operation, symbols = random.choices([
            (arithmetic.ring, ["+", "+", "-", "*"]),
            (arithmetic.division, ["/", "%"]),
            (arithmetic.bitwise, ["&", "|", "^"]),
            (arithmetic.shift, ["<<", ">>"]),
            (arithmetic.real_extreme, ["fmin", "fmax"])], [12, 2, 2, 1, 1])[0]
        return operation(random.choice(symbols), left, right)

    def condition(self, scope: Scope) -> Value:
        random = self._random
        if random.random() < 0.15:
            return truth(f"{self.condition(scope).text} "
                         f"{random.choice(['&&', '||'])} "
                         + self.condition(scope).text)
        left = self._leaf(scope, 1)
        if random.random() < 0.5:
            return truth(f"{whole(left).text} % {random.randint(2, 5)} == 0")
        return arithmetic.comparison(random.choice(list(COMPARISONS)), left,
                                     self._leaf(scope, 0))

    def _unary(self, value: Value) -> Value:
        shape = self._random.choice(["cast", "cast", "call", "round"])
        if shape == "call":
            return Value(f"scramble({cast(value, UINT).text})", UINT,
                         UINT.low, UINT.high)
        if shape == "round":
            return arithmetic.rounded_quarter(
                self._random.choice(["floorf", "ceilf", "rintf"]), value)
        return cast(value, self._random.choice(TYPES))

    def _leaf(self, scope: Scope, depth: int) -> Value:
        random, counters = self._random, scope.domain.counters
        own = scope.values + [cell.read(cell.name) for cell in scope.variables]
        shape = random.choices(["element", "own", "scalar", "counter", ""],
                               [9, 4, 1, 3, 2])[0]
        if shape == "element" and depth >= 0:
            if found := self._elements.choose(
                    lambda cell: READ, scope.domain,
                    lambda: self._leaf(scope, depth - 1)):
                return found[0].cell.read(found[0].text)
        if shape == "own" and own:
            return random.choice(own)
        if shape == "scalar" and (cell := self._scalar(READ)):
            return cell.read(cell.name)
        if shape and counters:
            return scope.domain.counter(random.randrange(len(counters)))
        return literal(random.choice(_CONSTANTS))

    def _scalar(self, role: str) -> Cell | None:
        cell = self._random.choice(self._memory.scalars)
        return cell if self._assign_role(cell, role) else None

    def _assign_role(self, cell: Cell, role: str) -> bool:
        if self.roles.get(cell) == TAKEN:
            return False
        return self.roles.setdefault(cell, role) == role

    # Statements

    def _statements(self, scope: Scope, count: int) -> list[str]:
        kinds: list[tuple[Callable[[Scope], list[str]], int]] = [
            (self._store, 6), (self._accumulate_element, 4),
            (self._accumulate_scalar, 4), (self._declare, 2),
            (self._update_variable, 4 if scope.variables else 0),
            (self._last_value, 1), (self._best, 1), (self._local_array, 1)]
        if scope.nesting:
            kinds.append((self._jump, 1))
        if scope.nesting < _MAX_NESTING:
            kinds += [(self._guarded, 3), (self._branch, 2), (self._switch, 1),
                      (self._checked_index, 1), (self._inner_loop, 3)]
        writers, weights = zip(*kinds)
        return [line for writer in self._random.choices(writers, weights,
                                                        k=count)
                for line in writer(scope)]

    def _nested(self, scope: Scope) -> list[str]:
        return self._statements(scope, self._random.choice([1, 1, 2]))

    def _assignment(self, cell: Cell, target: str, scope: Scope) -> str:
        return f"{target} = {cell.storable(self.value(scope)).text};"

    def _store(self, scope: Scope) -> list[str]:
        same = self._random.random() < self._SAME_STORE_CHANCE
        kind = _SAME_STORE if same else WRITE
        found = self._elements.choose(lambda cell: kind, scope.domain,
                                      lambda: self._leaf(scope, 0))
        if not found:
            return self._accumulate_element(scope)
        if kind == _SAME_STORE:
            return [f"{found[0].text} = 1;"]
        return [self._assignment(found[0].cell, found[0].text, scope)]

    def _declare(self, scope: Scope) -> list[str]:
        cell = Cell.draw(self._random, self._inputs.name("t"))
        line = self._assignment(cell, f"{cell.type.name} {cell.name}", scope)
        scope.variables.append(cell)
        return [line]

    def _update_variable(self, scope: Scope) -> list[str]:
        cell = self._random.choice(scope.variables)
        if self._random.random() < 0.25:
            return [self._assignment(cell, cell.name, scope)]
        return self._accumulation(
            cell, cell.name, self._random.choice(cell.operators()), scope)

    def _last_value(self, scope: Scope) -> list[str]:
        cell = self._scalar(_LAST_VALUE)
        return [self._assignment(cell, cell.name, scope)] if cell else []

    def _local_array(self, scope: Scope) -> list[str]:
        cell = Cell.draw(self._random, self._inputs.name("w"))
        items = [cast(cell.storable(self.value(scope, 0)), cell.type).text
                 for _ in range(3)]
        index = whole(fit(self.value(scope, 0), 0, len(items) - 1))
        scope.values.append(cell.read(f"{cell.name}[{index.text}]"))
        return [f"{cell.type.name} {cell.name}[] = {{{', '.join(items)}}};"]

    # Accumulations

    def _accumulate_element(self, scope: Scope) -> list[str]:
        found = self._elements.choose(
            lambda cell: self._random.choice(cell.operators()), scope.domain,
            lambda: self._leaf(scope, 0))
        if not found:
            return []
        element, symbol = found
        return self._accumulation(element.cell, element.text, symbol, scope)

    def _accumulate_scalar(self, scope: Scope) -> list[str]:
        cell = self._random.choice(self._memory.scalars)
        symbol = self.roles.get(cell) or self._random.choice(cell.operators())
        if symbol in cell.operators() and self._assign_role(cell, symbol):
            return self._accumulation(cell, cell.name, symbol, scope)
        return []

    def _accumulation(self, cell: Cell, target: str, symbol: str,
                      scope: Scope) -> list[str]:
        if symbol in ("min", "max"):
            return self._extreme(cell, target, symbol, scope)
        if symbol in ("&&", "||"):
            return [f"{target} = {target} {symbol} "
                    f"{self.condition(scope).text};"]
        term = self._term(cell, symbol, scope).text
        spellings = [f"{target} {symbol}= {term};",
                     f"{target} = {target} {symbol} {term};",
                     f"{target} = {term} {symbol} {target};"]
        if symbol == "+":
            spellings += [spellings[0], f"{target} -= {term};", f"{target}++;"]
        return [self._random.choice(spellings)]

    def _term(self, cell: Cell, symbol: str, scope: Scope) -> Value:
        if symbol == "*" and not cell.type.wraps:
            return arithmetic.choice(self.condition(scope), literal(-1),
                                     literal(1))
        value = self.value(scope)
        if cell.type.wraps:
            value = whole(value)
            if cell.type.bits < 32:
                value = fit(value, -999, 999)
            else:
                value = cast(value, cell.type)
            # Even factors would soon make every product 0.
            return (arithmetic.bitwise("|", value, literal(1))
                    if symbol == "*" else value)
        if symbol == "+":
            share = cell.take_share(len(scope.domain.points))
            return cast(fit(value, -share, share), cell.type)
        return cast(cell.storable(value), cell.type)

    def _candidate(self, cell: Cell, scope: Scope) -> tuple[str, str]:
        name = self._inputs.name("v")
        return name, self._assignment(cell, f"{cell.type.name} {name}", scope)

    def _extreme(self, cell: Cell, target: str, word: str,
                 scope: Scope) -> list[str]:
        name, declaration = self._candidate(cell, scope)
        better, worse = ("<", ">") if word == "min" else (">", "<")
        spellings = [
            f"if ({name} {better} {target}) {target} = {name};",
            f"{target} = {target} {worse}= {name} ? {name} : {target};"]
        if cell.type.real:
            suffix = "" if cell.type is DOUBLE else "f"
            spellings.append(f"{target} = f{word}{suffix}({target}, {name});")
        if self._cpp:
            spellings.append(f"{target} = std::{word}({target}, {name});")
        return [declaration, self._random.choice(spellings)]

    def _best(self, scope: Scope) -> list[str]:
        """A least or greatest value, and where it was found."""
        free = [cell for cell in self._memory.scalars
                if cell not in self.roles]
        if len(free) < 2 or not scope.domain.counters:
            return []
        best, place = self._random.sample(free, 2)
        self.roles[best] = self.roles[place] = TAKEN
        name, declaration = self._candidate(best, scope)
        symbol = self._random.choice(["<", "<=", ">", ">="])
        counter = place.storable(scope.domain.counter(0)).text
        return [declaration,
                *block(f"if ({name} {symbol} {best.name})",
                       [f"{best.name} = {name};",
                        f"{place.name} = {counter};"])]

    # Control flow

    def _if(self, condition: str, then: Scope, otherwise: Scope) -> list[str]:
        lines = block(f"if ({condition})", self._nested(then))
        if otherwise.domain.points and self._random.random() < 0.35:
            lines[-1:] = block("} else", self._nested(otherwise))
        return lines

    def _branch(self, scope: Scope) -> list[str]:
        return self._if(self.condition(scope).text, scope.nested(),
                        scope.nested())

    def _guarded(self, scope: Scope) -> list[str]:
        """Its subscripts may be out of bounds where the guard is false."""
        if not scope.domain.counters:
            return self._branch(scope)
        text, holds = draw_guard(self._random, self._inputs, scope.domain)
        passed = scope.domain.where(holds)
        if not passed.points:
            return []
        failed = scope.domain.where(lambda point: not holds(point))
        return self._if(text, scope.nested(passed), scope.nested(failed))

    def _checked_index(self, scope: Scope) -> list[str]:
        name, count = self._inputs.name("x"), self._random.choice([2, 5, 16])
        value = cast(fit(self.value(scope, 1), -count, 2 * count), INT)
        inside = scope.nested()
        inside.values += [Value(name, INT, 0, count - 1)] * 4
        return [f"int {name} = {value.text};",
                *block(f"if ({name} >= 0 && {name} < {count})",
                       self._nested(inside))]

    def _switch(self, scope: Scope) -> list[str]:
        selector = whole(fit(self.value(scope, 1), 0, 3))
        lines = []
        for label in "case 0:", "case 2:", "default:":
            lines += block(label, self._statements(scope.nested(), 1))
            if self._random.random() < 0.7:
                lines.append("break;")
        return block(f"switch ({selector.text})", lines)

    def _jump(self, scope: Scope) -> list[str]:
        if not scope.domain.counters:
            return []
        word = self._random.choice(
            ["break", "continue"] if scope.in_inner_loop else ["continue"])
        return [f"if {self.condition(scope).text} {word};"]

    def _inner_loop(self, scope: Scope) -> list[str]:
        """Its iterations may depend on each other."""
        most = min(_MAX_POINTS // len(scope.domain.points), 40)
        if most < 2:
            return []
        lines = self._declare(scope) if self._random.random() < 0.5 else []
        trips = self._random.randint(2, self._random.choice([min(5, most),
                                                             most]))
        if self._random.random() < 0.2:
            name = self._inputs.name("i")
            bound = cast(fit(self.value(scope, 1), 0, trips), INT)
            header = f"for (int {name} = 0; {name} < {bound.text}; {name}++)"
            domain = scope.domain.extended(name, INT,
                                           lambda point: range(trips))
        else:
            header, domain = draw_header(self._random, self._inputs,
                                         scope.domain, trips)
        inner = replace(scope.nested(domain), in_inner_loop=True)
        return lines + block(header, self._nested(inner))
