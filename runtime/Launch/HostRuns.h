#ifndef TORNADO_RUNTIME_LAUNCH_HOSTRUNS_H
#define TORNADO_RUNTIME_LAUNCH_HOSTRUNS_H

#include "Launch/Units.h"

namespace tornado::runtime {

/// A thread's loops on the host whose ends matter. A loop may call others, and one that an
/// exception ends stays here for a while.
class HostRuns {
public:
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

  bool empty() const { return awaited.empty(); }
  /// The entry for a run that is about to begin.
  Awaited &await(const LoadedLoop &loop);
  /// For a loop that begins anew, although its last run has not ended.
  void abandon(const LoadedLoop &loop);
  void finish(const tornado_unit &unit, unsigned site);
  /// Whether the loop is a part of a fusion that holds its parts.
  bool holdsBack(const LoadedLoop &part) const;

private:
  std::vector<Awaited> awaited;
};

} // namespace tornado::runtime

#endif
