// Parts of the kernels for trees of loops, scans and wavefronts. They are marked as in Helpers.cl.
//@ mappings
// A loop's mapping says what the members of a crew do who reach it.
enum {
  EVERYONE, // They all take each step.
  LEADER,   // The first takes each step, and the others go past.
  ON_GRID,  // They take the one step that their place in the grid gives them.
  SPREAD,   // Each takes every so many steps.
  DIVIDED,  // They form smaller crews that do so, with at least two to the power of RESERVED each.
  KINDS = 7,
  FENCED = 8,        // They meet before and after it.
  FENCED_STORES = 16, // They meet around the stores of its own body.
  RESERVED = 32
};
#define FULL_BARRIER() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#if ONE_BARRIER
// A processor's driver turns barriers into loops over the work-items, and PoCL fails at that where
// they stand under conditions. So the phases return to one barrier in the kernel, and then resume.
// Into a static function, its optimiser would put one address of local memory for all groups.
#define PHASES_FUNCTION __attribute__((noinline))
#define SAVED(type, name) type name;
#define DECLARE(type, name) type name = saved->name;
#define SAVE(type, name) saved->name = name;
#define BEGIN_PHASES VARIABLES(DECLARE) int resume = -1; switch (saved->resume) { case 0:
#define MEET() { resume = __LINE__; goto meeting; case __LINE__:; }
#define END_PHASES } meeting: VARIABLES(SAVE) saved->resume = resume;
#else
#define PHASES_FUNCTION INLINE
#define SAVED(type, name)
#define DECLARE(type, name) type name;
#define BEGIN_PHASES VARIABLES(DECLARE)
#define MEET() FULL_BARRIER()
#define END_PHASES
#endif
#if MEETS
#define FENCE_LOOP(mapping) if ((mapping) & FENCED) MEET()
#define FENCE_STORES(mapping) if ((mapping) & FENCED_STORES) MEET()
#else
#define FENCE_LOOP(mapping)
#define FENCE_STORES(mapping)
#endif
#define IS(mapping, kind) (((mapping) & KINDS) == (kind))
#define crew_bits(mapping) CREW_BITS
#define is_spread(mapping) IS(mapping, SPREAD)
#define leaves_to_leader(mapping, member) (IS(mapping, LEADER) && (member) != 0)

// A loop with few steps leaves the more members to each of them.
INLINE counter_t bits_within(int mapping, int bits, counter_t trips) {
  int needed = trips > 1 ? 64 - (int)clz((long)trips - 1) : 0;
  return IS(mapping, SPREAD)    ? 0
         : IS(mapping, DIVIDED) ? max(min(mapping / RESERVED, bits), bits - needed)
                                : bits;
}

INLINE counter_t member_within(int mapping, int member, int bits) {
  return member & ((1 << bits) - 1);
}

INLINE counter_t first_step(int mapping, int member, int bits, counter_t place) {
  return IS(mapping, ON_GRID) ? place : (mapping & KINDS) >= SPREAD ? member >> bits : 0;
}

INLINE counter_t step_width(int mapping, int bits, int within, counter_t trips) {
  return IS(mapping, ON_GRID) ? trips : (mapping & KINDS) >= SPREAD ? 1 << (bits - within) : 1;
}

//@ share in phases
if (ONE_BARRIER) {
  ((local ${type} *)room)[member] = ${value};
  MEET();
  ${result} = *(local ${type} *)room;
  for (int at = 1; at < CREW; ++at)
    ${result} = ${combined};
  MEET();
} else {
  ${result} = ${share}(${value}, room);
}
//@ saved variables
typedef struct {
  VARIABLES(SAVED) int resume;
} saved_t;

//@ scratch home
#if SLICED_${number}
  global char *${name} = work + ${slices} + crew * SLICE_BYTES + PLACE_${number} - (LOW_${number} & -8);
#else
  SPACE_${number} ${type} ${name}store[(HIGH_${number} - (LOW_${number} & -8)) / sizeof(${type}) + 1] __attribute__((aligned(8)));
  SPACE_${number} char *${name} = (SPACE_${number} char *)${name}store - (LOW_${number} & -8);
#endif
//@ kept scratch
#if KEPT_${number}
    for (long byte = LOW_${number} + member * sizeof(${type}); at == total - 1 && byte < HIGH_${number}; byte += sizeof(${type}) << CREW_BITS)
      ${copy};
