// A crew has several groups, so its members can meet only between launches. Each launch takes the
// phases from one meeting to the next, and what a work-item has then waits in the work buffer.
typedef struct {
  saved_t saved;
  state_t state;
} waiting_t;
#define EACH_WAITING_WORD UNROLLED(word, sizeof(waiting_t) / 4)

// The last iteration works in the host's own array, if that is kept.
#define TAKE_KEPT(n, name, type, hosts) name = crew == crews - 1 ? hosts : name;

kernel void run(BUFFERS AND_RESULTS) {
  BEGIN_RUN;
  const long crew = get_global_id(0) >> CREW_BITS, crews = total_of(PASS, DEPTH);
  const int member = get_global_id(0) & (MEMBERS - 1);
  global long *room = (global long *)(work + ROOMS) + crew * (MEMBERS + GATHERERS);
  global i32 *words = (global i32 *)(work + WAITING) + get_global_id(0);
  EACH_SCRATCH(FIND_HOME)
  EACH_KEPT(TAKE_KEPT)
  counter_t at[MOST_LEVELS] = {0};
  split(PASS, crew, DEPTH, at);

  waiting_t own = {{0}, s[0]};
  if (LAUNCH > 0)
    EACH_WAITING_WORD ((i32 *)&own)[word] = words[word * get_global_size(0)];
  s[0] = own.state;
  if (own.saved.resume >= 0)
    phases(CONTEXT, at, crew + 1, member, room EACH_SCRATCH(AND_HOME), &own.saved);
  own.state = s[0];
  if (LAUNCH < LAUNCHES - 1) {
    EACH_WAITING_WORD words[word * get_global_size(0)] = ((i32 *)&own)[word];
    return;
  }
  END_RUN;
}
