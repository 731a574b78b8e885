#ifndef TORNADO_DRIVER_PROCESS_H
#define TORNADO_DRIVER_PROCESS_H

#include "tornado/Driver/Files.h"
#include "tornado/Driver/Words.h"

#include <string>
#include <sys/types.h>

namespace tornado::driver {

struct Command {
  /// The program and its arguments. No shell sees them.
  Words words;
  /// A file to read as standard input, in place of ours.
  std::string input = {};
  /// `NAME=value` settings on top of our environment.
  Words environment = {};
  /// Whether to hold back what it prints.
  bool capture = true;
};

struct Outcome {
  std::string program;
  /// As a shell reports it, so 128 + `signal` after a signal.
  int status = 0;
  int signal = 0;
  std::string output;
  std::string errors;

  bool succeeded() const { return status == 0; }

  /// The first line of `errors` that reports an error, or else how the program ended.
  std::string firstError() const;

  /// Prints what was held back, and returns the status for us to exit with.
  int replay() const;
};

/// A running program. It is ended if nobody waits for it.
class Process {
public:
  explicit Process(const Command &command);
  Process(const Process &) = delete;
  Process &operator=(const Process &) = delete;
  ~Process();

  Outcome wait();

private:
  std::string program;
  Descriptor output;
  Descriptor errors;
  pid_t id = 0;
};

Outcome run(const Command &command);

} // namespace tornado::driver

#endif
