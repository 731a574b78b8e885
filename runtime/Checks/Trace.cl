
// Stands between a loop's prelude and its tracer. Trace.h has the same structures for the host.
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

typedef struct {
  long pointer, origin, low, high;
} view_t;

// The arrays' views follow it. Cells and originals are for the bytes of the pool from `begin` to `end`.
typedef struct {
  long begin, end, cell_size, accesses, cells, originals, scalars;
  ulong stray[5];
} trace_t;

enum { USE_NONE, USE_READ, USE_ATOMIC, USE_ACCUMULATE, USE_SCRATCH = 15, USE_STORE };
#define USE_BITS 28

INLINE view_t make_view(long pointer, long origin, long low, long high) {
  view_t view = {pointer, origin, low, high};
  return view;
}
#define ARRAY_VIEW(array) ((global view_t *)(trace + 1))[array]
#define ROW_VIEW(row) make_view(row.pointer, row.origin, row.low, row.high)
#define OWN_VIEW(bytes) make_view(0, 0, 0, bytes)

// An iteration strays only once, and each word starts with its stamp, so the earliest wins them all.
static void note_stray(global trace_t *trace, long stamp, uint access, ulong pointer, ulong at) {
  uint parts[5] = {access, (uint)pointer, (uint)(pointer >> 32), (uint)at, (uint)(at >> 32)};
  for (int part = 0; part < 5; ++part)
    atom_max(trace->stray + part, ~(ulong)stamp << 32 | parts[part]);
}

// Storing what was there before the loop disturbs only those that store something else.
static ulong use_of_store(global uchar *original, long size, ulong value) {
  ulong old = 0;
  for (int byte = 0; byte < size; ++byte)
    old |= (ulong)original[byte] << 8 * byte;
  value &= ~0UL >> (64 - 8 * size);
  if (value == old)
    return USE_READ;
  return USE_STORE + ((value ^ value >> 32) * 0x9e3779b97f4a7c15UL >> (65 - USE_BITS));
}

// A cell keeps its least and its greatest visit, by iteration and by use.
static void note_visit(global trace_t *trace, ulong visitor, long first, long size, ulong use, ulong value) {
  for (long part = 0; part < size; part += trace->cell_size) {
    long at = first + part - trace->begin;
    if (at < 0 || first + part >= trace->end)
      continue;
    ulong own = use == USE_STORE ? use_of_store((global uchar *)trace + trace->originals + at, trace->cell_size, value >> 8 * part) : use;
    global ulong *cell = (global ulong *)((global char *)trace + trace->cells) + at / trace->cell_size * 4;
    atom_max(cell, ~(visitor << USE_BITS | own));
    atom_max(cell + 1, visitor << USE_BITS | own);
    atom_max(cell + 2, ~(own << (64 - USE_BITS) | visitor));
    atom_max(cell + 3, own << (64 - USE_BITS) | visitor);
  }
}

#define TRACE(access, view, offset, size, use, value)                                              \
  do {                                                                                             \
    const view_t trace_view = view;                                                                \
    const long trace_at = offset;                                                                  \
    if (trace_at < trace_view.low || trace_at > trace_view.high - size) {                          \
      note_stray(trace, stamp, access, trace_view.pointer, trace_at);                              \
      return;                                                                                      \
    }                                                                                              \
    const int trace_use = use;                                                                     \
    if (trace_use != USE_NONE && trace_view.origin + trace_at < trace->end)                        \
      note_visit(trace, stamp * trace->accesses + access, trace_view.origin + trace_at, size, trace_use, value); \
  } while (0)

// Each early read of a scratch scalar keeps the first iteration that makes it, and the first that writes.
#define SCALAR(number) ((global ulong *)((global char *)trace + trace->scalars) + 2 * number)
#define TRACE_EARLY_READ(number) atom_max(SCALAR(number), ~(ulong)stamp)
#define TRACE_SCALAR(number, written) atom_max(SCALAR(number) + 1, written == stamp ? ~(ulong)stamp : 0UL)

