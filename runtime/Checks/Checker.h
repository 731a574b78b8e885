// TORNADO_CHECK: stands between the glue and the launcher of one thread.
#ifndef TORNADO_RUNTIME_CHECKS_CHECKER_H
#define TORNADO_RUNTIME_CHECKS_CHECKER_H

#include "Launch/Launch.h"

namespace tornado::runtime {

class CheckedRun;
class Comparison;
class ResidentWatch;

/// Any member may end the program with a finding.
class Checker {
public:
  struct Caller {
    /// The local variables that are in scope.
    const tornado_life *lives = nullptr;
    /// Whether the threads of a team would share the host's loop.
    bool isTeam = false;
  };

  explicit Checker(Launcher &launcher);
  ~Checker();

  /// As Launcher's. To compare results, it returns false although the device has run the loop.
  bool launch(Workspace &workspace, const LaunchRequest &request, Caller caller);
  /// Returns whether `hostLeft` should follow.
  bool hostRan(const tornado_unit &unit, unsigned site);
  void hostLeft(std::span<const tornado_object> copies);

  /// Code that Tornado cannot see comes next, and is said to leave these bytes alone.
  void enterUnseenCode(const IntervalSet &resident, std::string_view file, unsigned line);
  /// Comes before anything else that the runtime does for the thread.
  void leaveUnseenCode();

private:
  /// Checks all that can be before the launch. Null if results cannot be compared.
  std::unique_ptr<CheckedRun> examine(Workspace &workspace, const LaunchRequest &request,
                                      Caller caller);

  Launcher &launcher;
  std::unique_ptr<ResidentWatch> residentWatch;
  /// The loop that the host is running again, or null.
  const LoadedLoop *repeated = nullptr;
  std::unique_ptr<Comparison> comparison;
};

} // namespace tornado::runtime

#endif
