// Parts of kernels. Each starts at a line `//@ name`, and only those that a kernel uses go into it.
//@ types
typedef char __attribute__((may_alias)) i8;
typedef short __attribute__((may_alias)) i16;
typedef int __attribute__((may_alias)) i32;
typedef long __attribute__((may_alias)) i64;
typedef float __attribute__((may_alias)) f32;
#define INLINE static inline __attribute__((always_inline))

//@ doubles
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double __attribute__((may_alias)) f64;

//@ fail
// The runtime then drops all that the kernel wrote, and the host runs the loop.
#define FAIL(fault)                                                                                \
  do {                                                                                             \
    atomic_xchg((global int *)work, fault);                                                        \
    return;                                                                                        \
  } while (0)
enum { FAILING_PATH = 1, OUT_OF_BOUNDS, CONTENTION, READ_BEFORE_WRITE };

//@ bounds
INLINE bool outside(long at, long size, long low, long high) {
  return at < low || at > high - size;
}

//@ unaligned
#define UNALIGNED(type)                                                                            \
  typedef struct __attribute__((packed, may_alias)) {                                              \
    type value;                                                                                    \
  } unaligned_##type

//@ item
INLINE ulong item(void) {
  return (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) +
         get_global_id(0);
}

//@ claim
INLINE uint digest(long value) { return max(1u, (uint)((ulong)~value * 0x9e3779b97f4a7c15UL >> 32)); }

// Whether all that have written these granules left the same stamp.
INLINE bool claim(global char *owners, long first, int count, uint stamp) {
  bool alone = true;
  for (int at = 0; at < count; ++at) {
    uint owner = atomic_xchg((global uint *)owners + first + at, stamp);
    alone &= owner == 0 || owner == stamp;
  }
  return alone;
}

//@ rows
// A hash table gives, for each pointer that the loop loads, where its memory is on the device.
typedef struct {
  long pointer, origin, low, high;
} row_t;

INLINE row_t find_row(global char *table, long slots, long pointer) {
  for (ulong slot = (ulong)pointer * 0x9e3779b97f4a7c15UL >> 24;; ++slot) {
    row_t row = ((global row_t *)table)[slot & (slots - 1)];
    if (row.pointer == pointer || row.pointer == 0)
      return row;
  }
}

//@ scratch
// The copies of a scratch array of `size` bytes: for each granule a flag that the host's value was
// read, then for each work-item the stamp of the iteration that wrote it, and then the values.
typedef struct {
  global uint *exposed, *stamps;
  global char *values;
} scratch_t;

INLINE scratch_t scratch(global char *side, long size, int granule, long items, ulong which) {
  global uint *flags = (global uint *)side;
  long granules = size / granule;
  scratch_t copy = {flags, flags + granules * (1 + which),
                    (global char *)(flags + granules * (1 + items)) + size * which};
  return copy;
}

INLINE global char *scratch_write(scratch_t copy, long at, int size, int granule, uint stamp) {
  for (int part = 0; part < size / granule; ++part)
    copy.stamps[at / granule + part] = stamp;
  return copy.values + at;
}

// What this iteration has not written comes from the host's array.
INLINE global char *scratch_read(scratch_t copy, long at, int size, int granule, uint stamp,
                                 global char *original) {
  for (int part = 0; part < size; part += granule)
    if (copy.stamps[(at + part) / granule] != stamp) {
      atomic_xchg(copy.exposed + (at + part) / granule, 1);
      for (int byte = part; byte < part + granule; ++byte)
        copy.values[at + byte] = original[byte];
    }
  return copy.values + at;
}

// Stores what the last iteration to write a granule wrote. False if another one needed that value.
INLINE bool scratch_merge(global char *side, long size, int granule, long items, long which,
                          global char *original) {
  uint latest = 0;
  long writer = 0;
  for (long other = 0; other < items; ++other) {
    uint stamp = scratch(side, size, granule, items, other).stamps[which];
    writer = stamp > latest ? other : writer;
    latest = max(stamp, latest);
  }
  scratch_t copy = scratch(side, size, granule, items, writer);
  for (long byte = which * granule; latest && byte < (which + 1) * granule; ++byte)
    original[byte] = copy.values[byte];
  return !(latest && copy.exposed[which]);
}

//@ narrow swap
// Devices swap nothing smaller than a word.
INLINE uint swap_part(global char *at, uint mask, uint expected, uint wanted) {
  uint shift = ((size_t)at & 3) * 8, old = 0;
  for (;;) {
    uint assumed = (old & ~(mask << shift)) | (expected & mask) << shift;
    old = atomic_cmpxchg((global uint *)(at - shift / 8), assumed,
                         (old & ~(mask << shift)) | (wanted & mask) << shift);
    if (old == assumed || ((old >> shift ^ expected) & mask))
      return old >> shift;
  }
}

//@ long atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

//@ for each
// An axis from 3 up is no dimension of the grid. With ONE_EACH, the grid covers the iterations.
#define FIRST(axis) ((axis) < 3 ? get_global_id((axis) % 3) : 0)
#define STRIDE(axis) ((axis) < 3 ? get_global_size((axis) % 3) : 1)
// The first SKEW work-items of a row idle, so that the others' accesses start on a line of memory.
#define PLACE(axis, at) ((counter_t)FIRST(axis) * ((axis) == 1 ? SPAN : 1) + ((axis) == 1 ? (at) : (axis) == 0 ? -SKEW : 0))
#define FOR_EACH(at, axis, count)                                                                  \
  for (counter_t at = FIRST(axis), once = 1; at < (counter_t)(count) && once;                      \
       at += STRIDE(axis), once = !ONE_EACH)

//@ reduce
// Leaves the combination of the group's states with its first work-item, and tells that one so.
INLINE bool reduce(state_t *s, local state_t *shared) {
#if GROUP > 1
  uint me = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
            get_local_id(0);
  for (uint apart = get_local_size(0) * get_local_size(1) * get_local_size(2) / 2; apart > 0;
       apart /= 2) {
    if (me >= apart && me < 2 * apart)
      shared[me] = *s;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < apart)
      combine(s, shared[me + apart]);
  }
  return me == 0;
#else
  return true;
#endif
}

//@ end
