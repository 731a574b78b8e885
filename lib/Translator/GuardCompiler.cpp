#include "GuardCompiler.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/IR/Module.h>

using tornado::bundle::Effect;
using tornado::bundle::none;

namespace tornado {
namespace {

/// Adds the end of the variable's own memory to what its destructor does.
void endVariable(const WaitingGuard &life, HostEffects &effects) {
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
    effects.guard = HostEffects::unknown().guard;
    effects.symbols.clear();
    return;
  }
  if (life.isNamed) {
    Index first = guard.nodes.size();
    guard.nodes.insert(guard.nodes.end(), {{Op::ObjectAddress, 64, {none, none, none}, 0},
                                           {Op::ObjectAddress, 64, {none, none, none}, 1},
                                           {Op::Sub, 64, {first + 1, first, none}, 0}});
    guard.effects.push_back({Effect::Kind::Free, none, first, first + 2});
  }
  // The variable may be the caller's own, and then its destructor does not run.
  for (Effect &effect : guard.effects)
    if (life.mayBeReturned && effect.kind >= Effect::Kind::Overwrite &&
        effect.kind <= Effect::Kind::Delete)
      effect.kind =
          effect.kind == Effect::Kind::Overwrite ? Effect::Kind::Write : Effect::Kind::Release;
}

WaitingGuard describe(const GuardPoint &point, const HostStatement &statement) {
  return {.statement = statement.function ? statement.function->getName().str() : "",
          .objects = statement.objects,
          .symbols = {},
          .ownerSymbol = "",
          .isLife = point.kind == GuardPoint::Kind::Life,
          .isNamed = !point.name.empty(),
          .mayBeReturned = point.mayBeReturned,
          .hasSiblings = point.hasSiblings};
}

bool needsObjects(const bundle::Guard &guard) {
  return llvm::any_of(guard.nodes,
                      [](const bundle::Node &node) { return node.op == Op::ObjectAddress; });
}

HostEffects lower(llvm::Function &statement, const WaitingGuard &described,
                  HostLowering &lowering) {
  HostEffects effects = lowering.lower(statement, described.objects);
  if (described.isLife)
    endVariable(described, effects);
  if (!needsObjects(effects.guard))
    effects.guard.objectSizes.clear();
  return effects;
}

} // namespace

std::vector<std::vector<GuardUse>> compileGuards(const Unit &unit, HostLowering &lowering,
                                                 bundle::Bundle &bundle,
                                                 std::vector<WaitingGuard> *waiting) {
  std::vector<std::vector<GuardUse>> uses;
  unsigned slots = 0;
  for (auto [number, function] : llvm::enumerate(unit.functions)) {
    // An instance without a key is unknown to the runtime.
    std::vector<std::optional<unsigned>> places;
    for (std::optional<std::uint64_t> key : function.instances) {
      places.push_back(key ? std::optional(bundle.functions.size()) : std::nullopt);
      if (key)
        bundle.functions.push_back({function.end.file, function.end.line, Index(number), *key, {}});
    }
    uses.emplace_back();
    unsigned guardCount = 0;
    for (const GuardPoint &point : function.points) {
      GuardUse &use = uses.back().emplace_back();
      std::vector<bundle::Guard> guards;
      std::size_t firstWaiting = waiting ? waiting->size() : 0;
      for (auto [statement, place] : llvm::zip(point.instances, places)) {
        WaitingGuard described = describe(point, statement);
        HostEffects effects = statement.function   ? lower(*statement.function, described, lowering)
                              : statement.isOpaque ? HostEffects::unknown()
                                                   : HostEffects();
        if (!statement.function && described.isLife)
          endVariable(described, effects);
        if (waiting && place && effects.callsElsewhere) {
          use.linkSlot = use.linkSlot ? use.linkSlot : slots++;
          described.function = *place;
          described.guard = guardCount;
          described.slot = *use.linkSlot;
          described.ownerSymbol = function.isTentative ? function.symbols[0] : "";
          waiting->push_back(std::move(described));
        }
        use.needsObjects |= use.linkSlot || needsObjects(effects.guard);
        use.handsOver |= effects.guard.handsOver;
        use.symbols.merge(effects.symbols);
        guards.push_back(std::move(effects.guard));
      }
      if (llvm::none_of(guards,
                        [](auto &guard) { return guard.handsOver || !guard.effects.empty(); }))
        continue;
      use.number = guardCount++;
      for (auto [guard, place] : llvm::zip(guards, places)) {
        guard.line = point.line;
        if (place)
          bundle.functions[*place].guards.push_back(std::move(guard));
      }
      for (std::size_t index = firstWaiting; waiting && index < waiting->size(); ++index)
        (*waiting)[index].symbols.assign(use.symbols.begin(), use.symbols.end());
    }
  }
  return uses;
}

bundle::Guard finishGuard(const WaitingGuard &waiting, llvm::Module &whole,
                          HostLowering &lowering) {
  HostEffects effects = lower(*whole.getFunction(waiting.statement), waiting, lowering);
  // The glue cannot tell whether callees that it does not know of have guards.
  if (!std::ranges::includes(waiting.symbols, effects.symbols))
    for (Effect &effect : effects.guard.effects)
      effect.kind = effect.kind == Effect::Kind::External ? Effect::Kind::Foreign : effect.kind;
  return std::move(effects.guard);
}

std::vector<std::string> findHarmlessHandlers(const Unit &unit, HostLowering &lowering) {
  std::vector<std::string> harmless;
  for (const auto &[symbol, handler] : unit.possibleHandlers)
    if (lowering.onlySetsFlags(*handler))
      harmless.push_back(symbol);
  return harmless;
}

} // namespace tornado
