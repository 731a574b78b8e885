kernel void run(BUFFERS AND_RESULTS) {
  BEGIN_RUN;
  counter_t at[DEPTH], end;
  EACH_ROW_OF_BLOCK(at, end)
    for (; at[DEPTH - 1] < end; ++at[DEPTH - 1])
      iteration(CONTEXT, at);
  END_RUN;
}
