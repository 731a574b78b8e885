#include <stdarg.h>
#include <stdint.h>

struct Holder {
  long count;
  int *data;
};
extern int named[];
int peek(void);
void fill(int **result);

int *published;
static struct Holder *held;

void keep(int *array) { published = array; }
void keepBits(uintptr_t bits) { published = (int *)bits; }
void keepHolder(struct Holder *holder) { held = holder; }
void keepCopy(struct Holder holder) { published = holder.data; }
void keepFrom(int *(*give)(void)) { published = give(); }
int **place(void) { return &published; }
uintptr_t placeBits(void) { return (uintptr_t)&published; }
int look(void) { return (held ? held->data : published)[7]; }
int lookByName(void) { return named[7]; }
int lookByCall(void) { return peek(); }
void fillFromOutside(void) { fill(&published); }

void keepList(int count, ...) {
  va_list arguments;
  va_start(arguments, count);
  published = va_arg(arguments, int *);
  va_end(arguments);
}
