/* The C interface between generated glue and Tornado's runtime. Programs do not call it by hand.
 * Glue repeats these declarations, because it is spliced into source that is already preprocessed.
 */
#ifndef TORNADO_RUNTIME_H
#define TORNADO_RUNTIME_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TORNADO_API __attribute__((visibility("default")))

/* A variable, or the elements of a container. */
struct tornado_object {
  const volatile void *address;
  size_t size;
};

/* The marked loops of one translation unit. */
struct tornado_unit {
  const char *bundle;
  size_t bundle_size;
  /* Finds the global variable that has this index in the bundle. */
  void (*find_global)(unsigned index, struct tornado_object *object);
  /* Belongs to the runtime, and starts as null. */
  void *state;
};

/* Lets so many runs of a loop stay on the host with no call of `tornado_launch`. A thread has a
 * table of them, in which a loop's slot is `(address of its unit / 32 * 7 + site) %
 * TORNADO_PASSES`. */
struct tornado_pass {
  /* Its unit's state, which outlives the unit's library and so names it for good. */
  const void *unit;
  unsigned long instance;
  unsigned site, runs_left;
  int has_premises;
};
enum { TORNADO_PASSES = 64 };

/* What glue reads of the calling thread, to spare itself calls. */
struct tornado_thread {
  /* Not null while the thread has nothing on a device, and its loops have long stayed on the host.
   * Guards then hand nothing over, and a function may put off its `tornado_enter`. These are the
   * thread's passes. */
  struct tornado_pass *quiet;
  /* Whether `tornado_host_ran` has anything to do. */
  int awaits_end;
  /* What `tornado_approach` will answer at the first level of nesting, and how many more times.
   * Glue counts that down instead of asking. */
  int role;
  unsigned long loops_to_pass;
};
TORNADO_API extern __thread struct tornado_thread tornado_this_thread;
/* Its address, for glue that may not name it. */
TORNADO_API struct tornado_thread *tornado_thread_here(void);

enum tornado_entry {
  TORNADO_NOT_ENTERED, /* The function goes without guards. */
  TORNADO_ENTERED,
  /* The arguments of `tornado_enter` wait at the start of the frame's state, each in a pointer's
   * place. Whatever is next given the frame makes that call. */
  TORNADO_ENTRY_PUT_OFF
};

/* One call of a function whose statements have guards. */
struct tornado_frame {
  /* While it is 0, only the guards that hand over need be called. */
  int busy;
  /* A `tornado_entry`. */
  int entry;
  /* The latest variable that is in scope, here or in a guarded caller. */
  struct tornado_life *lives;
  /* Belongs to the runtime. */
  void *state[12];
};

/* A local variable whose end the runtime will be told of, so that it can stay on a device. */
struct tornado_life {
  struct tornado_frame *frame;
  struct tornado_life *previous;
  struct tornado_object variable;
  /* The guard of its end, whose objects are the variable and the address after it. */
  unsigned guard;
};

/* What the glue has found out about one run of a loop. */
enum tornado_clearance {
  TORNADO_GUARDED = -6,        /* It has no kernel, and a guard has seen to its data. */
  TORNADO_DOUBTED = -5,        /* The host has not confirmed what its kernel assumes. */
  TORNADO_CANCELLABLE = -4,    /* A thread of its team may never reach it. */
  TORNADO_OTHER_THREADS = -3,  /* Other threads may make its atomic updates too. */
  TORNADO_OTHER_DEVICE = -2,   /* The host compiler has a device of its own for it. */
  TORNADO_THREADS_DIFFER = -1, /* The threads of its team have different arguments. */
  TORNADO_UNWANTED,            /* Its `if` clause is false. */
  TORNADO_WANTED,
  TORNADO_TEAM_WENT_ON /* It has to stay on the host, but placement is to judge it. */
};

/* Says which assumption of the next launch is wrong, and returns the clearance for that launch. */
TORNADO_API int tornado_doubt(const char *why);

/* Runs one marked loop on a device and returns 1, or changes nothing and returns 0, and then the
 * caller runs the loop itself.
 *
 * `site` numbers the unit's pragmas, and `instance` tells a template's instantiations apart.
 * `objects` holds the variables that the loop uses, and after them other objects of known size.
 * `wanted` is a `tornado_clearance`. Without a `frame`, the results are on the host when
 * this returns. */
TORNADO_API int tornado_launch(struct tornado_unit *unit, unsigned site, unsigned long instance,
                               const struct tornado_object *objects, unsigned object_count,
                               int wanted, struct tornado_frame *frame);

/* Whether a run of the loop that has this one of a quiet thread's passes is like the earlier ones.
 */
TORNADO_API int tornado_premises_hold(const struct tornado_pass *passes, unsigned long slot,
                                      const struct tornado_object *objects, unsigned object_count);

/* Follows the caller's own run of a loop, which the runtime may be timing. It does nothing on a
 * thread that did not try to launch that loop, and may be left out.
 *
 * It returns 1 if TORNADO_CHECK wants to see the variables of which the launch had only copies.
 * The caller then hands over new copies, in the same places and with empty objects between them. */
TORNADO_API int tornado_host_ran(struct tornado_unit *unit, unsigned site);
TORNADO_API void tornado_host_left(const struct tornado_object *objects, unsigned object_count);

