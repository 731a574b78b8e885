// Parts of kernels. Each starts at a line `//@ name`, and only those that a kernel uses go into it.
//@ types
typedef char __attribute__((may_alias)) i8;
typedef short __attribute__((may_alias)) i16;
typedef int __attribute__((may_alias)) i32;
typedef long __attribute__((may_alias)) i64;
typedef float __attribute__((may_alias)) f32;
#define INLINE static inline __attribute__((always_inline))
// A driver that knows where a record begins moves its fields together.
#if ALIGNED
typedef uint4 buffer_t;
#else
typedef char buffer_t;
#endif

//@ doubles
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double __attribute__((may_alias)) f64;

//@ jumps
// NVIDIA's compiler sends each jump through the ends of the variables that it leaves, and loses track
// of which values stay alive. In a function with a computed jump, it ends no variable.
#if NVIDIA
#define ALLOW_JUMPS anywhere: if (0) goto *&&anywhere
#else
#define ALLOW_JUMPS
#endif

//@ fail
// The runtime then drops all that the kernel wrote, and the host runs the loop.
#if CREW > 1 && NVIDIA
// The rest of the crew must not wait for it. Only NVIDIA's crews have checks.
#define GIVE_UP asm volatile("exit;")
#else
#define GIVE_UP return
#endif
#define NOTE_FAULT(fault) atomic_xchg((global int *)work, fault)
#define FAIL(fault)                                                                                \
  do {                                                                                             \
    NOTE_FAULT(fault);                                                                             \
    GIVE_UP;                                                                                       \
  } while (0)
enum { FAILING_PATH = 1, OUT_OF_BOUNDS, CONTENTION, READ_BEFORE_WRITE, ORDER, EXHAUSTED,
       UNKNOWN_TARGET, HOST_CODE };

//@ second pass
// A second pass has a build of its own, so that the first pays nothing for it. In it, each iteration
// starts a sum that has left its range anew, and adds that to the total on a smaller scale.
#ifdef SECOND_PASS
#define IF_AGAIN(test, again, value) ((test) ? (again) : (value))
#else
#define IF_AGAIN(test, again, value) (value)
#endif
#define ADD_IF_AGAIN(test, total, bits, value) IF_AGAIN(test, (total) + ldexp(value, -(bits)), value)

//@ bounds
#define IS_CHECKED(of_array, is_proved) ((of_array) & ~(is_proved) & 1)
INLINE bool outside(long at, long size, long low, long high) {
  return at < low || at > high - size;
}

//@ unaligned
#define UNALIGNED(type)                                                                            \
  typedef struct __attribute__((packed, may_alias)) {                                              \
    type value;                                                                                    \
  } unaligned_##type

