#ifndef TORNADO_DRIVER_INCLUDEWATCH_H
#define TORNADO_DRIVER_INCLUDEWATCH_H

#include "tornado/Driver/Files.h"
#include "tornado/Driver/Invocation.h"
#include "tornado/Driver/Process.h"

namespace tornado::driver {

/// Learns which files a run of the user's own command reads, without changing what it builds.
///
/// A dependency file tells, if it covers system headers and there is one source. The user's is
/// read when it will do, a private one is asked for when there is none, and `-H` covers the rest.
class IncludeWatch {
public:
  IncludeWatch(const Invocation &invocation, TemporaryFolder &temporaries);

  /// False when some of the files could go unnoticed.
  bool isComplete() const { return complete; }

  /// The options to add to the user's command.
  const Words &options() const { return addedOptions; }

  /// Whether the run read a file that may hold a mark. Takes the output of `-H` out of `outcome`.
  bool sawMark(Outcome &outcome) const;

private:
  Words addedOptions;
  std::string dependencyFile;
  bool listsHeaders = false;
  bool userListsHeaders = false;
  bool complete = true;
};

/// The prerequisites of the first rule in a dependency file.
Words parsePrerequisites(std::string_view rules);

/// Removes what `-H` printed from `errors`, and returns the headers that it named.
Words takeHeaderList(std::string &errors);

} // namespace tornado::driver

#endif
