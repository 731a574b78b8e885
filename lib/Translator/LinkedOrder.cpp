#include "LinkedOrder.h"

#include "tornado/Analysis/Analyses.h"
#include "tornado/Analysis/CallTargets.h"
#include "tornado/Support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace tornado {
namespace {

using Functions = SetVector<Function *>;

void addTargets(Function &caller, const CallTargets &targets, bool onlyIndirect, Functions &found) {
  for (Instruction &instruction : instructions(caller))
    if (auto *call = dyn_cast<CallBase>(&instruction);
        call && (!onlyIndirect || call->isIndirectCall()))
      for (Function *target : targets.of(*call))
        if (target)
          found.insert(target);
}

Functions reachedFrom(ArrayRef<Function *> start, const CallTargets &targets) {
  Functions reached(start.begin(), start.end());
  for (std::size_t next = 0; next < reached.size(); ++next)
    addTargets(*reached[next], targets, /*onlyIndirect=*/false, reached);
  return reached;
}

SmallVector<StringRef> linesOf(const Function &function, const char *attribute) {
  SmallVector<StringRef> lines;
  SplitString(function.getFnAttribute(attribute).getValueAsString(), lines, "\n");
  return lines;
}

bool mayMeet(StringRef first, StringRef second) {
  StringRef type = first.drop_front(), other = second.drop_front();
  return (first[0] == 'w' || second[0] == 'w') &&
         (type == other ||
          ((type.empty() || other.empty()) && type != "output" && other != "output"));
}

/// The functions that a line of `attribute::openOrders` may call.
Functions calleesOf(Function &caller, StringRef symbol, const CallTargets &targets) {
  Functions callees;
  if (symbol.empty())
    for (Function *reached : reachedFrom(&caller, targets))
      addTargets(*reached, targets, /*onlyIndirect=*/true, callees);
  else if (GlobalValue *named = caller.getParent()->getNamedValue(symbol))
    if (auto *function = dyn_cast_or_null<Function>(named->getAliaseeObject()))
      callees.insert(function);
  return reachedFrom(callees.getArrayRef(), targets);
}

/// The kinds of access that the second half of such a line stands for.
SmallVector<StringRef> kindsOf(Function &caller, StringRef rival, const CallTargets &targets) {
  if (!rival.consume_front("@"))
    return {rival};
  SmallVector<StringRef> kinds;
  for (Function *callee : calleesOf(caller, rival, targets))
    append_range(kinds, linesOf(*callee, attribute::hiddenAccesses));
  return kinds;
}

} // namespace

std::optional<Refusal> findOpenOrder(Function &loop, const CallTargets &targets) {
  for (Function *caller : reachedFrom(&loop, targets))
    for (StringRef line : linesOf(*caller, attribute::openOrders)) {
      auto [symbol, rival] = line.rsplit('=');
      SmallVector<StringRef> kinds = kindsOf(*caller, rival, targets);
      for (Function *callee : calleesOf(*caller, symbol, targets))
        for (StringRef hidden : linesOf(*callee, attribute::hiddenAccesses))
          if (any_of(kinds, [&](StringRef kind) { return mayMeet(hidden, kind); }))
            return Refusal{Reason::EvaluationOrder,
                           {},
                           "one operand calls " + quote(readableName(*callee)) +
                               ", which may share data with another, and compilers differ in "
                               "which comes first"};
    }
  return std::nullopt;
}

} // namespace tornado
