// The threads of a team run the same guards at the same time, and most guards find nothing to move.
// So they look at their workspace together, and one has it to itself only to change it.
//
// Another thread may come in between. That does no harm: while any of a team runs the program's
// code, data only moves to the host, so what a look has found there stays there.
#ifndef TORNADO_RUNTIME_GUARDS_WORKSPACEACCESS_H
#define TORNADO_RUNTIME_GUARDS_WORKSPACEACCESS_H

#include "Guards/TeamLock.h"
#include "Launch/Workspace.h"
#include "Support/Overhead.h"

namespace tornado::runtime {

struct Thread;

/// A thread's hold on its workspace.
class WorkspaceAccess final : public Memory {
public:
  explicit WorkspaceAccess(const Thread &thread);
  ~WorkspaceAccess();
  WorkspaceAccess(const WorkspaceAccess &) = delete;
  WorkspaceAccess &operator=(const WorkspaceAccess &) = delete;

  const Workspace &look() const { return workspace; }
  Workspace &change();

  /// Runs a shielded job whose time belongs to no loop.
  template <class Job> void guarding(Job job) {
    shielded([&] {
      Timing timing(*this);
      job();
    });
  }

  void prepare(ByteRange bytes) override;
  std::optional<Range> recall(const Scan &scan) const override { return workspace.recall(scan); }
  bool isCoherent() const override { return workspace.isCoherent(); }

  /// Of what `prepare` fetches.
  Cause cause;

private:
  /// A team's threads look side by side, so only the time of its leader and of one other
  /// counts for that.
  class Timing {
  public:
    explicit Timing(WorkspaceAccess &access);
    ~Timing() { access.timing = nullptr; }
    Timing(const Timing &) = delete;
    Timing &operator=(const Timing &) = delete;

    void start();
    void stop() { overhead.reset(); }

  private:
    WorkspaceAccess &access;
    std::optional<Overhead> overhead;
  };

  const Thread &thread;
  Workspace &workspace;
  /// Null outside a team.
  TeamLock *lock;
  bool isChanging = false;
  Timing *timing = nullptr;
};

} // namespace tornado::runtime

#endif
