"""C expressions that have defined behaviour and exact results.

Each value carries the range that it can take, so an operation that could
overflow gets smaller operands. Reals only hold whole numbers that they can
represent, so neither rounding nor the order of a sum changes a bit.
"""
import operator
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Type:
    name: str
    bits: int
    low: int
    high: int
    real: bool = False

    @property
    def signed(self) -> bool:
        return self.low < 0

    @property
    def wraps(self) -> bool:
        """Whether `x += y` is defined for every x, given a small y."""
        return not self.signed or self.bits < 32


def _signed(name: str, bits: int) -> Type:
    return Type(name, bits, -2 ** (bits - 1), 2 ** (bits - 1) - 1)


def _unsigned(name: str, bits: int) -> Type:
    return Type(name, bits, 0, 2 ** bits - 1)


BOOL = _unsigned("bool", 1)
CHAR, UCHAR = _signed("int8_t", 8), _unsigned("uint8_t", 8)
SHORT, USHORT = _signed("short", 16), _unsigned("uint16_t", 16)
INT, UINT = _signed("int", 32), _unsigned("unsigned", 32)
LONG, ULONG = _signed("long", 64), _unsigned("size_t", 64)
FLOAT = Type("float", 32, -2 ** 24, 2 ** 24, real=True)
DOUBLE = Type("double", 64, -2 ** 53, 2 ** 53, real=True)
# The usual types come twice, to be drawn more often.
TYPES = (BOOL, CHAR, UCHAR, SHORT, USHORT, INT, INT, UINT, UINT, LONG, ULONG,
         FLOAT, FLOAT, DOUBLE, DOUBLE)

_RING = {"+": operator.add, "-": operator.sub, "*": operator.mul}
# The product of two such operands is exact in every promoted type.
_SAFE_OPERAND = 1000


@dataclass(frozen=True)
class Value:
    """`text` needs no parentheses around it."""

    text: str
    type: Type
    low: int
    high: int

    def within(self, low: int, high: int) -> bool:
        return low <= self.low and self.high <= high


def literal(number: int) -> Value:
    return Value(f"({number})" if number < 0 else str(number),
                 INT if abs(number) <= INT.high else LONG, number, number)


def truth(text: str) -> Value:
    return Value(f"({text})", INT, 0, 1)


def promoted(kind: Type) -> Type:
    return INT if kind.bits < 32 else kind


def common_type(left: Value, right: Value) -> Type:
    return max(promoted(left.type), promoted(right.type),
               key=lambda kind: (kind.real, kind.bits, not kind.signed))


def _wrapped(text: str, kind: Type, low: int, high: int) -> Value:
    value = Value(text, kind, low, high)
    if value.within(kind.low, kind.high):
        return value
    return Value(text, kind, kind.low, kind.high)


def cast(value: Value, kind: Type) -> Value:
    if value.type.real or kind.real:
        value = fit(value, kind.low, kind.high)
    return _wrapped(f"({kind.name}){value.text}", kind, value.low, value.high)


def whole(value: Value) -> Value:
    if not value.type.real:
        return value
    return cast(value, INT if value.within(INT.low, INT.high) else LONG)


def fit(value: Value, low: int, high: int) -> Value:
    """Brings a value into a range that holds 0, by a remainder."""
    if value.within(low, high):
        return value
    value = whole(value)
    if low == 0 and value.low < 0:
        value = cast(value, UINT)
    largest = min(high, -low or high, 2 ** 40)
    modulus = literal(largest + 1)
    return Value(f"({value.text} % {modulus.text})",
                 common_type(value, modulus),
                 -largest if value.low < 0 else 0, largest)


def _operands(left: Value, right: Value) -> tuple[Value, Value]:
    """Applies the usual conversions, and keeps them exact."""
    kind = common_type(left, right)

    def converted(value: Value) -> Value:
        if kind.real:
            value = fit(value, kind.low, kind.high)
        return _wrapped(value.text, kind, value.low, value.high)

    return converted(left), converted(right)


def ring(symbol: str, left: Value, right: Value) -> Value:
    """A sum, a difference or a product."""
    a, b = _operands(left, right)
    corners = [_RING[symbol](x, y)
               for x in (a.low, a.high) for y in (b.low, b.high)]
    result = Value(f"({a.text} {symbol} {b.text})", a.type,
                   min(corners), max(corners))
    if a.type.signed and not result.within(a.type.low, a.type.high):
        return ring(symbol, fit(left, -_SAFE_OPERAND, _SAFE_OPERAND),
                    fit(right, -_SAFE_OPERAND, _SAFE_OPERAND))
    return _wrapped(result.text, result.type, result.low, result.high)


def division(symbol: str, left: Value, right: Value) -> Value:
    """A quotient or a remainder, by a number from 1 to 12."""
    divisor = ring("+", whole(fit(right, 0, 11)), literal(1))
    a, b = _operands(whole(left), divisor)
    low, high = min(a.low, 0), max(a.high, 0)
    if symbol == "%":
        low, high = max(low, -b.high), min(high, b.high)
    return Value(f"({a.text} {symbol} {b.text})", a.type, low, high)


def bitwise(symbol: str, left: Value, right: Value) -> Value:
    a, b = _operands(whole(left), whole(right))
    size = 2 ** max(abs(end).bit_length()
                    for end in (a.low, a.high, b.low, b.high))
    return _wrapped(f"({a.text} {symbol} {b.text})", a.type,
                    -size if min(a.low, b.low) < 0 else 0, size - 1)


def shift(symbol: str, left: Value, right: Value) -> Value:
    left = whole(left)
    if symbol == "<<":
        left = cast(left, ULONG if left.type.bits == 64 else UINT)
    kind = promoted(left.type)
    count = whole(fit(right, 0, kind.bits - 1))
    high = left.high << count.high if symbol == "<<" else max(left.high, 0)
    return _wrapped(f"({left.text} {symbol} {count.text})", kind,
                    min(left.low, 0), high)


def comparison(symbol: str, left: Value, right: Value) -> Value:
    a, b = _operands(left, right)
    return truth(f"{a.text} {symbol} {b.text}")


def choice(condition: Value, left: Value, right: Value) -> Value:
    a, b = _operands(left, right)
    return Value(f"({condition.text} ? {a.text} : {b.text})", a.type,
                 min(a.low, b.low), max(a.high, b.high))


def real_extreme(function: str, left: Value, right: Value) -> Value:
    """`fmin` or `fmax`."""
    a, b = cast(left, DOUBLE), cast(right, DOUBLE)
    return Value(f"{function}({a.text}, {b.text})", DOUBLE,
                 min(a.low, b.low), max(a.high, b.high))


def rounded_quarter(function: str, value: Value) -> Value:
    """`floorf` or its like, of a fraction that is exact."""
    value = cast(value, FLOAT)
    return replace(value, text=f"{function}({value.text} * 0.25f)",
                   low=value.low // 4, high=value.high // 4 + 1)
