#ifndef TORNADO_DRIVER_HOSTCOMPILER_H
#define TORNADO_DRIVER_HOSTCOMPILER_H

#include "tornado/Driver/Files.h"
#include "tornado/Driver/Process.h"
#include "tornado/Driver/Words.h"

#include <optional>

namespace tornado::driver {

/// The user's own compiler, with any launchers in front of it, as in `ccache gcc`.
class HostCompiler {
public:
  /// Takes the compiler from the front of `words`, and leaves its arguments.
  static HostCompiler takeFrom(Words &words);

  /// The compiler that a name of ours such as `tornado-g++` stands in for, if it is one.
  static std::optional<HostCompiler> forAlias(std::string_view programName);

  /// Whether it reads a `.c` file as C++.
  bool isCxx() const;

  /// Whether its name starts with the triple of another machine.
  bool isCrossCompiler() const;

  /// Arguments too long for the system go into a response file in `temporaries`.
  Command command(const Words &arguments, TemporaryFolder &temporaries) const;

private:
  explicit HostCompiler(Words words);

  Words words;
  std::string name;
};

/// Searches PATH as a shell does, but passes over this very program.
std::optional<std::string> findProgram(const std::string &name);

/// Whether this wrapper was called by another's host compiler. The outer one does all the work.
bool isNestedWrapper();

/// Whether a triple such as `aarch64-linux-gnu` names a machine that Tornado was not built for.
bool isForeignTriple(std::string_view triple);

} // namespace tornado::driver

#endif
