// The lanes are a group's width apart, or neighbours if their elements are narrow.
kernel void run(BUFFERS AND_RESULTS) {
  BEGIN_RUN;
  const counter_t count = COUNT(0), own = get_local_id(0) * (LANE_STRIDE == 1 ? LANES : 1);
  for (counter_t first = get_group_id(0) * get_local_size(0) * LANES + own, once = 1;
       first < count && once; first += get_global_size(0) * LANES, once = !(COVERED & 1)) {
    counter_t at = first;
    if (at + (LANES - 1) * LANE_STRIDE < count)
      lockstep(CONTEXT, &at);
    else
      ROLLED for (; at < count; at += LANE_STRIDE)
        iteration(CONTEXT, &at);
  }
  END_RUN;
}
