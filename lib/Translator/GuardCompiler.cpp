#include "GuardCompiler.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/IR/Module.h>

using tornado::bundle::Effect;
using tornado::bundle::none;

namespace tornado {
namespace {

/// For an effect that may not take place, so that the old bytes may still be needed.
Effect::Kind keepingContents(Effect::Kind kind) {
  using enum Effect::Kind;
  return kind == Overwrite ? Write : kind > Overwrite && kind <= Delete ? Release : kind;
}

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
                (effect.isThroughTable || !isOwn(effect.address));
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
  guard.endsResult = life.isNamed && life.mayBeReturned && !life.mayEndOtherwise;
  for (Effect &effect : guard.effects)
    if (life.mayBeReturned)
      effect.kind = keepingContents(effect.kind);
}

/// The threads may write to their own copies instead, and wait for threads of the program's.
void shareAmongThreads(HostEffects &effects) {
  if (!effects.isSelfContained) {
    effects = HostEffects::unknown(constructOnHost);
    return;
  }
  for (Effect &effect : effects.guard.effects)
    effect.kind = keepingContents(effect.kind);
  effects.guard.effects.push_back({Effect::Kind::Synchronise});
  effects.callsElsewhere = false;
}

WaitingGuard describe(const GuardPoint &point, const HostStatement &statement) {
  return {.statement = statement.function ? statement.function->getName().str() : "",
          .objects = statement.objects,
          .symbols = {},
          .ownerSymbol = "",
          .isOnce = point.kind == GuardPoint::Kind::Once,
          .isLife = point.kind == GuardPoint::Kind::Life,
          .isNamed = !point.name.empty(),
          .mayBeReturned = point.mayBeReturned,
          .hasSiblings = point.hasSiblings,
          .mayEndOtherwise = point.mayEndOtherwise};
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
  // Other threads wait for the initialiser.
  if (described.isOnce)
    effects.guard.effects.push_back({Effect::Kind::Synchronise});
  if (!needsObjects(effects.guard))
    effects.guard.objectSizes.clear();
  return effects;
}

class GuardCompiler {
public:
  GuardCompiler(HostLowering &lowering, bundle::Bundle &bundle,
                const std::set<unsigned> &refusedLoops, bool isWholeProgram)
      : lowering(lowering), bundle(bundle), refusedLoops(refusedLoops),
        isWholeProgram(isWholeProgram) {}

  CompiledGuards run(Unit &unit) {
    for (auto [number, function] : llvm::enumerate(unit.functions)) {
      places.clear();
      for (std::optional<std::uint64_t> key : function.instances) {
        places.push_back(key ? std::optional(bundle.functions.size()) : std::nullopt);
        if (key)
          bundle.functions.push_back(
              {function.end.file, function.end.line, Index(number), *key, {}});
      }
      guardCount = 0;
      std::vector<GuardUse> &uses = result.uses.emplace_back();
      for (const GuardPoint &point : function.points)
        uses.push_back(compile(function, point));
    }
    return std::move(result);
  }

private:
  HostEffects effectsOf(const GuardPoint &point, const HostStatement &statement) {
    WaitingGuard described = describe(point, statement);
    HostEffects effects;
    if (statement.function) {
      effects = lower(*statement.function, described, lowering);
      if (statement.isThreaded)
        shareAmongThreads(effects);
      return effects;
    }
    if (statement.obstacle) {
      effects = HostEffects::unknown(*statement.obstacle);
      effects.guard.handsOver = point.leadsToLoops;
    }
    if (described.isLife)
      endVariable(described, effects);
    return effects;
  }

  GuardUse compile(GuardedFunction &function, const GuardPoint &point) {
    GuardUse use;
    if (point.markedLoop && !refusedLoops.contains(*point.markedLoop))
      return use;
    std::vector<WaitingGuard> described;
    std::vector<HostEffects> effects;
    for (const HostStatement &statement : point.instances) {
      // Lowering takes the statement's function away.
      described.push_back(describe(point, statement));
      const HostEffects &own = effects.emplace_back(effectsOf(point, statement));
      use.needsObjects |= needsObjects(own.guard);
      use.handsOver |= own.guard.handsOver;
      use.symbols.insert(own.symbols.begin(), own.symbols.end());
    }
    if (point.markedLoop) {
      // The launch then brings everything back, as the guard would.
      if (!llvm::all_of(effects, std::mem_fn(&HostEffects::isSelfContained)))
        return {};
      function.assumptions.insert(point.assumptions.begin(), point.assumptions.end());
      result.guardedLoops.insert(*point.markedLoop);
    }
    if (!use.handsOver &&
        llvm::all_of(effects, [](auto &own) { return own.guard.effects.empty(); }))
      return use;
    use.number = guardCount++;
    for (auto [own, waiting, place, code] : llvm::zip(effects, described, places, function.code)) {
      if (!place)
        continue;
      own.guard.line = point.line;
      bundle.functions[*place].guards.push_back(std::move(own.guard));
      bool waits = isWholeProgram && own.callsElsewhere;
      result.statements.push_back({*place, *use.number, code ? code->getName().str() : "",
                                   point.isInTimeLoop, function.isTentative, waits});
      if (!waits)
        continue;
      use.linkSlot = use.linkSlot ? use.linkSlot : slotCount++;
      use.needsObjects = true;
      waiting.function = *place;
      waiting.guard = *use.number;
      waiting.slot = *use.linkSlot;
      waiting.symbols.assign(use.symbols.begin(), use.symbols.end());
      waiting.ownerSymbol = function.isTentative ? function.symbols[0] : "";
      result.waiting.push_back(std::move(waiting));
    }
    return use;
  }

  HostLowering &lowering;
  bundle::Bundle &bundle;
  const std::set<unsigned> &refusedLoops;
  bool isWholeProgram;
  /// Of the function's instances in the bundle. One without a key is unknown to the runtime.
  std::vector<std::optional<unsigned>> places;
  unsigned guardCount = 0, slotCount = 0;
  CompiledGuards result;
};

} // namespace

CompiledGuards compileGuards(Unit &unit, HostLowering &lowering, bundle::Bundle &bundle,
                             const std::set<unsigned> &refusedLoops, bool isWholeProgram) {
  return GuardCompiler(lowering, bundle, refusedLoops, isWholeProgram).run(unit);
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