//@ item
// Chooses a copy of each private array. The members of a crew share one.
INLINE ulong item(void) {
  return ((get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) +
          get_global_id(0)) / CREW;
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

// The row that would start at `address`, which is outside its bounds unless the range holds that.
INLINE row_t row_within(row_t range, long address) {
  long into = address - range.pointer;
  return (row_t){address, range.origin + into, -into, range.high - into};
}

// A table of one slot has the range in which all rows lie.
INLINE row_t find_row(global char *table, long slots, long pointer) {
  if (slots == 1)
    return row_within(*(global row_t *)table, pointer);
  for (ulong slot = (ulong)pointer * 0x9e3779b97f4a7c15UL >> 24;; ++slot) {
    row_t row = ((global row_t *)table)[slot & (slots - 1)];
    if (row.pointer == pointer || row.pointer == 0)
      return row;
  }
}

//@ links
// The ranges that were sent of a linked structure are in the order of their addresses.
INLINE row_t find_range(global char *table, long count, long address) {
  global row_t *first = (global row_t *)table;
  for (; count > 1; count -= count / 2)
    first += first[count / 2].pointer <= address ? count / 2 : 0;
  return row_within(*first, address);
}

//@ output
// Room for a record of output after its stamp, or null once the log is full.
INLINE global long *start_record(global char *start, uint room, uint words, long stamp) {
  global uint *count = (global uint *)start;
  uint at = 1 + atomic_add(count, 1 + words);
  if (at + 1 + words > room) {
    // The count must not wrap round.
    atomic_min(count, room);
    return 0;
  }
  ((global long *)start)[at] = stamp;
  return (global long *)start + at + 1;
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

//@ group
#define PLACE_IN_GROUP (uint)((get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0))
#define SIZE_OF_GROUP (uint)(get_local_size(0) * get_local_size(1) * get_local_size(2))

//@ fence
// OpenCL 1.2 has no fence that reaches other groups, so these are NVIDIA's and Clang's own.
#if NVIDIA
#define FENCE_FOR_ALL_GROUPS asm volatile("fence.acq_rel.gpu;" : : : "memory")
#else
#define FENCE_FOR_ALL_GROUPS __sync_synchronize()
#endif

//@ reduce
// `leave_partial` combines a group's states and stores the result. `take_partials` combines those of
// all groups into the first work-item's state, and tells that one so.
#if defined ALIKE && GROUP > 1 && !SLICED
// The state is ALIKE fields of one type and one operator, so states in a row make a table whose
// columns the work-items share out. Each has a batch of loads under way before it uses any.
#define FOLD_COLUMNS(folded, table, columns, count, batch)                                         \
  for (uint column = PLACE_IN_GROUP; column < (columns); column += SIZE_OF_GROUP) {                \
    field_t value = (table)[column], loaded[batch];                                                \
    for (uint at = column + (columns); at < (count); at += (batch) * (columns)) {                  \
      _Pragma("unroll") for (uint row = 0; row < (batch); ++row)                                   \
        loaded[row] = (table)[min(at + row * (columns), (count) - 1)];                             \
      _Pragma("unroll") for (uint row = 0; row < (batch); ++row)                                   \
        value = at + row * (columns) < (count) ? combine_fields(value, loaded[row]) : value;       \
    }                                                                                              \
    (folded)[column] = value;                                                                      \
  }
#define COLUMNS_FOR(states) (clamp(SIZE_OF_GROUP / ALIKE, 1u, (uint)(states)) * ALIKE)

INLINE void leave_partial(state_t *s, local state_t *shared, global char *partials, long groups, long group) {
  local field_t *table = (local field_t *)shared;
  uint columns = COLUMNS_FOR(SIZE_OF_GROUP);
  shared[PLACE_IN_GROUP] = *s;
  barrier(CLK_LOCAL_MEM_FENCE);
  FOLD_COLUMNS(table, table, columns, SIZE_OF_GROUP * ALIKE, 16)
  barrier(CLK_LOCAL_MEM_FENCE);
  FOLD_COLUMNS((global field_t *)partials + group * ALIKE, table, ALIKE, columns, 4)
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

INLINE bool take_partials(state_t *s, local state_t *shared, global char *partials, long groups) {
  local field_t *table = (local field_t *)shared;
  uint columns = COLUMNS_FOR(groups);
  FOLD_COLUMNS(table, (global field_t *)partials, columns, (uint)groups * ALIKE, 32)
  barrier(CLK_LOCAL_MEM_FENCE);
  FOLD_COLUMNS(table, table, ALIKE, columns, 4)
  barrier(CLK_LOCAL_MEM_FENCE);
  if (PLACE_IN_GROUP == 0)
    *s = shared[0];
  return PLACE_IN_GROUP == 0;
}
#else
INLINE bool reduce(state_t *s, local state_t *shared) {
#if GROUP > 1
  uint me = PLACE_IN_GROUP;
  for (uint apart = SIZE_OF_GROUP / 2; apart > 0; apart /= 2) {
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

// The groups' states lie word by word, so that neighbours read neighbouring words of wide ones too.
#define EACH_WORD _Pragma("unroll") for (int word = 0; word < sizeof(state_t) / 4; ++word)
INLINE void leave_partial(state_t *s, local state_t *shared, global char *partials, long groups, long group) {
  if (reduce(s, shared))
    EACH_WORD ((global i32 *)partials)[word * groups + group] = ((i32 *)s)[word];
}

INLINE bool take_partials(state_t *s, local state_t *shared, global char *partials, long groups) {
  for (long group = PLACE_IN_GROUP; group < groups; group += SIZE_OF_GROUP) {
    state_t partial;
    EACH_WORD ((i32 *)&partial)[word] = ((global i32 *)partials)[word * groups + group];
    combine(s, partial);
  }
  return reduce(s, shared);
}
#endif

#if FINISHES
#define AND_RESULTS , global char *results

// Whether all other groups have stored their states. The count is zero again for the next launch.
INLINE bool is_last_group(global uint *arrivals, long groups, local int *answer) {
  if (PLACE_IN_GROUP == 0) {
    FENCE_FOR_ALL_GROUPS;
    *answer = atomic_inc(arrivals) == groups - 1;
    if (*answer) {
      *arrivals = 0;
      FENCE_FOR_ALL_GROUPS;
    }
  }
#if GROUP > 1
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
  return *answer;
}

// The fault goes along with the results.
#define FINISH_IF_LAST(arrivals)                                                                   \
  local int is_last;                                                                               \
  if (is_last_group(arrivals, groups, &is_last)) {                                                 \
    if (PLACE_IN_GROUP == 0)                                                                       \
      *(global ulong *)results = *(volatile global uint *)work;                                    \
    store_results(PASS, work, results, groups, shared);                                            \
  }
#else
#define AND_RESULTS
#define FINISH_IF_LAST(arrivals)
#endif

//@ lanes
#define EACH_LANE _Pragma("unroll") for (int lane = 0; lane < LANES; ++lane)
// For plain arithmetic. A CPU's compiler vectorises all of a loop, but only parts of an unrolled one.
#if COARSE && LANES >= 8
#define ALL_LANES _Pragma("clang loop unroll(disable) vectorize_width(LANES)") for (int lane = 0; lane < LANES; ++lane)
#else
#define ALL_LANES EACH_LANE
#endif
// Whether the lanes' elements of an access lie side by side.
#define IS_DENSE(access) (DENSE >> (access) & 1)
#define EACH_VECTOR(values, vector) _Pragma("unroll") for (int part = 0; part < sizeof values / sizeof(vector); ++part)
#if COARSE && LANES >= 8
#define VECTOR(type) type##8
#define CAN_MOVE(values, first) true
#define LANES_OF(values) vload8(at, values)
#define SET_LANES(values, vector) _Pragma("unroll") for (int at = 0; at < LANES / 8; ++at) vstore8(vector, at, values)
#else
#define VECTOR(type) uint4
#define CAN_MOVE(values, first) (sizeof values % 16 == 0 && (size_t)first % 16 == 0)
#define LANES_OF(values) values[lane]
#define SET_LANES(values, value) EACH_LANE values[lane] = value
#endif
// The lanes share one branch for what is rare.
#define REFINE_LANES(values, is_needed, refined)                                                   \
  do {                                                                                             \
    int needed = 0;                                                                                \
    ALL_LANES needed |= is_needed;                                                                 \
    if (needed)                                                                                    \
      EACH_LANE if (is_needed) values[lane] = refined;                                             \
  } while (0)
// For data that outgrows a CPU's caches. A store that bypasses them does not read its line first.
#if (PREFETCHED || BYPASSING) && defined __SSE2__
// A core can wait for only so many lines, which the streams share.
#define AHEAD (8192 / clamp(__builtin_popcountl(PREFETCHED), 2, 16))
#define PREFETCH(access, vector, bytes) if (PREFETCHED >> (access) & 1) __builtin_prefetch((char *)((size_t)(vector) + AHEAD))
#define STORE_VECTOR(access, to, vector) \
  (BYPASSING >> (access) & 1 ? __builtin_nontemporal_store(vector, to) : (void)(*(to) = vector))
// Such stores may be overtaken, also by the one that tells of the kernel's end.
#define AWAIT_STORES() __builtin_ia32_sfence()
#else
#if PREFETCHED && NVIDIA
// What the work-item takes in its next turn, if it has one. Beyond the buffer there may be no page.
#define PREFETCH(access, vector, bytes) \
  if (PREFETCHED >> (access) & 1 && part == 0 && at[0] + (long)get_global_size(0) * LANES < COUNT(0)) \
  asm volatile("prefetch.global.L2 [%0];" : : "l"((size_t)(vector) + get_global_size(0) * bytes))
#else
#define PREFETCH(access, vector, bytes)
#endif
#define STORE_VECTOR(access, to, vector) *(to) = vector
#define AWAIT_STORES()
#endif
#define MOVE_LANES(access, type, values, place, move, move_vector)                                 \
  do {                                                                                             \
    typedef VECTOR(type) __attribute__((may_alias, aligned(1))) own_t;                             \
    typedef VECTOR(type) __attribute__((may_alias, aligned(COARSE ? 1 : 16))) shared_t;            \
    const int lane = 0;                                                                            \
    global shared_t *first = (global shared_t *)&place;                                            \
    if (CAN_MOVE(values, first))                                                                   \
      EACH_VECTOR(values, own_t) {                                                                 \
        PREFETCH(access, first + part, sizeof values);                                             \
        move_vector;                                                                               \
      }                                                                                            \
    else                                                                                           \
      EACH_LANE move;                                                                              \
  } while (0)
#define LOAD_LANES(access, type, values, place) \
  MOVE_LANES(access, type, values, place, values[lane] = place, ((own_t *)values)[part] = first[part])
#define STORE_LANES(access, type, place, value)                                                    \
  do {                                                                                             \
    type all[LANES];                                                                               \
    EACH_LANE all[lane] = value;                                                                   \
    MOVE_LANES(access, type, all, place, place = all[lane],                                        \
               STORE_VECTOR(access, first + part, ((own_t *)all)[part]));                          \
  } while (0)

//@ roots and quotients
#if NVIDIA && LANES > 1
// The driver's own would keep the lanes apart. These share one branch.
#define EITHER_WAY(values, is_easy, easy, exact)                                                   \
  do {                                                                                             \
    bool are_easy = true;                                                                          \
    EACH_LANE are_easy &= is_easy;                                                                 \
    if (are_easy)                                                                                  \
      EACH_LANE values[lane] = easy;                                                               \
    else                                                                                           \
      EACH_LANE values[lane] = exact;                                                              \
  } while (0)
#define ROOT_LANES(values, x) EITHER_WAY(values, is_moderate(x[lane]), quick_root(x[lane]), sqrt(x[lane]))
#define DIVIDE_LANES(values, x, y)                                                                 \
  EITHER_WAY(values, are_moderate(x[lane], y[lane]), quick_quotient(x[lane], y[lane]), x[lane] / y[lane])
#else
#define ROOT_LANES(values, x) SET_LANES(values, sqrt(LANES_OF(x)))
#define DIVIDE_LANES(values, x, y) EACH_LANE values[lane] = x[lane] / y[lane]
#endif

//@ local addition
INLINE void ${name}(local ${type} *at, ${type} value) {
#if GROUP > 1
  ${atomic}_add(at, value);
#else
  *at = (u${type})*at + value;
#endif
}

//@ local real addition
INLINE void ${name}(local ${type} *at, ${type} value) {
#if GROUP > 1
  ${word} old = 0, found;
  while ((found = ${atomic}_cmpxchg((local ${word} *)at, old, as_${word}(as_${type}(old) + value))) != old)
    old = found;
#else
  *at += value;
#endif
}

//@ crew
// A crew's members are neighbours in their group, or with ACROSS, the crews are.
#define APART (ACROSS ? GROUP / CREW : 1)
#define MEMBER (get_local_id(0) / APART % CREW)
// So many members can exchange values without local memory.
#define WARP (!NVIDIA || ACROSS ? 1 : CREW < 32 ? CREW : 32)
#if WARP > 1
#define WARP_MASK (0xffffffffu >> (32 - WARP) << (get_local_id(0) % 32 / WARP * WARP))
INLINE int swap_with_int(int value, int apart) {
  asm volatile("shfl.sync.bfly.b32 %0, %0, %1, 31, %2;" : "+r"(value) : "r"(apart), "r"(WARP_MASK));
  return value;
}

INLINE long swap_with_long(long value, int apart) {
  return upsample(swap_with_int(value >> 32, apart), (uint)swap_with_int(value, apart));
}
#endif

//@ share
// It also orders what the members have loaded before what the leader stores.
INLINE ${type} ${name}(${type} value, local long *room) {
#if WARP > 1
#pragma unroll
  for (int apart = WARP / 2; apart > 0; apart /= 2) {
    ${type} other = as_${type}(swap_with_${word}(as_${word}(value), apart));
    value = ${combined};
  }
#endif
#if CREW > WARP
  local ${type} *values = (local ${type} *)room + get_local_id(0) - MEMBER * APART;
  values[MEMBER * APART] = value;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  value = values[0];
  for (int at = WARP; at < CREW; at += WARP) {
    ${type} other = values[at * APART];
    value = ${combined};
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#elif WARP > 1
  asm volatile("bar.warp.sync %0;" : : "r"(WARP_MASK) : "memory");
#endif
  return value;
}

//@ end
