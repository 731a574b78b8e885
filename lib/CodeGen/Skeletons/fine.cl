kernel void run(BUFFERS AND_RESULTS) {
  BEGIN_RUN;
  counter_t at[DEPTH];
  EACH_LEVEL(FOR_EACH)
    iteration(CONTEXT, at);
  END_RUN;
}
