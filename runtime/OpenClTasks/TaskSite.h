#ifndef TORNADO_RUNTIME_OPENCLTASKS_TASKSITE_H
#define TORNADO_RUNTIME_OPENCLTASKS_TASKSITE_H

#include "HandWritten/UserKernel.h"
#include "Launch/Workspace.h"

namespace tornado::runtime {

/// A launch of a hand-written task in one scope.
struct TaskSite {
  struct Key {
    const void *task = nullptr;
    const char *file = nullptr;
    unsigned line = 0;

    auto operator<=>(const Key &) const = default;
  };

  std::uint64_t version = 0;
  Properties properties;
  Account account;
  std::optional<DeviceChoice> choice{};
  /// Nothing for a native call.
  std::optional<UserKernel> kernel{};
  bool hasRun = false;
};

TaskSite &siteOfTask(Workspace &workspace, const TaskSite::Key &key, const std::string &name,
                     const Scope *scope);

} // namespace tornado::runtime

#endif
