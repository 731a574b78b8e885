"""Loops over records whose fields are not where a simple rule puts them."""
import itertools
from dataclasses import dataclass
from random import Random

from .flavours import Flavour
from .loops import block
from .routines import PARALLEL, Routine

_WIDE = ("double", "long", "int", "float")
_NARROW = ("char", "char", "short", "uint8_t", "bool", "enum tone")
_BIT_FIELDS = (("unsigned", 31), ("int", 31), ("uint8_t", 8), ("short", 16),
               ("size_t", 20))
# A derived class may use the padding at the end of a base that is not plain
# old data. The compilers differ on whether a base with one of these is.
_DISPUTED_EXTRAS = ("{}() = default;", "char preset = 1;")
_BASE_EXTRAS = ("", "{}() {{}}", "~{}() {{}}", "private: char hidden;",
                *_DISPUTED_EXTRAS)


@dataclass
class _Field:
    path: str
    type: str


class _Writer:
    def __init__(self, random: Random, flavour: Flavour, name: str) -> None:
        self._random, self._cpp, self._name = random, flavour.cpp, name
        self._numbers = itertools.count()
        self._routine = Routine([])

    def write(self) -> Routine:
        random = self._random
        record, fields = self._record(random.choice([0, 1, 1, 2]))
        count = random.choice([2, 5, 37, 130])
        header = f"for (int i = 0; i < {count}; i++)"
        fill = [self._store(field, f"(long)(scramble(i + step + {salt}) % 401)"
                                   " - 200")
                for salt, field in enumerate(fields)]
        body = [self._statement(fields) for _ in range(random.randint(2, 5))]
        body.append(f"total += {self._value(fields)} + (long)sizeof r[i];")
        digest = [f"digest = digest * 31 + (long){self._at(field)};"
                  for field in fields]
        self._routine.lines = [
            *self._array(record, count), "long total = 0;",
            "size_t digest = 0;", *block(header, fill), PARALLEL,
            *block(header, body), *block(header, digest),
            'printf("records %ld %zx\\n", total, digest);']
        return self._routine

    def _array(self, record: str, count: int) -> list[str]:
        return self._random.choice([
            [f"{record} r[{count}];"],
            [f"static {record} all[{count}];", f"{record} *r = all;"]])

    # Types

    def _member(self, kinds: tuple[str, ...]) -> tuple[str, _Field]:
        random, name = self._random, f"m{next(self._numbers)}"
        kind, suffix = random.choice(kinds), ""
        chance = random.random()
        if chance < 0.2:
            kind, most = random.choice(_BIT_FIELDS)
            suffix = f" : {random.randint(2, most)}"
            if random.random() < 0.15:
                suffix += f"; int : {random.choice([0, 3])}"
        elif chance < 0.21:
            # In C, gcc computes in the field's own width, and Clang does not.
            kind, suffix = "size_t", f" : {random.randint(33, 60)}"
            self._routine.excuses.append("compilers-differ")
        elif chance < 0.26:
            suffix = f" __attribute__((aligned({random.choice([2, 8, 16])})))"
        elif chance < 0.3:
            suffix = " __attribute__((packed))"
        elif chance < 0.36:
            return f"{kind} {name}[3];", _Field(f"{name}[2]", kind)
        return f"{kind} {name}{suffix};", _Field(name, kind)

    def _record(self, depth: int, extra: str = "") -> tuple[str, list[_Field]]:
        random = self._random
        tag = f"{self._name}_record{next(self._numbers)}"
        # A wide field before narrow ones leaves padding at the end.
        members = [self._member(_NARROW if depth else _WIDE)] + [
            self._member(random.choice([_NARROW, _NARROW, _WIDE]))
            for _ in range(random.randint(1, 3))]
        lines = [line for line, _ in members]
        fields = [field for _, field in members]
        packings = [""] * 6 + ["aligned(32)"]
        # Packing would run the constructors of parts at misaligned addresses.
        if not (depth and self._cpp):
            packings += ["packed", "packed", "pragma"]
        packing = random.choice(packings)
        base = ""
        if depth and self._cpp and random.random() < 0.8:
            base_extra = random.choice(_BASE_EXTRAS)
            base, inherited = self._record(depth - 1, base_extra)
            base = f" : {base.removeprefix('struct ')}"
            fields += inherited
        elif depth:
            inner, held = self._record(depth - 1)
            name = f"m{next(self._numbers)}"
            lines.insert(random.randrange(2), f"{inner} {name};")
            fields += [_Field(f"{name}.{field.path}", field.type)
                       for field in held]
        if extra in _DISPUTED_EXTRAS:
            self._routine.excuses.append("compilers-differ")
        attribute = ("" if packing in ("", "pragma")
                     else f"__attribute__(({packing})) ")
        lines = block(f"struct {attribute}{tag}{base}",
                      lines + [extra.format(tag)] * bool(extra))
        lines[-1] += ";"
        if packing == "pragma":
            lines = [f"#pragma pack(push, {random.choice([1, 2, 4])})", *lines,
                     "#pragma pack(pop)"]
        self._routine.types += lines
        return f"struct {tag}", fields

    # Statements. No value is large enough to overflow a `long`.

    @staticmethod
    def _at(field: _Field) -> str:
        return f"r[i].{field.path}"

    def _value(self, fields: list[_Field]) -> str:
        first, second = map(self._at, self._random.choices(fields, k=2))
        # The comparison shows the type that a narrow field is promoted to.
        return self._random.choice([
            f"((long){first} % 1000 * 3 + (long){second} % 1000 + i) % 300",
            f"(long){first} % 1000 + ({second} / 2 - 60 < 0)"])

    def _store(self, field: _Field, value: str) -> str:
        if field.type == "enum tone":
            value = f"({value}) & 3"
        return f"{self._at(field)} = ({field.type})({value});"

    def _statement(self, fields: list[_Field]) -> str:
        field = self._random.choice(fields)
        if field.type != "enum tone" and self._random.random() < 0.3:
            return f"{self._at(field)} -= i % 5;"
        return self._store(field, self._value(fields))


def write_layouts(random: Random, flavour: Flavour, name: str) -> Routine:
    return _Writer(random, flavour, name).write()
