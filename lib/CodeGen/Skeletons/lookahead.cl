// A crew is one group. Its members end with the same state, which counts once.
kernel void run(BUFFERS AND_RESULTS) {
  BEGIN_RUN;
  local long room[PASSED_VALUES * CREW];
  const counter_t member = get_local_id(0);
  for (long rank = get_group_id(0); rank < total_of(PASS, DEPTH); rank += get_num_groups(0)) {
    counter_t at[DEPTH];
    split(PASS, rank, DEPTH, at);
    looking_ahead(CONTEXT, at, member, member == 0, room);
  }
  if (member)
    s[0] = start(PASS);
  END_RUN;
}
