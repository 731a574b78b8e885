#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static int *watched;
static volatile int seen;

static void look(int signal) { seen = signal ? watched[9] : 0; }

int inChild(void) {
  if (!fork())
    return 1;
  wait(0);
  return 0;
}

void watch(int *array) {
  watched = array;
  signal(SIGALRM, look);
}

int seenByHandler(void) { return seen; }
