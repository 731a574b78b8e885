#ifndef TORNADO_DRIVER_LINKFLAGS_H
#define TORNADO_DRIVER_LINKFLAGS_H

#include "tornado/Driver/Compilation.h"

namespace tornado::driver {

/// Whether its output is an object for a later link.
bool linksPartially(const Invocation &invocation);

/// What a command that links needs besides the user's own arguments.
class LinkFlags {
public:
  explicit LinkFlags(const Compilation &compilation);

  /// Empty when the command does not link, or links something that cannot hold the runtime.
  Words words() const;

  /// Puts the wrappers of library calls among the arguments, if those are asked for.
  Words withWrappers(Words arguments) const;

  /// Notes that marked loops will be linked.
  void expectLoops() { hasLoops = true; }

  /// After a link: notices marked loops that came from a library, so that the program lacks its
  /// path to the runtime and has to be linked again.
  bool discoverLoops();

private:
  bool linksRuntime() const;
  bool glueNeedsCxxLibrary() const;

  const Compilation &compilation;
  bool applies = false;
  bool isStatic = false;
  bool hasLoops = false;
  bool wrapsLibraries = false;
  bool hasCxxGlue = false;
};

} // namespace tornado::driver

#endif
