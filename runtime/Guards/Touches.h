// Works out what a statement of the host's is about to do, and moves the data for it.
#ifndef TORNADO_RUNTIME_GUARDS_TOUCHES_H
#define TORNADO_RUNTIME_GUARDS_TOUCHES_H

#include "Launch/Workspace.h"
#include "Residency/Pattern.h"

namespace tornado::runtime {

struct Touch {
  bundle::Effect::Kind kind;
  Pattern bytes;
  /// For a load that the other touches were computed from: what it gave.
  std::optional<std::int64_t> premise;
  /// Whether that load may come after a call.
  bool mayComeLate = false;
};

/// Appends the guard's touches. False if the statement may do anything.
bool foresee(const bundle::Guard &guard, const Arguments &arguments, Uniforms &uniforms,
             std::vector<Touch> &touches);

/// Without `isExact`, nothing is taken to be certain, since a callee may come first.
void prepareFor(std::span<const Touch> touches, bool isExact, Workspace &workspace,
                const Cause &cause);

/// Whether the touches are still right, once they have been prepared for again.
bool premisesHold(std::span<const Touch> touches);

} // namespace tornado::runtime

#endif
