"""The variables and arrays of a program, and the values that they hold."""
import math
from dataclasses import dataclass
from enum import Enum
from random import Random

from .arithmetic import BOOL, TYPES, Type, Value, fit

# Statements run at most this often, through the time loop.
MAX_STEPS = 3
_SUMS = 15
_SMALL = 128


@dataclass(eq=False)
class Cell:
    """A variable, or one field of all the elements of an array.

    A cell of a type that could overflow only gets small values. If it has
    `room`, sums may add to them, and each statement takes an equal share.
    """

    name: str
    type: Type
    room: int
    sums_left: int = _SUMS

    @classmethod
    def draw(cls, random: Random, name: str) -> "Cell":
        kind = random.choice(TYPES)
        has_room = not kind.wraps and random.random() < 0.6
        return cls(name, kind, kind.high // 4 if has_room else 0)

    def read(self, text: str) -> Value:
        if self.type.wraps:
            return Value(text, self.type, self.type.low, self.type.high)
        bound = self.room or _SMALL
        return Value(text, self.type, -bound, bound)

    def storable(self, value: Value) -> Value:
        if not self.type.wraps:
            return fit(value, 1 - _SMALL, _SMALL - 1)
        if value.type.real:
            return fit(value, self.type.low, self.type.high)
        return value

    def operators(self) -> list[str]:
        """The accumulations that keep the cell within its range."""
        found = ["&&", "||"]
        if self.type is BOOL:
            return found
        found += ["min", "max"]
        if self.type.wraps or (self.room and self.sums_left):
            found += ["+"] * 6 + ["*"]
        if not self.type.real and not self.room:
            found += ["&", "|", "^"]
        return found

    def take_share(self, terms: int) -> int:
        """Returns how large each term of one more sum may be."""
        self.sums_left -= 1
        return self.room // ((_SUMS + 1) * MAX_STEPS * terms)


class Home(Enum):
    STATIC = "static"
    STACK = "stack"
    HEAP = "heap"
    VECTOR = "vector"
    ROWS = "a table of row pointers"


@dataclass(eq=False)
class Array:
    """With several cells, the elements are records."""

    name: str
    home: Home
    shape: tuple[int, ...]
    cells: list[Cell]

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def is_flat(self) -> bool:
        return len(self.shape) == 1

    @property
    def is_plain(self) -> bool:
        return self.is_flat and len(self.cells) == 1

    @property
    def element(self) -> str:
        if len(self.cells) > 1:
            return f"struct {self.name}_record"
        return self.cells[0].type.name

    @property
    def address(self) -> str:
        return f"{self.name}.data()" if self.home is Home.VECTOR else self.name

    def member(self, cell: Cell) -> str:
        return f".{cell.name}" if len(self.cells) > 1 else ""

    def at(self, cell: Cell, position: str) -> str:
        """An element, counted through all rows."""
        if self.is_flat:
            return f"{self.name}[{position}]{self.member(cell)}"
        width = self.shape[1]
        return (f"{self.name}[{position} / {width}][{position} % {width}]"
                + self.member(cell))

    def pointer(self, name: str) -> str:
        """Declares a pointer that can stand for the array."""
        if self.is_flat:
            return f"{self.element} *{name}"
        if self.home is Home.ROWS:
            return f"{self.element} **{name}"
        return f"{self.element} (*{name})[{self.shape[1]}]"

    def record_definition(self) -> list[str]:
        if len(self.cells) == 1:
            return []
        fields = " ".join(f"{cell.type.name} {cell.name};"
                          for cell in self.cells)
        return [f"{self.element} {{ {fields} }};"]

    def creation(self) -> list[str]:
        name, length = self.name, self.shape[0]
        if self.home is Home.STATIC:
            return []
        if self.home is Home.STACK:
            return [f"{self.declarator()};"]
        if self.home is Home.VECTOR:
            return [f"std::vector<{self.element}> {name}({length});"]
        lines = [f"{self.pointer(name)} = ({self.pointer('')})"
                 f"calloc({length}, sizeof *{name});"]
        if self.home is Home.ROWS:
            lines.append(f"for (int k = 0; k < {length}; k++) {name}[k] = "
                         f"({self.element} *)"
                         f"calloc({self.shape[1]}, sizeof **{name});")
        return lines

    def release(self) -> list[str]:
        if self.home is Home.ROWS:
            return [f"for (int k = 0; k < {self.shape[0]}; k++) "
                    f"free({self.name}[k]);", f"free({self.name});"]
        return [f"free({self.name});"] if self.home is Home.HEAP else []

    def declarator(self) -> str:
        lengths = "".join(f"[{length}]" for length in self.shape)
        return f"{self.element} {self.name}{lengths}"


@dataclass
class Memory:
    """All that a program's loops can use."""

    arrays: list[Array]
    scalars: list[Cell]
    # The scalars that are at file scope.
    statics: list[Cell]
    # The contents of `order`, a permutation that nothing writes.
    order: list[int]