#endif
//@ phases
  local long room[CREW > WARP ? GROUP : 1];
  // A crew that meets is one group.
  const long crew = MEETS ? get_group_id(0) : get_global_id(0) >> CREW_BITS;
  const long crews = MEETS ? get_num_groups(0) : get_global_size(0) >> CREW_BITS;
  const int member = get_global_id(0) & ((1 << CREW_BITS) - 1);
${homes}  const long total = ${total};
  for (long at = crew; at < total; at += crews) {
    long row = at;
${counters}${fetch}    if (MEETS)
      FULL_BARRIER();
    saved_t saved = {0};
    do {
      phases(ARRAYS, ${arguments}, &saved);
      if (MEETS)
        FULL_BARRIER();
    } while (ONE_BARRIER && saved.resume >= 0);
${store}  }
//@ scan helpers
// Each group takes a block of iterations. `count` finds what the blocks add, and `run` then goes
// through its block in tiles, in which each work-item has a few iterations in a row.
#define IN_A_ROW 8
#define BLOCK_OF(count)                                                                            \
  const counter_t tile = get_local_size(0) * IN_A_ROW, me = get_local_id(0);                       \
  const long block = (((count) - 1) / (get_num_groups(0) * tile) + 1) * tile;                      \
  const counter_t begin = min((long)get_group_id(0) * block, count), end = min(begin + block, count)

// Returns the whole group's total, and leaves in `own` that of the work-items before this one.
INLINE state_t scan_group(state_t *own, state_t nothing, local state_t *shared) {
  state_t total = *own;
#if GROUP > 1
  const uint me = get_local_id(0), size = get_local_size(0);
  shared[me] = total;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint apart = 1; apart < size; apart *= 2) {
    state_t sum = me >= apart ? shared[me - apart] : nothing;
    barrier(CLK_LOCAL_MEM_FENCE);
    combine(&sum, total);
    shared[me] = total = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  nothing = me ? shared[me - 1] : nothing;
  total = shared[size - 1];
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  *own = nothing;
  return total;
}

//@ scan start
#define TOTALS ((global state_t *)(work + ${partials}) + get_num_groups(0))

INLINE void take_scanned(state_t *to, state_t from) {
${take}}

kernel void count(GIVEN, global char *work${buffers}) {
  TAKE_PARAMETERS;
  local state_t shared[GROUP];
  state_t s[1] = {start(PASS)};
  BLOCK_OF(${count});
  for (counter_t ${counter} = begin + me; ${counter} < end; ${counter} += get_local_size(0))
${increment}  state_t total = scan_group(s, start(PASS), shared);
  if (me == 0)
    TOTALS[get_group_id(0)] = total;
}

${start}  BLOCK_OF(${count});
  state_t before = start(PASS), earlier = before;
${initials}  for (int other = me; other < get_group_id(0); other += get_local_size(0))
    combine(&earlier, TOTALS[other]);
  combine(&before, scan_group(&earlier, start(PASS), shared));
//@ scan for groups
  for (counter_t next = begin; next < end; next += tile) {
    const counter_t first = next + me * IN_A_ROW, last = min(first + IN_A_ROW, end);
    state_t own = start(PASS), running = before;
    for (counter_t ${counter} = first; ${counter} < last; ++${counter}) {
      state_t *s = &own;
${increment}    }
    combine(&before, scan_group(&own, start(PASS), shared));
    combine(&running, own);
    take_scanned(s, running);
    for (counter_t ${counter} = first; ${counter} < last; ++${counter})
${iteration}  }
//@ scan for cores
  take_scanned(s, before);
  for (counter_t ${counter} = begin; ${counter} < end; ++${counter})
${iteration}
//@ scan end
  take_scanned(s, me == 0 ? TOTALS[get_group_id(0)] : start(PASS));
//@ wavefront start
  // A group takes one tile.
  const long down = max(${wave} - (${columns} - 1) / SPAN, 0L) + get_group_id(0);
  const counter_t top = down * SPAN, left = (${wave} - down) * SPAN;
  const int height = left < 0 ? 0 : clamp(${rows} - top, 0L, (long)SPAN), width = min(${columns} - left, (long)SPAN);
//@ wavefront for groups
  // It goes through the anti-diagonals of that in turn.
  for (int step = 0; height && step < height + width - 1; ++step) {
    for (int row = get_local_id(0); row < height; row += get_local_size(0))
      if (step >= row && step - row < width) {
        counter_t ${row} = top + row, ${column} = left + step - row;
${iteration}      }
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
//@ wavefront for cores
  for (counter_t ${row} = top; ${row} < top + height; ++${row})
    for (counter_t ${column} = left; ${column} < left + width; ++${column})
${iteration}
//@ end
