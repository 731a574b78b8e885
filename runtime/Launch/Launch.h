// One run of one marked loop: on which device, if any, and by which plan.
#ifndef TORNADO_RUNTIME_LAUNCH_LAUNCH_H
#define TORNADO_RUNTIME_LAUNCH_LAUNCH_H

#include "Launch/HostPasses.h"
#include "Launch/Workspace.h"

namespace tornado::runtime {

/// Tells whether the runtime will hear of all that the host does to a range from now on.
class GuardedCaller {
public:
  virtual bool covers(ByteRange bytes) const = 0;

protected:
  ~GuardedCaller() = default;
};

/// Is told of a kernel that would have run.
using DryRun =
    std::function<void(const LoadedLoop &, const DeviceInfo &, const std::string &options)>;

/// What placement says of a run that has to stay on the host.
struct Outlook {
  /// Whether it takes longer than a launch.
  bool isLong = false;
  /// What a device that is ready would have saved.
  double secondsMissed = 0;
};

struct LaunchRequest {
  LoadedLoop &loop;
  Arguments arguments;
  tornado_clearance clearance = TORNADO_WANTED;
  const Scope *scope = nullptr;
  /// Null if nothing can stay on the device.
  const GuardedCaller *guardedCaller = nullptr;
  const DryRun *dryRun = nullptr;
  /// The reason for `TORNADO_DOUBTED`.
  const char *doubt = "";
  /// Not null if other threads have begun the loop on the host.
  Outlook *outlook = nullptr;
  /// As the glue gave it. One loop may stand for many instances.
  std::uint64_t instance = 0;
  /// Whether the glue is going to ask for a pass before the next run.
  bool mayGetPass = false;
};

/// Keeps its working memory between launches.
class Launcher {
public:
  /// False if the host has to run the loop, and then the host has the data that it needs.
  bool launch(Workspace &workspace, const LaunchRequest &request);
  bool awaitsHost() const { return !onHost.empty(); }
  /// The host has finished a loop. Only the thread that tried to launch it takes notice.
  void hostRan(const tornado_unit &unit, unsigned site) {
    if (!onHost.empty())
      finishHostRun(unit, site);
  }

  /// Whether so many loops in a row had nothing to gain from a device that the next will not
  /// either.
  bool isQuiet() const { return quietRuns >= runsUntilQuiet; }
  /// For work that a device takes, or may soon.
  void expectDevice() {
    endedQuiet = std::max(endedQuiet, isQuiet() ? quietRuns : 0);
    quietRuns = 0;
  }
  /// Data had to leave a device for want of a token. That must not happen again and again.
  void regretQuiet() { runsUntilQuiet = std::max(runsUntilQuiet, 4 * endedQuiet); }

  Uniforms uniforms;
  HostPasses passes;

private:
  class Run;
  /// A loop whose end matters.
  struct Awaited {
    explicit Awaited(const LoadedLoop *loop) : loop(loop) {}

    const LoadedLoop *loop;
    std::optional<HostRun> timed;
    /// To wait for, because no guard will.
    BackgroundJobs *background = nullptr;
    /// Whether it is a fusion that lacks only its set-up, so that its loops stay on the host.
    bool holdsParts = false;
    struct {
      Account account;
      double start = 0;
    } profiled;
  };

  bool staysOnHost(Site &site, const LaunchRequest &request);
  void finishHostRun(const tornado_unit &unit, unsigned site);

  /// A loop on the host may call others, and one that an exception ends stays here for a while.
  std::vector<Awaited> onHost;
  std::uint64_t quietRuns = 0, runsUntilQuiet = 8;
  /// The longest quiet stretch that has ended.
  std::uint64_t endedQuiet = 0;
  std::vector<std::int64_t> key;
};

} // namespace tornado::runtime

#endif
