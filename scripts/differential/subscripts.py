"""Elements of arrays, with subscripts that stay within bounds."""
import operator
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from .arithmetic import Value, fit, whole
from .independence import Ledger, Point, Use, owners_of
from .nests import Domain, Inputs
from .storage import Array, Cell, Home, Memory

_ATTEMPTS = 12


@dataclass
class Subscript:
    """Has `text + offset` as its value. One that comes from data has no
    `values`, and may be anything below `span`."""

    text: str
    offset: int
    values: list[int] | None
    span: int = 1


@dataclass
class Element:
    cell: Cell
    text: str
    # Where it was chosen, and what it is at each point there.
    domain: Domain
    positions: list[int] | range


class Elements:
    """Chooses the elements that one loop uses."""

    def __init__(self, random: Random, memory: Memory, inputs: Inputs,
                 depth: int, by_name: bool) -> None:
        """`depth` loops are marked. With `by_name`, the program's own
        variables are in scope."""
        self._random, self._memory, self._inputs = random, memory, inputs
        self._ledger, self._depth, self._by_name = Ledger(), depth, by_name
        self._views: dict[tuple[Array, int], str] = {}
        self._order = ""
        self._chosen: list[Element] = []

    def choose(self, kind_for: Callable[[Cell], str], domain: Domain,
               data: Callable[[], Value]) -> tuple[Element, str] | None:
        """An element that can be used in the way that `kind_for` says, and
        that way. `data` gives a value to make a subscript from."""
        for _ in range(_ATTEMPTS):
            again = [known for known in self._chosen if known.domain is domain]
            if again and self._random.random() < 0.3:
                element: Element | None = self._random.choice(again)
            else:
                element = self._draw(domain, data)
            if element is None:
                continue
            kind = kind_for(element.cell)
            if self._ledger.admit(element.cell, self._use(element, kind)):
                # A subscript from data may name a variable of this block only.
                if isinstance(element.positions, list):
                    self._chosen.append(element)
                return element, kind
        return None

    def extents(self) -> list[str]:
        """Sections that cover the arrays behind the loop's pointers."""
        return [f"{name}[0:{array.size}]"
                for (array, shift), name in self._views.items()
                if array.is_flat and not shift and name != array.name
                and sum(key[0] is array for key in self._views) == 1]

    def _use(self, element: Element, kind: str) -> Use:
        iterations = [point[:self._depth] for point in element.domain.points]
        if isinstance(element.positions, range):
            owner: Point | None = None
            if len(set(iterations)) == 1:
                owner = iterations[0]
            return Use(kind, dict.fromkeys(element.positions, owner))
        return Use(kind, owners_of(zip(element.positions, iterations)))

    def _draw(self, domain: Domain,
              data: Callable[[], Value]) -> Element | None:
        array = self._random.choice(self._memory.arrays)
        cell = self._random.choice(array.cells)
        if array.is_flat:
            return self._flat(array, cell, domain, data)
        row, column = (self._placed(self._affine(domain), length)
                       for length in array.shape)
        if not (row and row.values and column and column.values):
            return None
        text = (f"{self._view(array, 0)}[{self._spell(row, 0)}]"
                f"[{self._spell(column, 0)}]{array.member(cell)}")
        return Element(cell, text, domain,
                       [(y + row.offset) * array.shape[1] + x + column.offset
                        for y, x in zip(row.values, column.values)])

    def _flat(self, array: Array, cell: Cell, domain: Domain,
              data: Callable[[], Value]) -> Element | None:
        shape = self._random.choices(
            [self._affine, self._divided, self._permuted,
             lambda domain: self._from_data(data())], [12, 1, 1, 2])[0]
        subscript = self._placed(shape(domain), array.size)
        if not subscript:
            return None
        offset = subscript.offset
        positions: list[int] | range = range(offset, offset + subscript.span)
        if subscript.values:
            positions = [value + offset for value in subscript.values]
        shift = 0
        if self._random.random() < 0.25:
            # Only a signed subscript can reach below its pointer.
            signed = self._inputs.signed and subscript.values
            shift = self._random.choice(
                [min(positions), max(positions) if signed else 0])
        text = (f"{self._view(array, shift)}[{self._spell(subscript, shift)}]"
                + array.member(cell))
        return Element(cell, text, domain, positions)

    def _spell(self, subscript: Subscript, shift: int) -> str:
        return self._inputs.plus(subscript.text, subscript.offset - shift)

    def _view(self, array: Array, shift: int) -> str:
        """A name for the array, from element `shift` on."""
        if (array, shift) not in self._views:
            name = array.name
            visible = self._by_name or array.home is Home.STATIC
            if shift or not visible or self._random.random() < 0.2:
                name = self._inputs.name("p")
                start = array.address + (f" + {shift}" if shift else "")
                self._inputs.bindings.append((array.pointer(name), start))
            self._views[array, shift] = name
        return self._views[array, shift]

    def _placed(self, subscript: Subscript | None,
                length: int) -> Subscript | None:
        """Moves a subscript into an array, most often against one end."""
        if not subscript:
            return None
        values = subscript.values or [0, subscript.span - 1]
        first, last = -min(values), length - 1 - max(values)
        if first > last:
            return None
        subscript.offset = self._random.choice(
            [first, last, min(max(0, first), last),
             self._random.randint(first, last)])
        return subscript

    def _strides(self, domain: Domain) -> list[int]:
        random, levels = self._random, len(domain.counters)
        shape = random.choices(["dense", "one", "any"], [5, 3, 2])[0]
        if shape == "any" or not levels:
            return [random.choice([0, 0, 1, 1, -1, 2, 3, 7])
                    for _ in range(levels)]
        strides = [0] * levels
        stride = random.choice([1, 1, 1, 1, 2, 3, -1])
        inner_first = list(reversed(range(levels)))
        if shape == "one" or random.random() < 0.3:
            random.shuffle(inner_first)
        for level in inner_first[:1 if shape == "one" else levels]:
            strides[level] = stride
            counter = domain.counter(level)
            stride *= counter.high - counter.low + random.choice([1, 1, 2])
        return strides

    def _affine(self, domain: Domain) -> Subscript:
        strides = self._strides(domain)
        terms = []
        for (name, _), stride in zip(domain.counters, strides):
            if abs(stride) == 1 and self._random.random() < 0.9:
                terms.append(f"{'+' if stride > 0 else '-'} {name}")
            elif stride:
                terms.append(f"+ {name} * {self._inputs.number(stride)}")
        return Subscript(" ".join(terms).removeprefix("+ "), 0,
                         [sum(map(operator.mul, strides, point))
                          for point in domain.points])

    def _divided(self, domain: Domain) -> Subscript | None:
        inner = self._affine(domain)
        assert inner.values
        inner.offset = self._random.randrange(3) - min(inner.values)
        symbol, divide, divisor = self._random.choice([
            ("/", operator.floordiv, self._random.randint(2, 5)),
            ("%", operator.mod, self._random.randint(2, 40))])
        return Subscript(f"({self._spell(inner, 0)}) {symbol} "
                         + self._inputs.number(divisor), 0,
                         [divide(value + inner.offset, divisor)
                          for value in inner.values])

    def _permuted(self, domain: Domain) -> Subscript | None:
        order = self._memory.order
        inner = self._placed(self._affine(domain), len(order))
        if not inner or not inner.values:
            return None
        if not self._order:
            self._order = self._inputs.name("order")
            self._inputs.bindings.append(
                (f"const int *{self._order}", "order"))
        return Subscript(f"{self._order}[{self._spell(inner, 0)}]", 0,
                         [order[at + inner.offset] for at in inner.values])

    def _from_data(self, value: Value) -> Subscript:
        span = self._random.choice([2, 5, 8, 16, 30])
        return Subscript(whole(fit(value, 0, span - 1)).text, 0, None, span)
