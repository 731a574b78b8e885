kernel void run(BUFFERS AND_RESULTS) {
  BEGIN_RUN;
  counter_t at[DEPTH], end;
  EACH_ROW_OF_BLOCK(at, end) {
    const counter_t first = at[DEPTH - 1];
    for (; at[DEPTH - 1] <= end - LANES; at[DEPTH - 1] += LANES)
      lockstep(CONTEXT, at);
    // The last lanes end with the row, and those that repeat an iteration do not count it again.
    if (OVERLAPS && at[DEPTH - 1] > first && at[DEPTH - 1] < end) {
      const int repeated = at[DEPTH - 1] + LANES - end;
      state_t kept[LANES];
      EACH_LANE kept[lane] = s[lane];
      at[DEPTH - 1] -= repeated;
      lockstep(CONTEXT, at);
      EACH_LANE if (lane < repeated) s[lane] = kept[lane];
      at[DEPTH - 1] = end;
    }
    for (; at[DEPTH - 1] < end; ++at[DEPTH - 1])
      iteration(CONTEXT, at);
  }
  AWAIT_STORES();
  END_RUN;
}
