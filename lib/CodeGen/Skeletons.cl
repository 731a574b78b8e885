// What the kernels in Skeletons/ build on. Its parts are marked as in Helpers.cl. For each loop, the
// compiler defines these macros:
//   BUFFERS, PASS_BUFFERS   the parameters of a kernel, and the same as arguments
//   ARRAYS                  the arguments that give a function the loop's parameters and arrays
//   CONTEXT                 those, with the group's bins and the work-item's state
//   COUNT(level)            the most iterations of a loop of the nest
//   EACH_BINNED(X)          the arrays that a group may count in its own memory first
//@ nest
#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#define UNROLLED(at, count) _Pragma("unroll") for (int at = 0; at < (count); ++at)
#define ROLLED _Pragma("unroll 1")
#define BEGIN_RUN TAKE_PARAMETERS; BEGIN_STATE EACH_BINNED(CLEAR_BINS)
#define END_RUN EACH_BINNED(ADD_UP_BINS) END_STATE

#define EACH_LEVEL(X) JOIN(LEVELS_, DEPTH)(X)
#define LEVELS_1(X) X(0)
#define LEVELS_2(X) X(0) X(1)
#define LEVELS_3(X) X(0) X(1) X(2)
#define LEVELS_4(X) LEVELS_3(X) X(3)
#define LEVELS_5(X) LEVELS_4(X) X(4)
#define LEVELS_6(X) LEVELS_5(X) X(5)
#define LEVELS_7(X) LEVELS_6(X) X(6)
#define LEVELS_8(X) LEVELS_7(X) X(7)
#define MOST_LEVELS 8

