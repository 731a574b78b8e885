// Another file sees current data in each array whose address has reached it, in whichever way.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 10000 };
struct Holder {
  long count;
  int *data;
};
struct Handle {
  uintptr_t bits;
};
extern int *published;
void keep(int *array);
void keepBits(uintptr_t bits);
void keepHolder(struct Holder *holder);
void keepCopy(struct Holder holder);
void keepList(int count, ...);
void keepFrom(int *(*give)(void));
int **place(void);
uintptr_t placeBits(void);
int look(void);
int lookByName(void);
int lookByCall(void);

static void step(int *field, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    field[i] = (field[i] * 3 + i) % 1009;
}

static int *fresh(void) { return calloc(N, sizeof(int)); }
static int *given, behindCall[N];
int named[N];
static int *give(void) { return given; }
int peek(void) { return behindCall[5]; }
static void pass(int *array) { keep(array + 1); }

void fill(int **result) {
  int *made = calloc(N, sizeof *made);
  *result = made;
  step(made, N);
  printf("%d\n", look());
}
void fillFromOutside(void);

#define SHOW(array) \
  step(array, N); \
  printf("%d\n", look())

int main(void) {
  int *direct = calloc(N, sizeof(int));
  keep(direct);
  SHOW(direct);

  int *throughHelper = calloc(N, sizeof(int));
  pass(throughHelper);
  SHOW(throughHelper);

  int *returned = fresh();
  keep(returned);
  SHOW(returned);

  int *stored = calloc(N, sizeof(int));
  published = stored;
  SHOW(stored);

  int *asInteger = calloc(N, sizeof(int));
  keepBits((uintptr_t)asInteger);
  SHOW(asInteger);

  int *copied = calloc(N, sizeof(int));
  uintptr_t bits;
  memcpy(&bits, &copied, sizeof bits);
  keepBits(bits);
  SHOW(copied);

  int *copiedToMember = calloc(N, sizeof(int));
  struct Handle handle;
  memcpy(&handle, &copiedToMember, sizeof handle);
  keepBits(handle.bits);
  SHOW(copiedToMember);

  int *bytewise = calloc(N, sizeof(int));
  uintptr_t joined = 0;
  for (int i = 0; i < 8; i++)
    joined |= (uintptr_t)((unsigned char *)&bytewise)[i] << 8 * i;
  keepBits(joined);
  SHOW(bytewise);

  int *halved = calloc(N, sizeof(int));
  union {
    int *pointer;
    uint32_t halves[2];
  } split = {halved};
  keepBits((uintptr_t)split.halves[1] << 32 | split.halves[0]);
  SHOW(halved);

  union {
    int *pointer;
    uintptr_t bits;
  } overlay;
  int *overlaid = overlay.pointer = calloc(N, sizeof(int));
  keepBits(overlay.bits);
  SHOW(overlaid);

  struct Holder holder = {0, 0};
  keepHolder(&holder);
  int *storedLater = holder.data = calloc(N, sizeof(int));
  SHOW(storedLater);
  keepHolder(0);

  struct Holder byValue = {N, calloc(N, sizeof(int))}, assigned;
  assigned = byValue;
  keepCopy(assigned);
  SHOW(byValue.data);

  int *variadic = calloc(N, sizeof(int));
  keepList(1, variadic);
  SHOW(variadic);

  int *calledBack = given = calloc(N, sizeof(int));
  keepFrom(give);
  SHOW(calledBack);

  int *inOthersMemory = *place() = calloc(N, sizeof(int));
  SHOW(inOthersMemory);

  int *behindInteger = *(int **)placeBits() = calloc(N, sizeof(int));
  SHOW(behindInteger);

  int *fromLoop = calloc(N, sizeof(int)), *rows[64];
#pragma tornado parallel
  for (int i = 0; i < 64; i++)
    rows[i] = fromLoop + i;
  keep(rows[3]);
  SHOW(fromLoop);

  step(named, N);
  printf("%d\n", lookByName());
  step(behindCall, N);
  printf("%d\n", lookByCall());
  fillFromOutside();

  // The block that takes an unescaped one's place does not take its mark.
  int *first = calloc(N, sizeof(int));
  SHOW(first);
  free(first);
  int *second = calloc(N, sizeof(int));
  keep(second);
  SHOW(second);
}
