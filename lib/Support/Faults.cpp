#include "tornado/Support/Faults.h"

#include "tornado/Support/Refusal.h"

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <map>

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tornado {
namespace {

/// Stands for the loop that the child is working on, or is 0. The parent shares this memory.
volatile std::size_t *currentLoop = nullptr;

/// What went wrong in each loop that has faulted.
std::map<std::size_t, std::string> &faults() {
  static std::map<std::size_t, std::string> known;
  return known;
}

struct Attempt {
  int status = 0;
  std::string errors;

  bool hasFaulted() const { return WIFSIGNALED(status) || WEXITSTATUS(status) == internalError; }

  std::string fault() const {
    if (WIFSIGNALED(status))
      return strsignal(WTERMSIG(status));
    std::size_t start = errors.rfind("internal error: ");
    start = start == std::string::npos ? 0 : errors.find(": ", start) + 2;
    return errors.substr(start, errors.find('\n', start) - start);
  }
};

Attempt attempt(const std::function<int()> &translation) {
  std::array<int, 2> ends{};
  pid_t child = pipe(ends.data()) ? -1 : fork();
  if (child < 0)
    return {W_EXITCODE(internalError, 0),
            std::string("tornado: internal error: ") + std::strerror(errno) + '\n'};
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(ends[1], STDERR_FILENO);
    std::_Exit(translation());
  }
  close(ends[1]);
  Attempt result;
  std::array<char, BUFSIZ> bytes{};
  for (ssize_t count = 0; (count = read(ends[0], bytes.data(), bytes.size())) > 0;)
    result.errors.append(bytes.data(), count);
  close(ends[0]);
  waitpid(child, &result.status, 0);
  return result;
}

} // namespace

int retryWithoutFaultyLoops(const std::function<int()> &translation) {
  void *shared =
      mmap(nullptr, sizeof *currentLoop, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED)
    return translation();
  currentLoop = static_cast<std::size_t *>(shared);
  // A parent that ignores this signal would keep the child's status from us.
  std::signal(SIGCHLD, SIG_DFL);
  for (;;) {
    *currentLoop = 0;
    Attempt result = attempt(translation);
    if (std::size_t loop = *currentLoop;
        result.hasFaulted() && loop && faults().emplace(loop, result.fault()).second)
      continue;
    std::cerr << result.errors;
    if (WIFSIGNALED(result.status))
      std::cerr << "tornado: internal error: " << result.fault() << '\n';
    return result.hasFaulted() ? internalError : WEXITSTATUS(result.status);
  }
}

void confineFaults(const Place &loop, bundle::Origin origin, const std::function<void()> &step) {
  if (!currentLoop)
    return step();
  // A fusion has the place of its first loop.
  std::size_t key = std::hash<std::string>()(loop.file + ':' + std::to_string(loop.line) + ':' +
                                             std::to_string(loop.column) +
                                             (origin == bundle::Origin::Fused ? "+" : "")) |
                    1;
  if (auto fault = faults().find(key); fault != faults().end())
    throw Refusal{Reason::InternalFault, loop,
                  "Tornado had an internal fault in it (" + fault->second + ')'};
  *currentLoop = key;
  // The tests have no other way to a fault, since each that is known gets mended.
  if (const char *line = std::getenv("TORNADO_FAULT_AT_LINE");
      line && line == std::to_string(loop.line))
    std::abort();
  try {
    step();
  } catch (const Refusal &) {
    *currentLoop = 0;
    throw;
  }
  *currentLoop = 0;
}

} // namespace tornado
