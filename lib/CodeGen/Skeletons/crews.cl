// Where crews wait for each other, those past the end repeat the last iteration and store nothing.
kernel void run(BUFFERS AND_RESULTS) {
  BEGIN_RUN;
  local long room[CREW > WARP ? GROUP : 1];
  const long total = total_of(PASS, DEPTH);
  const long own = ACROSS ? get_local_id(0) % APART : get_local_id(0) / CREW;
  for (long first = get_group_id(0) * (GROUP / CREW); first + (ACROSS ? 0 : own) < total;
       first += get_num_groups(0) * (GROUP / CREW)) {
    counter_t at[DEPTH];
    split(PASS, min(first + own, total - 1), DEPTH, at);
    together(CONTEXT, at, MEMBER, MEMBER == 0 && first + own < total, room);
  }
  END_RUN;
}
