#ifndef TORNADO_RUNTIME_GUARDS_INSPECTOR_H
#define TORNADO_RUNTIME_GUARDS_INSPECTOR_H

#include "Launch/Launcher.h"

namespace tornado::runtime {

/// Stands between the glue and the launcher of one thread. Any member may end the program with a
/// finding.
class Inspector {
public:
  struct Caller {
    /// The local variables that are in scope.
    const tornado_life *lives = nullptr;
    /// Whether the threads of a team would share the host's loop.
    bool isTeam = false;
  };

  virtual ~Inspector() = default;

  /// As Launcher's. To compare results, it returns false although the device has run the loop.
  virtual bool launch(Workspace &workspace, const LaunchRequest &request, Caller caller) = 0;
  /// Returns whether `hostLeft` should follow.
  virtual bool hostRan(const tornado_unit &unit, unsigned site) = 0;
  virtual void hostLeft(std::span<const tornado_object> copies) = 0;

  /// Code that Tornado cannot see comes next, and is said to leave these bytes alone.
  virtual void enterUnseenCode(const IntervalSet &resident, std::string_view file,
                               unsigned line) = 0;
  /// Comes before anything else that the runtime does for the thread.
  virtual void leaveUnseenCode() = 0;
};

/// This comes from `Features.cpp`. Null unless the settings ask for one.
std::unique_ptr<Inspector> makeInspector(Launcher &launcher);

} // namespace tornado::runtime

#endif
