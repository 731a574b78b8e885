#ifndef TORNADO_TEST_UNIT_RUNTIME_CHILDPROCESS_H
#define TORNADO_TEST_UNIT_RUNTIME_CHILDPROCESS_H

#include <cstdio>

#include <sys/wait.h>
#include <unistd.h>

namespace tornado::test {

/// Runs the function in a forked child, and gives its exit status, or -1 if a signal ended it.
template <class Function> int statusOfChild(Function function) {
  std::fflush(nullptr);
  pid_t child = fork();
  if (child == 0)
    _exit(function());
  int status = 0;
  return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

} // namespace tornado::test

#endif
