// What the skeletons for trees of loops build on. Its parts are marked as in Helpers.cl.
//@ mappings
// A loop's mapping says what the members of a crew do who reach it.
enum {
  EVERYONE, // They all take each step.
  LEADER,   // The first takes each step, and the others go past.
  ON_GRID,  // They take the one step that their place in the grid gives them.
  SPREAD,   // Each takes every so many steps.
  DIVIDED,  // They form smaller crews that do so, with at least two to the power of RESERVED each.
  KINDS = 7,
  FENCED_BEFORE = 8, // They meet before it, after it, and around the stores of its own body.
  FENCED_AFTER = 16,
  FENCED_STORES = 32,
  // A loop only repeats a spread one, in which no member has more than one step. Those with none go
  // past, and the driver can keep what the others accumulate in registers.
  REPEATS_STEP = 64,
  SINGLE_STEP = 128,
  FITS_INNER = 256, // The smaller crews are as large as the loop that it only repeats is long.
  RESERVED = 512
};
#define FULL_BARRIER() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define MEMBERS (1 << CREW_BITS)
// The members who each combine a part of the crew's values, if those go through memory.
#define GATHERERS (RESUMES ? 1 << CREW_BITS / 2 : 0)
#if STAGED
#define ROOM_SPACE global
#define LOCAL_ROOM 0
#else
#define ROOM_SPACE local
#define LOCAL_ROOM room
#endif
// The phases return at each meeting, and are called again to resume there. Stages need that, and so
// does a processor's driver: PoCL fails at barriers that stand under conditions.
#if RESUMES
#define SAVED(type, name) type name;
#define RESTORE(type, name) type name = saved->name;
#define SAVE(type, name) saved->name = name;
#define BEGIN_PHASES SAVED_VARIABLES(RESTORE) PASSING_VARIABLES(DECLARE) int resume = -1; switch (saved->resume) { case 0:
// A label that led into a loop, although no member ever waits there, would keep it from being unrolled.
#define MEET_IF(meets) if (meets) { resume = __LINE__; goto meeting; case __LINE__: if (!(meets)) goto meeting; }
#define END_PHASES } meeting: SAVED_VARIABLES(SAVE) saved->resume = resume;
#else
#define SAVED(type, name)
#define BEGIN_PHASES SAVED_VARIABLES(DECLARE) PASSING_VARIABLES(DECLARE)
#define MEET_IF(meets) if (meets) FULL_BARRIER()
#define END_PHASES
#endif
#define DECLARE(type, name) type name;
#if RESUMES && !STAGED
// Into a static function, PoCL's optimiser would put one address of local memory for all groups.
#define PHASES_FUNCTION __attribute__((noinline))
#else
#define PHASES_FUNCTION INLINE
#endif
#if MEETS
#define FENCE(mapping, place) MEET_IF((mapping) & (place))
#else
#define FENCE(mapping, place)
#endif
#define IS(mapping, kind) (((mapping) & KINDS) == (kind))
#define crew_bits(mapping) CREW_BITS
#define is_spread(mapping) IS(mapping, SPREAD)
#define end_of_steps(mapping, first, trips) ((mapping) & SINGLE_STEP ? (first) + 1 : (trips))
#define goes_past(mapping, member, trips)                                                          \
  (IS(mapping, LEADER) ? (member) != 0 : (mapping) & REPEATS_STEP && (member) >= (trips))

// A loop with few steps leaves the more members to each of them.
INLINE counter_t bits_within(int mapping, int bits, counter_t trips, counter_t inner_trips) {
  int needed = trips > 1 ? 64 - (int)clz((long)trips - 1) : 0;
  int reserved = mapping & FITS_INNER ? 63 - (int)clz((long)inner_trips | 1) : mapping / RESERVED;
  return IS(mapping, SPREAD)    ? 0
         : IS(mapping, DIVIDED) ? max(min(reserved, bits), bits - needed)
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

#define FIND_HOME(n, name, type) HOME_##n(n, name, type)
#define AND_HOME(n, name, type) , name
// The elements of a copy lie APART, with those of the neighbours' copies between them.
#define IN_SLICE(n, name, type)                                                                    \
  global char *name = work + SLICES + (crews + INTERLEAVED_##n - 1) / INTERLEAVED_##n * INTERLEAVED_##n * PLACE_##n + \
                      (crew - crew % APART_##n) * SIZE_##n + crew % APART_##n * sizeof(type) - (LOW_##n & -8) * APART_##n;
#define ON_CHIP(n, name, type)                                                                     \
  SPACE_##n type name##store[(HIGH_##n - (LOW_##n & -8)) / sizeof(type) + 1] __attribute__((aligned(16))); \
  SPACE_##n char *name = (SPACE_##n char *)name##store - (LOW_##n & -8);

// The last iteration writes all of a kept array that any does, and leaves that in the host's.
#define EACH_KEPT_BYTE(n, type)                                                                    \
  for (long byte = LOW_##n + member * sizeof(type); KEPT_##n && rank == total - 1 && byte < HIGH_##n; \
       byte += sizeof(type) * MEMBERS)
#define IS_STORED(n) (!RECOMPUTED_##n || (KEPT_##n && stamp == total_of(PASS, DEPTH)))
#define FETCH_KEPT(n, name, type, hosts)                                                           \
  EACH_KEPT_BYTE(n, type) *(SPACE_##n type *)(name + byte * APART_##n) = *(global type *)(hosts + byte);
#define STORE_KEPT(n, name, type, hosts)                                                           \
  EACH_KEPT_BYTE(n, type) *(global type *)(hosts + byte) = *(SPACE_##n type *)(name + byte * APART_##n);

//@ share in phases
if (RESUMES) {
  *(ROOM_SPACE ${type} *)(room + member) = ${value};
  MEET_IF(true);
  if (member < GATHERERS)
    *(ROOM_SPACE ${type} *)(room + MEMBERS + member) = ${gather}(room + member, MEMBERS / GATHERERS, GATHERERS);
  MEET_IF(true);
  ${result} = ${gather}(room + MEMBERS, GATHERERS, 1);
} else {
  ${result} = ${share}(${value}, LOCAL_ROOM);
}
//@ gather
INLINE ${type} ${name}(ROOM_SPACE long *first, int count, int apart) {
  ${type} value = *(ROOM_SPACE ${type} *)first;
#pragma unroll 16
  for (int at = 1; at < count; ++at) {
    ${type} other = *(ROOM_SPACE ${type} *)(first + at * apart);
    value = ${combined};
  }
  return value;
}

//@ saved variables
typedef struct {
  SAVED_VARIABLES(SAVED) int resume;
} saved_t;

//@ end
