#include "GuardCompiler.h"

#include "tornado/Transforms/HostLowering.h"

#include <llvm/ADT/STLExtras.h>

using tornado::bundle::Effect;
using tornado::bundle::none;

namespace tornado {
namespace {

/// Adds the end of the variable's own memory to what its destructor does.
void endVariable(const GuardPoint &life, HostEffects &effects) {
  bundle::Guard &guard = effects.guard;
  auto isOwn = [&](Index node) {
    while (node != none && guard.nodes[node].op == Op::Add)
      node = guard.nodes[node].operands[0];
    return node != none && guard.nodes[node].op == Op::ObjectAddress;
  };
  // A guard cannot foresee what another variable's destructor will have changed.
  if (guard.handsOver ||
      (life.hasSiblings && llvm::any_of(guard.effects, [&](const Effect &effect) {
         return (effect.kind == Effect::Kind::Write || effect.kind == Effect::Kind::Overwrite) &&
                !isOwn(effect.address);
       }))) {
    effects = HostEffects::unknown();
    return;
  }
  if (!life.name.empty()) {
    Index first = guard.nodes.size();
    guard.nodes.insert(guard.nodes.end(), {{Op::ObjectAddress, 64, {none, none, none}, 0},
                                           {Op::ObjectAddress, 64, {none, none, none}, 1},
                                           {Op::Sub, 64, {first + 1, first, none}, 0}});
    guard.effects.push_back({Effect::Kind::Free, none, first, first + 2, {}});
  }
  // The variable may be the caller's own, and then its destructor does not run.
  for (Effect &effect : guard.effects)
    if (life.mayBeReturned && effect.kind >= Effect::Kind::Overwrite &&
        effect.kind <= Effect::Kind::Delete)
      effect.kind =
          effect.kind == Effect::Kind::Overwrite ? Effect::Kind::Write : Effect::Kind::Release;
}

} // namespace

std::vector<std::vector<GuardUse>> compileGuards(const Unit &unit, GlobalNames globals,
                                                 bundle::Bundle &bundle) {
  HostLowering lowering(std::move(globals));
  std::vector<std::vector<GuardUse>> uses;
  for (auto [number, function] : llvm::enumerate(unit.functions)) {
    std::vector<std::vector<bundle::Guard>> byInstance(function.instances.size());
    uses.emplace_back();
    for (const GuardPoint &point : function.points) {
      GuardUse &use = uses.back().emplace_back();
      bool isNeeded = false;
      for (auto [statement, guards] : llvm::zip(point.instances, byInstance)) {
        HostEffects effects = statement.function
                                  ? lowering.lower(*statement.function, statement.objects)
                              : statement.isOpaque ? HostEffects::unknown()
                                                   : HostEffects();
        if (point.kind == GuardPoint::Kind::Life)
          endVariable(point, effects);
        bundle::Guard &guard = guards.emplace_back(std::move(effects.guard));
        guard.line = point.line;
        bool needsObjects = llvm::any_of(
            guard.nodes, [](const bundle::Node &node) { return node.op == Op::ObjectAddress; });
        if (!needsObjects)
          guard.objectSizes.clear();
        use.needsObjects |= needsObjects;
        use.handsOver |= guard.handsOver;
        use.symbols.merge(effects.symbols);
        isNeeded |= guard.handsOver || !guard.effects.empty();
      }
      if (isNeeded)
        use.number = byInstance[0].size() - 1;
      else
        for (std::vector<bundle::Guard> &guards : byInstance)
          guards.pop_back();
    }
    for (auto [key, guards] : llvm::zip(function.instances, byInstance))
      if (key)
        bundle.functions.push_back(
            {function.end.file, function.end.line, Index(number), *key, std::move(guards)});
  }
  return uses;
}

} // namespace tornado