/* The work-items of an explicit kernel's launch, and of each of its groups. */
struct tornado_shape {
  size_t grid[3], group[3];
};

/* Whether a kernel's caller is a work-item on the host, for which it is an ordinary function. */
TORNADO_API int tornado_in_work_item(void);
/* Takes what TORNADO_LAUNCH was told. Unless it returns 0 for an empty grid, `tornado_launch` comes
 * next, and after that `tornado_emulate` if the host has to run the work-items. */
TORNADO_API int tornado_begin_kernel(const char *name, struct tornado_shape *shape);
TORNADO_API void tornado_emulate(const char *name, const struct tornado_shape *shape,
                                 void (*work_item)(void *), void *context);

/* The first and the last thing that a guarded function does. Its locals lie below `stack_top`. */
TORNADO_API int tornado_enter(struct tornado_frame *frame, struct tornado_unit *unit,
                              unsigned function, unsigned long instance, void *stack_top);
TORNADO_API void tornado_leave(struct tornado_frame *frame);

/* Guards that are in no bundle. Their first object is a relay, whose value ends, or is about to be
 * read. */
enum tornado_relay_guard { TORNADO_RELAY_ENDS = -2, TORNADO_RELAY_IS_READ = -3 };

/* Brings to the host what the next statement will use. `callees_are_guarded` says that all
 * functions of other files that it calls have guards. */
TORNADO_API void tornado_guard(struct tornado_frame *frame, unsigned guard,
                               const struct tornado_object *objects, unsigned object_count,
                               int callees_are_guarded);

/* A time loop counts its steps, and at each power of two it shows both sides of each comparison in
 * its condition, and whether a jump may leave it sooner. That only guides placement. The samples
 * are the runtime's own. */
enum { TORNADO_MOST_COMPARISONS = 3 };
struct tornado_sample {
  double saving, work, work_per_step, gaps[TORNADO_MOST_COMPARISONS];
};
struct tornado_progress {
  unsigned long loop, steps;
  struct tornado_sample first, latest;
};
TORNADO_API void tornado_sample_progress(struct tornado_progress *progress, const double *operands,
                                         unsigned operand_count, int may_end_sooner);

/* The extent of a `schedule` pragma. `marker` is a local variable. A `resident` object of size 0
 * stands for the heap block or the static array that it points into. */
TORNADO_API int tornado_begin_schedule(struct tornado_frame *frame, int *marker, const char *name,
                                       const struct tornado_object *resident, unsigned count);
TORNADO_API void tornado_end_schedule(int *marker);

/* An OpenMP region in a guarded function, at these levels of nesting. `tornado_fork` comes before
 * it, and each thread has a frame of its own within it. The threads then share their data on the
 * devices. */
TORNADO_API int tornado_fork(struct tornado_frame *frame, int level);
TORNADO_API int tornado_enter_team(struct tornado_frame *frame, struct tornado_frame *outer,
                                   int level);
TORNADO_API void tornado_leave_team(struct tornado_frame *frame);
/* Follows `tornado_enter` in a function that meets other threads of its caller's team. Unless that
 * team shares its data, nothing stays on a device there. */
TORNADO_API int tornado_share(struct tornado_frame *frame, int level);

/* For a loop that all threads of an OpenMP team reach. Either all are told to meet, or each gets a
 * `tornado_clearance` for its own `tornado_launch`, which it leaves out for 0. */
enum { TORNADO_MEET = TORNADO_TEAM_WENT_ON + 1 };
TORNADO_API int tornado_approach(struct tornado_frame *frame, int level, int thread);
/* One of them opens a meeting, and all join it with a digest of their own variables. That returns a
 * `tornado_clearance` to the first thread once all are there, and 0 to the others, or a clearance
 * with which `tornado_launch` only compares their values. The first tells
 * whether it has launched the loop, and all wait to hear it.
 *
 * A team that shares its data has a meeting of its own, which all can find and join after a
 * barrier. Others find null, and hand one round. */
TORNADO_API void *tornado_find_team(unsigned long digest, int level);
TORNADO_API void *tornado_open_team(unsigned long digest, int level);
TORNADO_API int tornado_join_team(void *team, unsigned long digest, int thread, int threads);
TORNADO_API void tornado_tell_team(void *team, int is_done);
TORNADO_API int tornado_hear_team(void *team, struct tornado_frame *frame);
/* Mixes some bytes into a digest, or without them `size` itself. */
TORNADO_API unsigned long tornado_digest(unsigned long digest, const void *bytes,
                                         unsigned long size);

/* Says of a signal handler that it only sets flags, so that data may stay on a device beside it. */
TORNADO_API void tornado_note_harmless_handler(void (*handler)(void));

/* Says of a new heap block, or of a variable of the executable's, that only the calling file's code
 * can reach it. */
TORNADO_API void tornado_note_unescaped_block(const volatile void *block);
TORNADO_API void tornado_note_unescaped_variable(const volatile void *variable, unsigned long size);

/* Comes before `exit`, and waits for the threads that are inside a driver. */
TORNADO_API void tornado_exiting(void);

#ifdef __cplusplus
}
#endif

#endif
