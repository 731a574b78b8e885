// A crew has several groups, so its members can meet only between launches. Each launch takes the
// phases from one meeting to the next, and what a work-item has then waits in the work buffer.
typedef struct {
  saved_t saved;
  state_t state;
} waiting_t;
#define EACH_WAITING_WORD UNROLLED(word, sizeof(waiting_t) / 4)

kernel void run(BUFFERS AND_RESULTS) {
  BEGIN_RUN;
  const long crew = get_global_id(0) >> CREW_BITS, rank = crew, total = total_of(PASS, DEPTH);
  const int member = get_global_id(0) & (MEMBERS - 1);
  global long *room = (global long *)(work + ROOMS) + crew * (MEMBERS + GATHERERS);
  global i32 *words = (global i32 *)(work + WAITING) + get_global_id(0);
  EACH_SCRATCH(FIND_HOME)
  // Scratch that is kept has the first launch and the last to itself.
  const int stage = LAUNCH - KEEPS_SCRATCH;
  const bool is_last = LAUNCH == LAUNCHES - 1;
  if (stage < 0) {
    EACH_KEPT(FETCH_KEPT)
  } else {
    waiting_t own = {{0}, s[0]};
    if (stage > 0)
      EACH_WAITING_WORD ((i32 *)&own)[word] = words[word * get_global_size(0)];
    s[0] = own.state;
    counter_t at[MOST_LEVELS] = {0};
    split(PASS, rank, DEPTH, at);
    if (own.saved.resume >= 0)
      phases(CONTEXT, at, rank + 1, member, room EACH_SCRATCH(AND_HOME), &own.saved);
    own.state = s[0];
    if (!is_last)
      EACH_WAITING_WORD words[word * get_global_size(0)] = ((i32 *)&own)[word];
  }
  if (!is_last)
    return;
  EACH_KEPT(STORE_KEPT)
  END_RUN;
}
