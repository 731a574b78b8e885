#include "tornado/Driver/Process.h"

#include "tornado/Driver/Messages.h"
#include "tornado/Driver/Signals.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tornado::driver {

static std::string describeEnd(const Outcome &outcome) {
  const std::string name = "'" + fs::path(outcome.program).filename().string() + "'";
  if (outcome.signal)
    return name + " was ended by signal " + std::to_string(outcome.signal) + " (" +
           strsignal(outcome.signal) + ")";
  return name + " exited with status " + std::to_string(outcome.status);
}

std::string Outcome::firstError() const {
  for (const std::string &line : split(errors, '\n'))
    if (contains(line, "error:") || contains(line, "undefined reference") ||
        contains(line, "error while loading"))
      return line;
  return describeEnd(*this);
}

int Outcome::replay() const {
  const bool written = writeAll(STDOUT_FILENO, output);
  writeAll(STDERR_FILENO, errors);
  throwIfInterrupted();
  if (!written)
    throw Error("cannot write to standard output");
  if (signal)
    printError(describeEnd(*this));
  return status;
}

// Unlike a pipe, a file never fills up, so several programs can run with nobody reading.
static int makeCaptureFile(const Command &command) {
  if (!command.capture)
    return -1;
  const int file = memfd_create("tornado", MFD_CLOEXEC);
  if (file < 0)
    throw Error(std::string("cannot capture a program's output: ") + std::strerror(errno));
  return file;
}

static std::string readCaptureFile(const Descriptor &file) {
  if (!file)
    return "";
  lseek(file.get(), 0, SEEK_SET);
  return readAll(file.get()).value_or("");
}

static std::vector<char *> pointersTo(const Words &words) {
  std::vector<char *> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string &word : words)
    pointers.push_back(const_cast<char *>(word.c_str()));
  return pointers;
}

static std::vector<char *> environmentWith(const Words &settings) {
  std::vector<char *> entries = pointersTo(settings);
  for (char **entry = environ; *entry; ++entry) {
    const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
    if (std::none_of(settings.begin(), settings.end(),
                     [&](const std::string &setting) { return setting.starts_with(name); }))
      entries.push_back(*entry);
  }
  entries.push_back(nullptr);
  return entries;
}

Process::Process(const Command &command)
    : program(command.words.front()), output(makeCaptureFile(command)),
      errors(makeCaptureFile(command)) {
  throwIfInterrupted();
  std::vector<char *> arguments = pointersTo(command.words);
  arguments.push_back(nullptr);
  const std::vector<char *> environment = environmentWith(command.environment);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (command.capture) {
    posix_spawn_file_actions_adddup2(&actions, output.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors.get(), STDERR_FILENO);
  }
  if (!command.input.empty())
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, command.input.c_str(), O_RDONLY, 0);
  const int failure =
      posix_spawn(&id, program.c_str(), &actions, nullptr, arguments.data(), environment.data());
  posix_spawn_file_actions_destroy(&actions);
  if (failure)
    throw Error("cannot run '" + program + "': " + std::strerror(failure));
}

static int reap(pid_t id) {
  int status = 0;
  while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
  }
  forwardSignalsTo(0);
  return status;
}

Process::~Process() {
  if (!id)
    return;
  kill(id, SIGTERM);
  reap(id);
}

Outcome Process::wait() {
  forwardSignalsTo(id);
  throwIfInterrupted();
  const int status = reap(id);
  id = 0;
  throwIfInterrupted();

  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  return {program, signal ? 128 + signal : WEXITSTATUS(status), signal, readCaptureFile(output),
          readCaptureFile(errors)};
}

Outcome run(const Command &command) { return Process(command).wait(); }

} // namespace tornado::driver
