"""Pointers that may reach another file, which keeps, stores and uses them."""
from random import Random

from .loops import block
from .routines import PARALLEL, Routine

STRANGER_DECLARATIONS = """\
struct cursor { long steps; int *at; };
void keep(int slot, int *array);
void keep_bits(int slot, uintptr_t array);
void keep_place(int **place);
void keep_cursor(struct cursor cursor);
int *fetch(int slot, int *otherwise);
void plant(int slot, int **place);
long stir(int at);
void forget(void);
"""
STRANGER_DEFINITIONS = """\
static int *kept[4], **kept_place;

void keep(int slot, int *array) { kept[slot] = array; }
void keep_bits(int slot, uintptr_t array) { kept[slot] = (int *)array; }
void keep_place(int **place) { kept_place = place; }
void keep_cursor(struct cursor cursor) { kept[0] = cursor.at; }
int *fetch(int slot, int *otherwise) {
  return kept[slot] ? kept[slot] : otherwise;
}
void plant(int slot, int **place) { *place = fetch(slot, *place); }

long stir(int at) {
  long sum = 0;
  kept[3] = kept_place ? *kept_place : 0;
  for (int slot = 0; slot < 4; slot++)
    if (kept[slot]) sum += kept[slot][at]++;
  return sum;
}

void forget(void) {
  memset(kept, 0, sizeof kept);
  kept_place = 0;
}
"""

_LENGTH = 200
_POINTERS = ("p0", "p1", "p2", "first.at", "second.at", "table[step]")
_MOVES = ("{to} = {source};", "{to} = round % 2 ? {source} : {to};",
          "{to} = {name}_same({source});", "{name}_put(&{to}, {source});",
          "memcpy(&{to}, &spare, sizeof spare);", "spare = {source};",
          "first = second;")
_LEAKS = ("keep({slot}, {source});",
          "keep_bits({slot}, (uintptr_t){source});", "keep_place(&{source});",
          "keep_cursor(first);", "{to} = fetch({slot}, {source});",
          "plant({slot}, &{to});", "{name}_leak({source});",
          "memcpy(&bits, &{source}, sizeof bits), keep_bits({slot}, bits);")
_USES = ('printf("stirred %ld\\n", stir({at}));',
         'printf("element %d\\n", {source}[{at}]);', "{to}[{at}] += round;")


def write_escapes(random: Random, name: str) -> Routine:
    def statement(forms: tuple[str, ...]) -> str:
        return random.choice(forms).format(
            to=random.choice(_POINTERS), source=random.choice(_POINTERS),
            slot=random.randrange(3), at=random.randrange(_LENGTH), name=name)

    def statements() -> list[str]:
        return [statement(forms) for forms in random.choices(
            (_MOVES, _LEAKS, _USES), (4, 2, 3), k=random.randint(1, 4))]

    blocks = [f"b{number}" for number in range(6)]
    body = [*statements(), f"int *changed = {random.choice(_POINTERS)};",
            PARALLEL, *block(f"for (int i = 0; i < {_LENGTH}; i++)",
                             ["changed[i] = (changed[i] * 3 + i) % 1009;"]),
            statement(_USES[:1]), *statements()]
    return Routine(
        [*(f"int *{each} = (int *)calloc({_LENGTH}, sizeof(int));"
           for each in blocks),
         f"int *p0 = b0, *p1 = b1, *p2 = {name}_own, *spare = b2;",
         "struct cursor first = {0, b3}, second = {1, b4};",
         "int *table[8] = {b5, b5, b5, b5, b5, b5, b5, b5};",
         "uintptr_t bits = 0;",
         *block("for (int round = 0; round < 4; round++)", body), "forget();",
         *(f'printf("block %d\\n", {each}[7]), free({each});'
           for each in blocks)],
        [f"static int {name}_own[{_LENGTH}];",
         f"static int *{name}_same(int *array) {{ return array; }}",
         f"static void {name}_put(int **to, int *array) {{ *to = array; }}",
         f"static void {name}_leak(int *array) {{ keep(1, array); }}"])
