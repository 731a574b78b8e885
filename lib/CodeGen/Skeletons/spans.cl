// A work-item takes SPAN neighbours along the second axis, which often share what they load. The
// first SKEW work-items of a row idle, so that the others' accesses start on a line of memory.
#define PLACE(axis, row)                                                                           \
  ((counter_t)get_global_id(axis) * (axis == 1 ? SPAN : 1) + (axis == 1 ? row : axis == 0 ? -SKEW : 0))
#define IS_INSIDE(level, first, last)                                                              \
  PLACE(AXIS_##level, first) >= 0 && PLACE(AXIS_##level, last) < (counter_t)COUNT(level)
#define AND_SPAN_IS_INSIDE(level) && IS_INSIDE(level, 0, SPAN - 1)
#define AND_ROW_IS_INSIDE(level) && IS_INSIDE(level, row, row)
#define PLACE_OF_ROW(level) PLACE(AXIS_##level, row),

kernel void run(BUFFERS AND_RESULTS) {
  BEGIN_RUN;
  if (true EACH_LEVEL(AND_SPAN_IS_INSIDE)) {
    UNROLLED(row, SPAN) {
      const counter_t at[] = {EACH_LEVEL(PLACE_OF_ROW)};
      iteration(CONTEXT, at);
    }
  } else {
    ROLLED for (int row = 0; row < SPAN; ++row) {
      const counter_t at[] = {EACH_LEVEL(PLACE_OF_ROW)};
      if (true EACH_LEVEL(AND_ROW_IS_INSIDE))
        iteration(CONTEXT, at);
    }
  }
  END_RUN;
}
