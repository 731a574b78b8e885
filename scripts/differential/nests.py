"""Loop headers and conditions, with the iterations that they let through."""
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

from .arithmetic import (CHAR, INT, LONG, SHORT, UCHAR, UINT, ULONG, Type,
                         Value)
from .independence import Point
from .storage import MAX_STEPS

# Within a family, a subscript that wraps on its way still ends up right.
_FAMILIES = ((INT,), (INT,), (INT, INT, LONG, SHORT, CHAR), (LONG,),
             (UINT, UINT, INT, UCHAR), (ULONG, ULONG, INT, LONG))
# OpenMP counts a loop's iterations in the type of its counter, and gcc skips
# some loops that count an `unsigned` down.
CANONICAL_FAMILIES = ((INT,), (INT,), (INT,), (LONG,), (ULONG, ULONG, LONG))
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "==": operator.eq, "!=": operator.ne}


class Inputs:
    """The values that some loops get from outside, as locals or arguments."""

    def __init__(self, random: Random, name: Callable[[str], str],
                 families: Sequence[tuple[Type, ...]] = _FAMILIES) -> None:
        self._random = random
        self.name = name
        self.family = random.choice(families)
        self.signed = all(kind.signed for kind in self.family)
        # Each is a declaration, and the expression that it gets.
        self.bindings: list[tuple[str, str]] = []

    def type_for(self, low: int, high: int) -> Type:
        return self._random.choice(
            [kind for kind in self.family
             if kind.low <= low and high <= kind.high])

    def variable(self, kind: Type, expression: str) -> str:
        name = self.name("n")
        self.bindings.append((f"{kind.name} {name}", expression))
        return name

    def number(self, value: int) -> str:
        """A literal, or a variable whose value shows only at launch."""
        if self._random.random() < 0.55:
            return str(value)
        return self.variable(self.type_for(min(value, 0), value), str(value))

    def plus(self, text: str, value: int) -> str:
        if not text:
            return self.number(value)
        if not value:
            return text
        return f"{text} {'+' if value > 0 else '-'} {self.number(abs(value))}"


@dataclass(frozen=True)
class Domain:
    """The counters in scope, and at least all the values that they take."""

    counters: tuple[tuple[str, Type], ...] = ()
    points: tuple[Point, ...] = ((),)

    def counter(self, level: int) -> Value:
        name, kind = self.counters[level]
        values = [point[level] for point in self.points]
        return Value(name, kind, min(values), max(values))

    def where(self, holds: Callable[[Point], bool]) -> "Domain":
        return replace(self, points=tuple(filter(holds, self.points)))

    def extended(self, name: str, kind: Type,
                 values: Callable[[Point], range]) -> "Domain":
        return Domain((*self.counters, (name, kind)),
                      tuple((*point, value) for point in self.points
                            for value in values(point)))


def _advance(random: Random, inputs: Inputs, name: str, step: int) -> str:
    sign = "+" if step > 0 else "-"
    if abs(step) == 1:
        return random.choice([f"{name}{sign * 2}", f"{sign * 2}{name}"])
    return f"{name} {sign}= {inputs.number(abs(step))}"


def _triangular(random: Random, inputs: Inputs, outer: Domain,
                trips: int) -> tuple[str, Domain]:
    """A loop with a bound that follows an outer counter."""
    level = random.randrange(len(outer.counters))
    other, name = outer.counter(level), inputs.name("i")
    kind = inputs.type_for(min(other.low, 0), other.high + trips + 1)

    def follows(offset: int) -> tuple[str, Callable[[Point], int]]:
        return (inputs.plus(other.text, offset),
                lambda point: point[level] + offset)

    def fixed(value: int) -> tuple[str, Callable[[Point], int]]:
        return inputs.number(value), lambda point: value

    shape = random.choice(["upper", "lower", "band"])
    if other.high - other.low > 2 * trips:
        shape = "band"
    first, start = (fixed(other.low) if shape == "lower"
                    else follows(random.randrange(2)))
    bound, end = (fixed(other.high + 1) if shape == "upper"
                  else follows(trips if shape == "band" else 1))
    return (f"for ({kind.name} {name} = {first}; {name} < {bound}; {name}++)",
            outer.extended(name, kind,
                           lambda point: range(start(point), end(point))))


