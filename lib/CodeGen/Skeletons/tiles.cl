// A group of 16 by 16 takes a tile, and each work-item blocks of TILE_RUN by TILE_RUN points in it.
// While the group works through some steps in local memory, it fetches the next.
#define EACH_POINT UNROLLED(row, TILE_ROWS / 16) UNROLLED(column, TILE_COLUMNS / 16)
#define IN_TILE(point, own) ((point) / TILE_RUN * 16 * TILE_RUN + (own) * TILE_RUN + (point) % TILE_RUN)
#define EACH_FETCHED(side) UNROLLED(at, LINES(side) * TILE_STEPS / 256)
// Neighbours fetch what lies side by side in memory.
#define FETCHED_STEP(n, side) (ALONG_##n ? me % TILE_STEPS : (me + at * 256) / LINES(side))
#define FETCHED_LINE(n, side) (ALONG_##n ? (me + at * 256) / TILE_STEPS : me % LINES(side))

// These are for each value that a point carries, or for each input.
#define DECLARE_CARRIED(n, type) type carried##n[TILE_ROWS / 16][TILE_COLUMNS / 16];
#define DECLARE_INPUT(n, type, side)                                                               \
  local type tile##n[2][TILE_STEPS][LINES(side) + 4] __attribute__((aligned(32)));                 \
  type fetched##n[LINES(side) * TILE_STEPS / 256], own##n[LINES(side) / 16];
#define FETCH_STEP(n, side, step)                                                                  \
  EACH_FETCHED(side)                                                                               \
    input##n(ARRAYS, min(side(top, left) + FETCHED_LINE(n, side), side(rows, columns) - 1), step, &fetched##n[at]);
#define FETCH(n, type, side) FETCH_STEP(n, side, next + FETCHED_STEP(n, side))
#define FETCH_LAST(n, type, side) FETCH_STEP(n, side, min(next + FETCHED_STEP(n, side), steps - 1))
#define STORE(n, type, side)                                                                       \
  EACH_FETCHED(side) tile##n[turn][FETCHED_STEP(n, side)][FETCHED_LINE(n, side)] = fetched##n[at];
#define READ(n, type, side)                                                                        \
  UNROLLED(at, LINES(side) / 16 / TILE_RUN)                                                        \
    JOIN(vstore, TILE_RUN)(*(local JOIN(type, TILE_RUN) *)&tile##n[turn][step][IN_TILE(at * TILE_RUN, side(down, across))], at, own##n);
#define AND_OPERAND(n, type, side) , &own##n[side(row, column)]
#define STEP { EACH_INPUT(READ) EACH_POINT step_point(PASS EACH_CARRIED(AND_CARRIED) EACH_INPUT(AND_OPERAND)); }

kernel __attribute__((reqd_work_group_size(256, 1, 1))) void run(BUFFERS) {
  TAKE_PARAMETERS;
  EACH_CARRIED(DECLARE_CARRIED)
  EACH_INPUT(DECLARE_INPUT)
  const counter_t rows = ROW_COUNT, columns = COLUMN_COUNT, steps = STEP_COUNT;
  const counter_t top = get_group_id(1) * TILE_ROWS, left = get_group_id(0) * TILE_COLUMNS;
  const int me = get_local_id(0), across = me % 16, down = me / 16;
  EACH_POINT start_point(ARRAYS, min(top + IN_TILE(row, down), rows - 1),
                         min(left + IN_TILE(column, across), columns - 1) EACH_CARRIED(AND_CARRIED));
  counter_t next = 0;
  EACH_INPUT(FETCH_LAST)
  for (int turn = 0; next < steps; turn ^= 1) {
    EACH_INPUT(STORE)
    barrier(CLK_LOCAL_MEM_FENCE);
    next += TILE_STEPS;
    if (next + TILE_STEPS <= steps) {
      EACH_INPUT(FETCH)
    } else if (next < steps) {
      EACH_INPUT(FETCH_LAST)
    }
    if (next <= steps) {
      UNROLLED(step, TILE_STEPS) STEP
    } else {
      ROLLED for (int step = 0; step < steps - next + TILE_STEPS; ++step) STEP
    }
  }
  // Points beyond the edge have loaded elements that others are about to store.
  barrier(CLK_GLOBAL_MEM_FENCE);
  EACH_POINT
    if (top + IN_TILE(row, down) < rows && left + IN_TILE(column, across) < columns)
      end_point(ARRAYS, top + IN_TILE(row, down), left + IN_TILE(column, across) EACH_CARRIED(AND_CARRIED));
}
