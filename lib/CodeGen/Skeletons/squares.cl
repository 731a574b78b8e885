// A square stays in the cache along both loops. It is taken in unrolled patches, whose loads and
// stores can each be short vectors.
kernel void run(BUFFERS AND_RESULTS) {
  BEGIN_RUN;
  const long rows = COUNT(DEPTH - 2), columns = COUNT(DEPTH - 1);
  const long down = (rows - 1) / SPAN + 1, across = (columns - 1) / SPAN + 1;
  const long total = total_of(PASS, DEPTH - 2) * down * across;
  const long block = (total - 1) / get_global_size(0) + 1;
  for (long square = get_global_id(0) * block, end = min(square + block, total); square < end; ++square) {
    const long left = square % across * SPAN, top = square / across % down * SPAN;
    const counter_t bottom = min(top + SPAN, rows), right = min(left + SPAN, columns);
    counter_t at[DEPTH];
    split(PASS, square / across / down, DEPTH - 2, at);
    for (counter_t upper = top; upper < bottom; upper += PATCH) {
      counter_t first = left;
      if (PATCH > 1) {
#pragma clang loop vectorize(disable)
        for (; upper + PATCH <= bottom && first + PATCH <= right; first += PATCH)
          UNROLLED(within, PATCH * PATCH) {
            at[DEPTH - 2] = upper + within / PATCH;
            at[DEPTH - 1] = first + within % PATCH;
            iteration(CONTEXT, at);
          }
      }
      for (at[DEPTH - 2] = upper; at[DEPTH - 2] < min(upper + PATCH, bottom); ++at[DEPTH - 2])
        for (at[DEPTH - 1] = first; at[DEPTH - 1] < right; ++at[DEPTH - 1])
          iteration(CONTEXT, at);
    }
  }
  END_RUN;
}
