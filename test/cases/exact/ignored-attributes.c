// An attribute that only gcc acts on keeps a loop on the host wherever it stands: on the loop's
// function, on a callee's prototype, or after a type.
// expect: any
// fallback: compilers-differ
#include <limits.h>
#include <stdio.h>

static int a[4096];
struct record { unsigned value; } __attribute__((scalar_storage_order("big-endian")));
static struct record records[4096];

static int wraps(int x) __attribute__((optimize("wrapv"), noinline));
static int wraps(int x) { return x + 1 < x; }

__attribute__((__optimize__("-fwrapv"))) static int count(void) {
  int found = 0;
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) found += a[i] + 1 < a[i];
  return found;
}

int main(void) {
  int found = 0;
  a[7] = INT_MAX;
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) found += wraps(a[i]);
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) records[i].value = i;
  printf("%d %d %u\n", count(), found, records[7].value);
}
