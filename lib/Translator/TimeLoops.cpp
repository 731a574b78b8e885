#include "TimeLoops.h"

#include "tornado/Analysis/CallTargets.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Instructions.h>

using tornado::bundle::Effect;

namespace tornado {
namespace {

/// An effect that brings back all data that unseen code can reach, or null. A callee that is still
/// external after the link counts as unseen.
const Effect *emptyingEffectOf(const GuardedStatement &statement, const bundle::Bundle &bundle) {
  const std::vector<Effect> &effects =
      bundle.functions.at(statement.function).guards.at(statement.guard).effects;
  auto found = llvm::find_if(effects, [&](const Effect &effect) {
    // Each call through a pointer ends with this, for targets that the program does not have.
    bool isLastResort = effect.condition != bundle::none && effect.phrase == bundle::unseenTarget;
    return (effect.kind == Effect::Kind::Unknown && !isLastResort) ||
           effect.kind == Effect::Kind::Foreign ||
           (effect.kind == Effect::Kind::External && statement.waitsForLink);
  });
  return found == effects.end() ? nullptr : &*found;
}

/// A template's instances share their lines.
class StatementReporter {
public:
  explicit StatementReporter(Reporter &reporter) : reporter(reporter) {}

  void report(const GuardedStatement &statement, const bundle::Bundle &bundle) {
    const Effect *effect = emptyingEffectOf(statement, bundle);
    const bundle::GuardedFunction &function = bundle.functions[statement.function];
    unsigned line = function.guards[statement.guard].line;
    if (effect && reported.emplace(function.file, line).second)
      reporter.report({{Severity::Remark,
                        {function.file, line, 1},
                        std::string("data leaves the device in a time loop ") +
                            (effect->condition == bundle::none ? "because " : "whenever ") +
                            bundle::phraseFor(*effect)}});
  }

private:
  Reporter &reporter;
  std::set<std::pair<std::string, unsigned>> reported;
};

/// The guarded functions that others call in loops, and all guarded functions below those.
llvm::SetVector<llvm::Function *> findRepeated(llvm::Module &whole) {
  CallTargets targets(whole);
  llvm::SetVector<llvm::Function *> repeated;
  auto addCallees = [&](llvm::BasicBlock &block) {
    for (llvm::Instruction &instruction : block)
      if (auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction))
        for (llvm::Function *callee : targets.of(*call))
          if (callee && callee->hasFnAttribute(attribute::guarded))
            repeated.insert(callee);
  };
  for (llvm::Function &function : whole)
    if (!function.isDeclaration() && function.hasFnAttribute(attribute::guarded))
      for (auto part = llvm::scc_begin(&function); !part.isAtEnd(); ++part)
        if (part.hasCycle())
          llvm::for_each(llvm::make_pointee_range(*part), addCallees);
  for (std::size_t next = 0; next < repeated.size(); ++next)
    llvm::for_each(*repeated[next], addCallees);
  return repeated;
}

} // namespace

std::vector<GuardedStatement> reportTimeLoops(std::vector<GuardedStatement> statements,
                                              const bundle::Bundle &bundle, Reporter *reporter) {
  std::optional<StatementReporter> remarks;
  if (reporter)
    remarks.emplace(*reporter);
  std::erase_if(statements, [&](const GuardedStatement &statement) {
    if (statement.waitsForLink || statement.isTentative)
      return false;
    if (statement.isInTimeLoop && remarks)
      remarks->report(statement, bundle);
    return statement.isInTimeLoop || !emptyingEffectOf(statement, bundle);
  });
  return statements;
}

void reportTimeLoops(const std::vector<LinkData> &units, const std::vector<bundle::Bundle> &bundles,
                     llvm::Module &whole, Reporter &reporter) {
  llvm::SetVector<llvm::Function *> repeated = findRepeated(whole);
  StatementReporter remarks(reporter);
  for (auto [unit, bundle] : llvm::zip(units, bundles))
    for (const GuardedStatement &statement : unit.statements)
      if (llvm::Function *owner = whole.getFunction(statement.owner);
          owner && (!statement.isTentative || owner->hasFnAttribute(attribute::guarded)) &&
          (statement.isInTimeLoop || repeated.contains(owner)))
        remarks.report(statement, bundle);
}

} // namespace tornado
