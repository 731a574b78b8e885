// Works out what a statement of the host's is about to do, and moves the data for it.
#ifndef TORNADO_RUNTIME_GUARDS_TOUCHES_H
#define TORNADO_RUNTIME_GUARDS_TOUCHES_H

#include "Guards/WorkspaceAccess.h"
#include "Residency/Pattern.h"

namespace tornado::runtime {

struct Touch {
  bundle::Effect::Kind kind;
  Pattern bytes;
  /// For a load that the other touches were computed from: what it gave.
  std::optional<std::int64_t> premise;
  /// Whether that load may come after a call.
  bool mayComeLate = false;
  /// As in the effect, or 0.
  std::uintptr_t object = 0;
  const bundle::Effect *effect = nullptr;
};

using bundle::unseenCode;

/// Appends the guard's touches. If the statement may do anything, this returns why. Without
/// `isAlone`, another thread may be waiting for this one's data.
const char *foresee(const bundle::Guard &guard, const Arguments &arguments, bool isAlone,
                    Uniforms &uniforms, std::vector<Touch> &touches);

/// Without `isExact`, nothing is taken to be certain, since a callee may come first.
void prepareFor(std::span<const Touch> touches, bool isExact, WorkspaceAccess &access,
                const Cause &cause);

/// Whether the touches are still right, once they have been prepared for again.
bool premisesHold(std::span<const Touch> touches);

} // namespace tornado::runtime

#endif
