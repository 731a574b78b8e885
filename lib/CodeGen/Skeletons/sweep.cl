// A crew of one member, whose lanes take the steps.
kernel void run(BUFFERS AND_RESULTS) {
  BEGIN_RUN;
  counter_t at[DEPTH], end;
  EACH_ROW_OF_BLOCK(at, end)
    for (; at[DEPTH - 1] < end; ++at[DEPTH - 1])
      together(CONTEXT, at, 0, true, 0);
  AWAIT_STORES();
  END_RUN;
}