// An axis from 3 up is no dimension of the grid. Along one that has its bit in COVERED, a
// work-item has one iteration at most, and the driver sees that there is no loop.
#define FOR_EACH(level)                                                                            \
  for (bool once = (at[level] = AXIS_##level < 3 ? get_global_id(AXIS_##level % 3) : 0, true);     \
       at[level] < (counter_t)COUNT(level) && once;                                                \
       at[level] += AXIS_##level < 3 ? get_global_size(AXIS_##level % 3) : 1,                      \
       once = !(COVERED >> AXIS_##level & 1))

// The iterations of the outer `levels` loops, and the counters of the one that has this rank.
#define TIMES_COUNT(level) * (level < levels ? COUNT(level) : 1)
INLINE long total_of(PARAMETERS, int levels) { return 1L EACH_LEVEL(TIMES_COUNT); }

#define TAKE_COUNTER(outwards)                                                                     \
  if (outwards < levels) {                                                                         \
    const int level = levels - 1 - outwards;                                                       \
    at[level] = level ? rank % COUNT(level) : rank;                                                \
    rank /= COUNT(level);                                                                          \
  }
INLINE void split(PARAMETERS, long rank, int levels, counter_t *at) { EACH_LEVEL(TAKE_COUNTER) }

// A work-item's block of consecutive iterations, in rows of the innermost loop.
INLINE counter_t enter_row(PARAMETERS, long *next, long stop, counter_t *at) {
  const long length = COUNT(DEPTH - 1), row = *next / length;
  const counter_t first = *next - row * length, end = min(length, first + stop - *next);
  split(PASS, row, DEPTH - 1, at);
  at[DEPTH - 1] = first;
  *next += end - first;
  return end;
}
#define EACH_ROW_OF_BLOCK(at, end)                                                                 \
  for (long total = total_of(PASS, DEPTH), block = ((total - 1) / (get_global_size(0) * LANES) + 1) * LANES, \
            next = get_global_id(0) * block, stop = min(next + block, total);                      \
       next < stop && (end = enter_row(PASS, &next, stop, at), true);)

//@ no state
typedef char state_t;
INLINE state_t start(PARAMETERS) { return 0; }
#define AND_RESULTS
#define BEGIN_STATE state_t s[LANES] = {0};
#define END_STATE

//@ state
#define BEGIN_STATE                                                                                \
  local state_t shared[GROUP];                                                                     \
  state_t s[LANES];                                                                                \
  for (int lane = 0; lane < LANES; ++lane)                                                         \
    s[lane] = start(PASS);
#define END_STATE                                                                                  \
  for (int lane = 1; lane < LANES; ++lane)                                                         \
    combine(s, s[lane]);                                                                           \
  const long group = (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0); \
  const long groups = get_num_groups(0) * get_num_groups(1) * get_num_groups(2);                   \
  leave_partial(s, shared, work + PARTIALS, groups, group);                                        \
  FINISH_IF_LAST((global uint *)(work + ARRIVALS))

INLINE void store_results(PARAMETERS, global char *work, global char *results, long groups, local state_t *shared) {
  state_t s = start(PASS);
  if (take_partials(&s, shared, work + PARTIALS, groups))
    write_results(PASS, results, s);
}

kernel void finish(PARAMETERS, global char *work, long groups) {
  local state_t shared[GROUP];
  store_results(PASS, work, work, groups, shared);
}

//@ bins
#define EACH_BIN(count) for (int bin = PLACE_IN_GROUP; bin < (count); bin += SIZE_OF_GROUP)
// Each bin has a copy in every so many banks of local memory, so that neighbours do not collide.
#define OWN_BANK (int)(PLACE_IN_GROUP % BANKS)
#define CLEAR_BINS(n, type, sum_type, add, first)                                                  \
  local type bins##n[BINS_##n * BANKS + !BINS_##n];                                                \
  if (BINS_##n) {                                                                                  \
    EACH_BIN(BINS_##n * BANKS) bins##n[bin] = 0;                                                   \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                  \
  }
#define ADD_UP_BINS(n, type, sum_type, add, first)                                                 \
  if (BINS_##n) {                                                                                  \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                  \
    EACH_BIN(BINS_##n) {                                                                           \
      sum_type sum = 0;                                                                            \
      for (int bank = 0; bank < BANKS; ++bank)                                                     \
        sum += bins##n[bin * BANKS + (bin + bank) % BANKS];                                        \
      if (sum != 0)                                                                                \
        add((global type *)(first) + bin, sum);                                                    \
    }                                                                                              \
  }

//@ merged sums
// Adds the work-items' copies of an array, which lie `apart`, to the `bytes` from `first`.
#define MERGE_SUMS(n, type, copies, apart, first, bytes)                                           \
  for (long at = get_global_id(0) * sizeof(type); PARTIAL_##n && at < (bytes); at += get_global_size(0) * sizeof(type)) { \
    type sum = 0;                                                                                  \
    for (long other = 0; other < ITEMS; ++other)                                                   \
      sum += *(global type *)(copies + other * apart + at);                                        \
    if (sum != 0)                                                                                  \
      *(global type *)(first + at) += sum;                                                         \
  }

//@ merged scratch
#define MERGE_SCRATCH(copies, bytes, granule, first)                                               \
  for (long at = get_global_id(0); at < bytes / granule; at += get_global_size(0))                 \
    if (!scratch_merge(copies, bytes, granule, ITEMS, at, first))                                  \
      FAIL(READ_BEFORE_WRITE);

//@ huge terms
// Parameters that went by value would be put on the stack at the start of each work-item.
#ifdef p
#define ADD_HUGE_TERMS add_huge_terms(PASS, work AND_ARRAYS);
static __attribute__((noinline)) void add_huge_terms(PARAMETERS, global char *work AND_ARRAY_PARAMETERS) {
#else
#define ADD_HUGE_TERMS { const parameters_t given = p; add_huge_terms(&given, work AND_ARRAYS); }
static __attribute__((noinline)) void add_huge_terms(const parameters_t *given, global char *work AND_ARRAY_PARAMETERS) {
  const parameters_t p = *given;
#endif
  state_t s[1] = {start(PASS)};
  ROLLED for (counter_t at = 0; at < (counter_t)COUNT(0); ++at)
    replayed(PASS, work AND_ARRAYS AND_STATE, &at);
}

#define MEET_HUGE_TERM                                                                             \
  if (!TICKET)                                                                                     \
    NOTE_FAULT(ORDER);                                                                             \
  else if (atomic_xchg((global uint *)(work + TICKET_PLACE), (uint)TICKET) != TICKET)              \
    ADD_HUGE_TERMS

//@ tile
// An input comes from the point's row or from its column, which its `side` chooses.
#define OF_ROWS(row, column) row
#define OF_COLUMNS(row, column) column
#define LINES(side) side(TILE_ROWS, TILE_COLUMNS)
#define AND_CARRIED(n, type) , &carried##n[row][column]
// PoCL builds for the oldest processor of a family, and for half of its vectors' width. It drops a
// kernel's own attributes, but not those of a function that stays apart.
#if WIDE_VECTORS && VECTOR_POPCOUNT && defined __AVX512F__
#define FOR_THIS_PROCESSOR static __attribute__((noinline, target("tune=x86-64,avx512vpopcntdq")))
#elif WIDE_VECTORS && defined __AVX512F__
#define FOR_THIS_PROCESSOR static __attribute__((noinline, target("tune=x86-64")))
#else
#define FOR_THIS_PROCESSOR INLINE
#endif

//@ lookahead
// What a member has worked out of a step. It has the same place in its crew as the step in its round.
#define PASSED(type, slot, step) (*(local type *)(room + (slot) * CREW + ((step) & (CREW - 1))))
// All members give up at the same point.
#undef GIVE_UP
#define GIVE_UP return

//@ wavefront
// Each launch takes one anti-diagonal of square tiles, and each group one tile.
typedef struct {
  counter_t top, left;
  int height, width;
} tile_t;

INLINE tile_t own_tile(PARAMETERS) {
  const long down = max(LAUNCH - (COUNT(1) - 1) / SPAN, 0L) + get_group_id(0);
  const counter_t top = down * SPAN, left = (LAUNCH - down) * SPAN;
  const tile_t tile = {top, left, left < 0 ? 0 : clamp(COUNT(0) - top, 0L, (long)SPAN), min(COUNT(1) - left, (long)SPAN)};
  return tile;
}

//@ wavefront without state
#define TAKE_ITERATION(at) iteration(CONTEXT, at)
#define END_LAUNCH END_RUN

//@ wavefront with state
// A work-item's iterations do not come in the loop's order, so each starts from nothing.
#define TAKE_ITERATION(at)                                                                         \
  do {                                                                                             \
    state_t *const whole = s, s[1] = {start(PASS)};                                                \
    iteration(CONTEXT, at);                                                                        \
    combine(whole, s[0]);                                                                          \
  } while (0)
// What a work-item has gathered waits in the work buffer for the last launch.
#define END_LAUNCH                                                                                 \
  global state_t *const waiting = (global state_t *)(work + WAITING) + get_global_id(0);           \
  if (LAUNCH > 0)                                                                                  \
    combine(s, *waiting);                                                                          \
  if (LAUNCH < LAUNCHES - 1) {                                                                     \
    *waiting = s[0];                                                                               \
    return;                                                                                        \
  }                                                                                                \
  END_RUN

//@ end
