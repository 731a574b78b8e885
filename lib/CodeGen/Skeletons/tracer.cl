// Each work-item takes a block of consecutive iterations.
kernel void run(BUFFERS, global trace_t *trace) {
  BEGIN_RUN;
  counter_t at[DEPTH], end;
  EACH_ROW_OF_BLOCK(at, end)
    for (; at[DEPTH - 1] < end; ++at[DEPTH - 1])
      traced(CONTEXT, at, trace);
}
