// A work-item takes a tile, and packs some steps of its inputs so that they stay in the cache. A
// block of points then stays in vector registers through those steps.
#define EACH(at, count) for (int at = 0; at < (count); ++at)
#define EACH_POINT UNROLLED(row, BLOCK_ROWS) UNROLLED(column, BLOCK_COLUMNS)
#define BLOCK(side) side(BLOCK_ROWS, BLOCK_COLUMNS)
// Integer sums may be reordered, so a compiler would run vectors along the steps, one for each point.
#define IN_ORDER _Pragma("clang loop vectorize(disable) interleave(disable)")

// These are for each value that a point carries, or for each input.
#define DECLARE_CARRIED(n, type) type tile##n[TILE_ROWS][TILE_COLUMNS], carried##n[BLOCK_ROWS][BLOCK_COLUMNS];
#define AND_IN_TILE(n, type) , &tile##n[row][column]
#define TAKE(n, type) EACH_POINT carried##n[row][column] = tile##n[down + row][across + column];
#define GIVE(n, type) EACH_POINT tile##n[down + row][across + column] = carried##n[row][column];
#define DECLARE_INPUT(n, type, side)                                                               \
  type packed##n[LINES(side) / BLOCK(side)][TILE_STEPS][BLOCK(side)] __attribute__((aligned(64)));
#define PACK_LINE(n, side, from)                                                                   \
  input##n(ARRAYS, side(top, left) + from, next + step, &packed##n[at / BLOCK(side)][step][line]);
#define PACK(n, type, side)                                                                        \
  for (int at = 0; at < side(height, width); at += BLOCK(side))                                    \
    if (at + BLOCK(side) <= side(height, width))                                                   \
      EACH(step, depth) UNROLLED(line, BLOCK(side)) PACK_LINE(n, side, at + line)                  \
    else                                                                                           \
      EACH(step, depth) EACH(line, BLOCK(side)) PACK_LINE(n, side, min(at + line, side(height, width) - 1))
#define AND_OPERAND(n, type, side) , &packed##n[side(down, across) / BLOCK(side)][step][side(row, column)]

FOR_THIS_PROCESSOR void take_tile(BUFFERS, counter_t top, counter_t left) {
  TAKE_PARAMETERS;
  EACH_CARRIED(DECLARE_CARRIED)
  EACH_INPUT(DECLARE_INPUT)
  const counter_t rows = ROW_COUNT, columns = COLUMN_COUNT, steps = STEP_COUNT;
  const int height = min(rows - top, (counter_t)TILE_ROWS), width = min(columns - left, (counter_t)TILE_COLUMNS);
  EACH(row, TILE_ROWS) EACH(column, TILE_COLUMNS)
    start_point(ARRAYS, top + min(row, height - 1), left + min(column, width - 1) EACH_CARRIED(AND_IN_TILE));
  for (counter_t next = 0; next < steps; next += TILE_STEPS) {
    const int depth = min(steps - next, (counter_t)TILE_STEPS);
    EACH_INPUT(PACK)
    for (int across = 0; across < width; across += BLOCK_COLUMNS)
      for (int down = 0; down < height; down += BLOCK_ROWS) {
        EACH_CARRIED(TAKE)
        IN_ORDER EACH(step, depth)
          EACH_POINT step_point(PASS EACH_CARRIED(AND_CARRIED) EACH_INPUT(AND_OPERAND));
        EACH_CARRIED(GIVE)
      }
  }
  EACH(row, height) EACH(column, width)
    end_point(ARRAYS, top + row, left + column EACH_CARRIED(AND_IN_TILE));
}

kernel void run(BUFFERS) {
  take_tile(PASS_BUFFERS, get_group_id(1) * TILE_ROWS, get_group_id(0) * TILE_COLUMNS);
}