def _rectangular(random: Random, inputs: Inputs, outer: Domain, trips: int,
                 canonical: bool = False) -> tuple[str, Domain]:
    name = inputs.name("i")
    stride = random.choice([1, 1, 1, 1, 2, 3])
    step = random.choice([stride, stride, stride, -stride])
    low = random.choice([0, 0, 0, 1, 2, 5, -3 if inputs.signed else 0])
    if step < 0 and not inputs.signed:
        low += stride
    values = range(low, low + trips * stride, stride)[::step // stride]
    kind = inputs.type_for(min(low, values.stop, 0), max(values) + stride)

    direction = step // stride
    strict = "<" if step > 0 else ">"
    slack = direction * random.randrange(stride)
    symbol, end = random.choice([
        (strict, values.stop - slack), (strict, values.stop - slack),
        (f"{strict}=", values[-1] + slack), ("!=", values.stop)])
    if canonical and symbol == "!=" and stride > 1:
        symbol = strict
    if (symbol == "<" and not outer.counters and not canonical
            and random.random() < 0.3):
        # The loop shrinks with each step of time, at times to nothing.
        shrink = (end - low) // random.choice([MAX_STEPS - 1, 5])
        bound = inputs.variable(kind, f"{end} - {shrink} * step")
    else:
        bound = inputs.number(end)
    return (f"for ({kind.name} {name} = {inputs.number(values[0])}; "
            f"{name} {symbol} {bound}; "
            f"{_advance(random, inputs, name, step)})",
            outer.extended(name, kind, lambda point: values))


def draw_header(random: Random, inputs: Inputs, outer: Domain,
                trips: int) -> tuple[str, Domain]:
    """A loop of about `trips` iterations, and the domain of its body."""
    if outer.counters and random.random() < 0.25:
        header, inner = _triangular(random, inputs, outer, trips)
        if inner.points:
            return header, inner
    return _rectangular(random, inputs, outer, trips)


def draw_canonical_header(random: Random, inputs: Inputs, outer: Domain,
                          trips: int) -> tuple[str, Domain]:
    """A loop that OpenMP can collapse, and that has a last iteration."""
    return _rectangular(random, inputs, outer, trips, canonical=True)


def draw_guard(random: Random, inputs: Inputs, domain: Domain
               ) -> tuple[str, Callable[[Point], bool]]:
    """A condition on the counters, and the same as a function."""
    level, other = (random.randrange(len(domain.counters)) for _ in range(2))
    name = domain.counters[level][0]
    symbol = random.choice(list(COMPARISONS))
    compare = COMPARISONS[symbol]
    sample = random.choice(domain.points)
    shape = random.choice(["edge", "edge", "diagonal", "remainder", "both"])
    if shape == "both":
        left_text, left = draw_guard(random, inputs, domain)
        right_text, right = draw_guard(random, inputs, domain)
        word, join = random.choice([("&&", all), ("||", any)])
        return (f"({left_text} {word} {right_text})",
                lambda point: join((left(point), right(point))))
    if shape == "remainder":
        modulus = random.choice([2, 3, 4])
        return (f"{name} % {inputs.number(modulus)} == 0",
                lambda point: point[level] % modulus == 0)
    if shape == "diagonal" and other != level:
        offset = random.randrange(3)
        right_text = inputs.plus(domain.counters[other][0], offset)
        return (f"{name} {symbol} {right_text}",
                lambda point: compare(point[level], point[other] + offset))
    counter = domain.counter(level)
    edge = random.choice([counter.low, counter.high, sample[level]])
    return (f"{name} {symbol} {inputs.number(edge)}",
            lambda point: compare(point[level], edge))
