#include "Child.h"

#include "Support/Encoding.h"
#include "Support/Stopwatch.h"
#include "tornado/Driver/Messages.h"
#include "tornado/Driver/Signals.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <future>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

namespace tornado::tune {
namespace {

using namespace std::chrono_literals;

/// The process, and all that it starts.
class ProcessGroup {
public:
  explicit ProcessGroup(pid_t leader) : leader(leader) {
    // The leader is reaped last, so that its number cannot pass to a stranger meanwhile.
    end = std::async(std::launch::async, [this] {
      while (waitid(P_PID, this->leader, &info, WEXITED | WNOWAIT) < 0 && errno == EINTR) {
      }
      seconds = stopwatch.seconds();
    });
  }
  ProcessGroup(const ProcessGroup &) = delete;
  ProcessGroup &operator=(const ProcessGroup &) = delete;

  ~ProcessGroup() {
    // A launcher such as mpirun needs a moment to end processes in other groups.
    kill(-leader, SIGTERM);
    end.wait_for(1s);
    kill(-leader, SIGKILL);
    kill(leader, SIGKILL);
    end.wait();
    waitpid(leader, nullptr, 0);
  }

  void wait(double limitSeconds, TimedOutcome &outcome) {
    while (end.wait_for(20ms) != std::future_status::ready) {
      driver::throwIfInterrupted();
      if (stopwatch.seconds() > limitSeconds) {
        outcome.seconds = stopwatch.seconds();
        outcome.timedOut = true;
        return;
      }
    }
    driver::throwIfInterrupted();
    outcome.seconds = seconds;
    outcome.signal = info.si_code == CLD_EXITED ? 0 : info.si_status;
    outcome.status = outcome.signal ? 128 + outcome.signal : info.si_status;
  }

private:
  pid_t leader;
  runtime::Stopwatch stopwatch;
  siginfo_t info{};
  double seconds = 0;
  std::future<void> end;
};

std::vector<char *> nullTerminated(const driver::Words &words) {
  std::vector<char *> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(),
                         [](const std::string &word) { return const_cast<char *>(word.c_str()); });
  return pointers;
}

pid_t spawnLeader(const driver::Command &command, const std::string &output,
                  const std::string &errors) {
  driver::Words environment = command.environment;
  for (char **entry = environ; *entry; entry++) {
    const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
    if (std::ranges::none_of(command.environment,
                             [&](const std::string &own) { return own.starts_with(name); }))
      environment.emplace_back(*entry);
  }

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, command.input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, errors.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t leader = 0;
  const int failure =
      posix_spawnp(&leader, command.words[0].c_str(), &files, &attributes,
                   nullTerminated(command.words).data(), nullTerminated(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (failure)
    throw driver::Error("cannot run " + runtime::inQuotes(command.words[0]) + ": " +
                        std::strerror(failure));
  return leader;
}

} // namespace

TimedOutcome runChild(const driver::Command &command, double limitSeconds) {
  driver::throwIfInterrupted();
  driver::TemporaryFolder folder;
  const std::string output = folder.newPath("output"), errors = folder.newPath("errors");
  TimedOutcome outcome;
  outcome.program = command.words[0];
  ProcessGroup(spawnLeader(command, output, errors)).wait(limitSeconds, outcome);
  if (!outcome.timedOut) {
    outcome.output = driver::readFile(output);
    outcome.errors = driver::readFile(errors);
  }
  return outcome;
}

} // namespace tornado::tune
