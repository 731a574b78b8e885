#include "Views.h"

#include "tornado/Analysis/LoopCode.h"
#include "tornado/Support/Text.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

using namespace llvm;

namespace tornado {
namespace {

/// The IR has not been optimised, so each variable lies in memory. One that is assigned once stands
/// for its value.
Value *throughVariables(Value *value) {
  SmallPtrSet<Value *, 4> seen;
  while (auto *load = dyn_cast<LoadInst>(value)) {
    auto *variable = dyn_cast<AllocaInst>(load->getPointerOperand());
    if (!variable || !seen.insert(variable).second)
      break;
    SmallVector<Value *, 1> assigned;
    for (User *user : variable->users())
      if (auto *store = dyn_cast<StoreInst>(user); store && store->getPointerOperand() == variable)
        assigned.push_back(store->getValueOperand());
    if (assigned.size() != 1)
      break;
    value = assigned[0];
  }
  return value;
}

/// For `data`, `at` and `operator[]` of the standard containers.
bool givesElements(const CallBase &call) {
  StringRef name = call.getCalledFunction() ? call.getCalledFunction()->getName() : "";
  return (name.starts_with("_ZNSt") || name.starts_with("_ZNKSt")) &&
         (name.ends_with("4dataEv") || name.ends_with("2atEm") || name.ends_with("ixEm"));
}

/// Whether the source spells both alike.
bool isSameExpression(Value *first, Value *second) {
  first = throughVariables(first);
  second = throughVariables(second);
  auto *one = dyn_cast<Instruction>(first), *other = dyn_cast<Instruction>(second);
  if (first == second || !one || !other)
    return first == second;
  // Two allocations are two arrays.
  auto *call = dyn_cast<CallBase>(one);
  return !isa<AllocaInst, PHINode>(one) && (!call || givesElements(*call)) &&
         one->isSameOperationAs(other) &&
         std::ranges::equal(one->operand_values(), other->operand_values(), isSameExpression);
}

/// A pointer, as the array that it leads into and the subscripts that shift it along that.
struct View {
  Value *array = nullptr;
  SmallVector<Value *, 2> shifts = {};

  void shiftBy(Value *subscript) {
    if (auto *number = dyn_cast<Constant>(subscript); !number || !number->isNullValue())
      shifts.push_back(subscript);
  }

  /// Goes back along pointer arithmetic. A field or a row is an array of its own.
  View traced() const {
    View view = *this;
    for (bool isWithinRow = false;;) {
      view.array = throughVariables(view.array);
      if (auto *call = dyn_cast<CallBase>(view.array); call && givesElements(*call)) {
        for (Value *subscript : drop_begin(call->args()))
          view.shiftBy(subscript);
        view.array = throughVariables(call->getArgOperand(0));
        return view;
      }
      auto *step = dyn_cast<GEPOperator>(view.array);
      if (!step || isWithinRow)
        return view;
      isWithinRow = step->getNumIndices() > 1;
      if (isWithinRow &&
          (!step->getSourceElementType()->isArrayTy() || step->getResultElementType()->isArrayTy()))
        return view;
      for (Value *subscript : step->indices())
        view.shiftBy(subscript);
      view.array = step->getPointerOperand();
    }
  }

  /// The same pointer in the terms of a caller.
  View at(const CallBase &call) const {
    auto *parameter = dyn_cast<Argument>(array);
    return parameter ? View{call.getArgOperand(parameter->getArgNo()), shifts}.traced() : *this;
  }
};

/// The call that makes both lead into one array, at most `depth` calls above the function.
const CallBase *findOverlap(Function &function, const View &written, const View &other,
                            bool allowsSameStart, unsigned depth) {
  if (depth == 0 || !(isa<Argument>(written.array) || isa<Argument>(other.array)))
    return nullptr;
  for (User *user : function.users()) {
    auto *call = dyn_cast<CallBase>(user);
    // The outlined loops repeat the calls of the functions that they come from.
    if (!call || call->getCalledFunction() != &function ||
        call->getFunction()->getName().starts_with("__tornado_"))
      continue;
    View first = written.at(*call), second = other.at(*call);
    if (!isSameExpression(first.array, second.array)) {
      if (auto *above =
              findOverlap(*call->getFunction(), first, second, allowsSameStart, depth - 1))
        return above;
    } else if (!isa<ConstantPointerNull>(first.array) &&
               !(allowsSameStart &&
                 std::ranges::equal(first.shifts, second.shifts, isSameExpression))) {
      return call;
    }
  }
  return nullptr;
}

bool holdsLine(Function &function, const Place &place) {
  DISubprogram *source = function.getSubprogram();
  return source && source->getLine() <= place.line &&
         StringRef(place.file).ends_with(source->getFilename()) &&
         any_of(instructions(function), [&](const Instruction &instruction) {
           return instruction.getDebugLoc() && instruction.getDebugLoc().getLine() == place.line;
         });
}

/// A parameter of the function, a global array, or null.
Value *arrayNamed(const std::string &name, Function &function) {
  for (Argument &parameter : function.args())
    if (parameter.getName() == name)
      return &parameter;
  for (const std::string &symbol : {name, "_ZL" + std::to_string(name.size()) + name})
    if (GlobalVariable *global = function.getParent()->getNamedGlobal(symbol))
      return global;
  return nullptr;
}

} // namespace

std::vector<ArrayPair> pairsOfArrays(const bundle::Kernel &kernel) {
  std::map<std::pair<Index, Index>, bool> haveSameSubscripts;
  for (const bundle::Access &write : kernel.accesses)
    for (const bundle::Access &other : kernel.accesses)
      if (write.writes() && write.array != other.array)
        haveSameSubscripts.try_emplace({write.array, other.array}, true).first->second &=
            write.offset == other.offset;
  std::vector<ArrayPair> pairs;
  pairs.reserve(haveSameSubscripts.size());
  for (auto [arrays, areSame] : haveSameSubscripts)
    pairs.push_back({kernel.arrays[arrays.first].name, kernel.arrays[arrays.second].name, areSame});
  return pairs;
}

std::optional<Refusal> findOverlappingViews(Module &module, const Place &loop,
                                            const std::vector<ArrayPair> &pairs) {
  constexpr unsigned deepestCaller = 4;
  for (Function &function : module) {
    if (pairs.empty() || !holdsLine(function, loop))
      continue;
    for (const ArrayPair &pair : pairs) {
      View written{arrayNamed(pair.written, function)}, other{arrayNamed(pair.other, function)};
      if (!written.array || !other.array)
        continue;
      if (auto *call =
              findOverlap(function, written, other, pair.haveSameSubscripts, deepestCaller))
        return Refusal{Reason::Unproved, placeOf(call),
                       "a caller passes views of one array as " + quote(pair.written) + " and " +
                           quote(pair.other) + ", which may overlap"};
    }
  }
  return std::nullopt;
}

} // namespace tornado
