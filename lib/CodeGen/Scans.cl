// What the skeletons of scans build on. Its parts are marked as in Helpers.cl. `scanned_t` has the
// fields of the state whose running values the loop uses.
//@ running values
#define SCANNED_WORDS (int)(sizeof(scanned_t) / 4)
INLINE scanned_t nothing(PARAMETERS) { return scanned_in(start(PASS)); }

INLINE scanned_t joined(PARAMETERS, scanned_t earlier, scanned_t later) {
  state_t first = start(PASS), second = first;
  set_scanned(&first, earlier);
  set_scanned(&second, later);
  combine(&first, second);
  return scanned_in(first);
}

// The room in which a group combines its states is free until the kernel's end.
#define SUMS ((local scanned_t *)shared)

// `scan_group` returns the whole group's total, and leaves in `own` that of the earlier work-items.
#if NVIDIA && GROUP >= 32
INLINE scanned_t from_earlier_lane(scanned_t value, uint apart) {
  UNROLLED(word, SCANNED_WORDS) {
    int moved = ((i32 *)&value)[word];
    asm volatile("shfl.sync.up.b32 %0, %0, %1, 0, -1;" : "+r"(moved) : "r"(apart));
    ((i32 *)&value)[word] = moved;
  }
  return value;
}

INLINE scanned_t scan_group(PARAMETERS, scanned_t *own, local scanned_t *sums) {
  const uint lane = get_local_id(0) % 32, warp = get_local_id(0) / 32;
  scanned_t sum = *own, total = nothing(PASS);
  UNROLLED(round, 5) {
    const scanned_t earlier = from_earlier_lane(sum, 1 << round);
    sum = lane >= 1 << round ? joined(PASS, earlier, sum) : sum;
  }
  if (lane == 31)
    sums[warp] = sum;
  const scanned_t in_warp = from_earlier_lane(sum, 1);
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLLED(other, GROUP / 32) {
    if (other == warp)
      *own = lane ? joined(PASS, total, in_warp) : total;
    total = joined(PASS, total, sums[other]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return total;
}
#else
INLINE scanned_t scan_group(PARAMETERS, scanned_t *own, local scanned_t *sums) {
  scanned_t total = *own;
  *own = nothing(PASS);
#if GROUP > 1
  const uint self = get_local_id(0);
  sums[self] = total;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint apart = 1; apart < GROUP; apart *= 2) {
    const scanned_t earlier = self >= apart ? sums[self - apart] : *own;
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[self] = total = joined(PASS, earlier, total);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  *own = self ? sums[self - 1] : *own;
  total = sums[GROUP - 1];
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  return total;
}
#endif

#define TILE (GROUP * SPAN)

// Each word that one group gives to others goes with a mark that it is there, so it needs no fence.
#if NVIDIA
#define PUT_WORD(at, word) (*(volatile global ulong *)(at) = (word))
#define GET_WORD(at) (*(volatile global ulong *)(at))
#elif defined cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define PUT_WORD(at, word) atom_xchg(at, word)
#define GET_WORD(at) atom_add(at, 0UL)
#endif

// Into the cache that all groups share.
#if NVIDIA
#define PREFETCH_SHARED(at) asm volatile("prefetch.global.L2 [%0];" : : "l"(at))
#else
#define PREFETCH_SHARED(at)
#endif

//@ blocks of a scan
#define BLOCK_TOTALS ((global scanned_t *)(work + TOTALS))

typedef struct {
  counter_t begin, end;
} block_t;

INLINE block_t own_block(PARAMETERS) {
  const long length = ((COUNT(0) - 1) / (get_num_groups(0) * TILE) + 1) * TILE;
  const long begin = min((long)get_group_id(0) * length, COUNT(0));
  const block_t block = {begin, min(begin + length, COUNT(0))};
  return block;
}

kernel void count(BUFFERS) {
  BEGIN_RUN;
  const block_t block = own_block(PASS);
  for (counter_t at = block.begin + get_local_id(0); at < block.end; at += GROUP)
    increment(CONTEXT, &at);
  scanned_t own = scanned_in(*s);
  const scanned_t total = scan_group(PASS, &own, SUMS);
  if (get_local_id(0) == 0)
    BLOCK_TOTALS[get_group_id(0)] = total;
}

INLINE scanned_t before_block(PARAMETERS, global char *work, local scanned_t *sums) {
  scanned_t earlier = nothing(PASS);
  for (int other = get_local_id(0); other < get_group_id(0); other += GROUP)
    earlier = joined(PASS, earlier, BLOCK_TOTALS[other]);
  return joined(PASS, first_scanned(PASS), scan_group(PASS, &earlier, sums));
}

//@ tiles of a scan
// Neighbouring work-items run neighbouring iterations, so that their accesses coalesce. In local
// memory each adds up SPAN in a row, and an odd SPAN keeps them in different banks there.
#define IN_TILE(step) (int)(step * GROUP + get_local_id(0))
#define IN_A_ROW(step) (get_local_id(0) * SPAN + step)

// More steps at once would take so many registers that fewer groups could run.
#define EACH_STEP _Pragma("unroll 8") for (int step = 0; step < SPAN; ++step)

INLINE scanned_t added_by(CONTEXT_PARAMETERS, counter_t at) {
  const state_t kept = *s;
  *s = start(PASS);
  increment(PASS_CONTEXT, &at);
  const scanned_t added = scanned_in(*s);
  *s = kept;
  return added;
}

// Returns the total of the tile from `first`, and leaves what precedes each iteration within it.
INLINE scanned_t scan_tile(CONTEXT_PARAMETERS, counter_t first, counter_t end, local scanned_t *tile, local scanned_t *sums) {
  scanned_t before = nothing(PASS);
  if (SPAN > 1 && end - first >= TILE)
    UNROLLED(step, SPAN) tile[IN_TILE(step)] = added_by(PASS_CONTEXT, first + IN_TILE(step));
  else
    ROLLED for (int step = 0; step < SPAN; ++step)
      tile[IN_TILE(step)] = IN_TILE(step) < end - first ? added_by(PASS_CONTEXT, first + IN_TILE(step)) : before;
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH_STEP before = joined(PASS, before, tile[IN_A_ROW(step)]);
  const scanned_t total = scan_group(PASS, &before, sums);
  EACH_STEP {
    const scanned_t added = tile[IN_A_ROW(step)];
    tile[IN_A_ROW(step)] = before;
    before = joined(PASS, before, added);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return total;
}

#define RUN_IN_TILE(step)                                                                          \
  {                                                                                                \
    const counter_t at = first + IN_TILE(step);                                                    \
    set_scanned(s, joined(PASS, before, tile[IN_TILE(step)]));                                     \
    iteration(PASS_CONTEXT, &at);                                                                  \
  }
INLINE void run_tile(CONTEXT_PARAMETERS, counter_t first, counter_t end, local scanned_t *tile, scanned_t before) {
  if (SPAN > 1 && end - first >= TILE)
    EACH_STEP RUN_IN_TILE(step)
  else
    ROLLED for (int step = 0; step < SPAN && IN_TILE(step) < end - first; ++step) RUN_IN_TILE(step)
}

//@ chain of a scan
INLINE uint take_ticket(global uint *taken, local uint *ticket) {
  if (get_local_id(0) == 0)
    *ticket = atomic_inc(taken);
  barrier(CLK_LOCAL_MEM_FENCE);
  return *ticket;
}

// A group that waits for others has no loads under way. So it first asks the cache for a tile that
// is soon to be taken.
#define TILES_AHEAD 64
#define ASK_FOR(array, stride, first) PREFETCH_SHARED((global char *)array + first + stride * ahead);
INLINE void ask_ahead(CONTEXT_PARAMETERS, long tile) {
  const long ahead = (tile + TILES_AHEAD) * TILE + IN_A_ROW(0);
  if (ahead < COUNT(0)) {
    EACH_STREAM(ASK_FOR)
  }
}

INLINE void publish(global ulong *published, long tile, scanned_t total) {
  UNROLLED(word, SCANNED_WORDS)
    PUT_WORD(published + tile * SCANNED_WORDS + word, upsample(1u, (uint)((i32 *)&total)[word]));
}

INLINE scanned_t awaited(global ulong *published, long tile) {
  scanned_t total;
  for (ulong are_there = 0; !(are_there >> 32);) {
    are_there = ~0UL;
    UNROLLED(word, SCANNED_WORDS) {
      const ulong marked = GET_WORD(published + tile * SCANNED_WORDS + word);
      ((i32 *)&total)[word] = (int)marked;
      are_there &= marked;
    }
  }
  return total;
}

//@ end
