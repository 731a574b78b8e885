#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "Heap/NoLoops.h"

#include "Heap/Notes.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/auxv.h>
#include <unistd.h>

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker chooses the name. */
extern const ElfW(Ehdr) __ehdr_start __attribute__((weak, visibility("hidden")));

static const char emptyProfile[] =
    "{\"version\": 1,\n"
    " \"totals\": {\"device_runs\": 0, \"host_runs\": 0, \"bytes_to_device\": 0, "
    "\"bytes_to_host\": 0, \"kernel_builds\": 0, \"kernel_seconds\": 0, \"copy_seconds\": 0, "
    "\"build_seconds\": 0, \"launches\": 0, \"plans\": 0, \"host_seconds\": 0, "
    "\"overhead_seconds\": 0, \"startup_seconds\": 0, \"peak_device_bytes\": 0, "
    "\"peak_data_bytes\": 0, \"run_seconds\": 0, \"runtime_seconds\": 0, \"wait_seconds\": 0},\n"
    " \"loops\": [], \"schedules\": [], \"copies\": [], \"events_left_out\": 0, \"events\": []}\n";

/* The variable that has asked, and the process that is to answer. */
static const char *askingVariable;
static pid_t askedProcess;

static int isInExecutable(void) {
  return &__ehdr_start && (uintptr_t)&__ehdr_start + __ehdr_start.e_phoff == getauxval(AT_PHDR);
}

/* Returns the variable's value, unless that is among the words that ask for nothing. */
static const char *noteRequest(const char *variable, const char *const *idleWords) {
  const char *value = secure_getenv(variable);
  if (!value || !*value)
    return NULL;
  for (; *idleWords; idleWords++)
    if (strcasecmp(value, *idleWords) == 0)
      return NULL;
  askingVariable = variable;
  return value;
}

static void writeEmptyProfile(const char *path) {
  static const char suffix[] = ".json";
  size_t length = strlen(path);
  if (length < strlen(suffix) || strcasecmp(path + length - strlen(suffix), suffix) != 0)
    return;
  FILE *file = fopen(path, "w");
  if (file)
    fputs(emptyProfile, file);
  if (!file || fclose(file) != 0)
    fprintf(stderr, "tornado: warning: cannot write the profile to '%s': %s\n", path,
            strerror(errno));
}

void tornadoStandInForRuntime(void) {
  static const char *const off[] = {"0", "false", "no", "off", NULL};
  static const char *const noDevice[] = {"auto", "host", NULL};
  noteRequest("TORNADO_DEVICE", noDevice);
  noteRequest("TORNADO_REQUIRE_DEVICE", off);
  const char *profile = noteRequest("TORNADO_PROFILE", off);
  if (!askingVariable || !isInExecutable() || findPublished(TORNADO_RUNTIME_NOTE_TYPE))
    return;
  askedProcess = getpid();
  /* Written now, it cannot replace the real one of a plugin or of a child. */
  int savedErrno = errno;
  if (profile)
    writeEmptyProfile(profile);
  errno = savedErrno;
}

/* A plugin may have brought the runtime meanwhile. */
__attribute__((destructor(101))) static void sayThatNoLoopWasTaken(void) {
  if (askedProcess && askedProcess == getpid() && !findPublished(TORNADO_RUNTIME_NOTE_TYPE))
    fprintf(stderr,
            "tornado: warning: %s is set, but Tornado took no loop of this program; compile it "
            "with --tornado-report to see why\n",
            askingVariable);
}
