#ifndef TORNADO_DRIVER_HOSTVIEW_H
#define TORNADO_DRIVER_HOSTVIEW_H

#include "tornado/Driver/Invocation.h"

#include <map>
#include <string>

namespace tornado::driver {

struct IncludeFolder {
  enum class Kind {
    /// Searched for `#include "..."` only.
    Quote,
    User,
    System,
    /// The host's own stddef.h, intrinsics and the like.
    Internal,
  };
  std::string path;
  Kind kind;
};

/// How the host compiler sees one source file.
struct HostView {
  /// The file that holds its preprocessed text.
  std::string preprocessed;
  Language language = Language::C;
  std::string triple;
  /// In the order of the search.
  std::vector<IncludeFolder> folders;
  /// Its predefined macros under the user's options.
  std::map<std::string, std::string> macros;
  /// What its driver makes of those options, and of any that a wrapper or a specs file adds. Each
  /// has its usual spelling here.
  Words ownOptions;

  /// Takes in what `-E -v` printed in the C locale.
  void readVerboseOutput(const std::string &text, const Invocation &invocation);

  /// Takes in what `-E -dM` printed.
  void readMacros(const std::string &text);

  /// Takes in what `-###` printed.
  void readCommands(const std::string &text);

  /// The value of a numeric macro, or 0.
  long number(const std::string &macro) const;

  bool hasForeignTarget(const Invocation &invocation) const;
};

} // namespace tornado::driver

#endif
