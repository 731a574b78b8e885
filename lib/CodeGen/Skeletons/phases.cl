kernel void run(BUFFERS AND_RESULTS) {
  BEGIN_RUN;
  local long room[CREW > WARP ? GROUP + GATHERERS : 1];
  // A crew that meets is one group.
  const long crew = MEETS ? get_group_id(0) : get_global_id(0) >> CREW_BITS;
  const long crews = MEETS ? get_num_groups(0) : get_global_size(0) >> CREW_BITS;
  const int member = get_global_id(0) & (MEMBERS - 1);
  const long total = total_of(PASS, DEPTH);
  EACH_SCRATCH(FIND_HOME)
  for (long rank = crew; rank < total; rank += crews) {
    counter_t at[MOST_LEVELS] = {0};
    split(PASS, rank, DEPTH, at);
    EACH_KEPT(FETCH_KEPT)
    if (MEETS && KEEPS_SCRATCH)
      FULL_BARRIER();
    saved_t saved = {0};
    do {
      phases(CONTEXT, at, rank + 1, member, room EACH_SCRATCH(AND_HOME), &saved);
      if (MEETS)
        FULL_BARRIER();
    } while (RESUMES && saved.resume >= 0);
    EACH_KEPT(STORE_KEPT)
  }
  END_RUN;
}
