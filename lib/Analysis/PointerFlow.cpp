#include "tornado/Analysis/PointerFlow.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/SaveAndRestore.h>

#include <map>

using namespace llvm;

namespace tornado {
namespace {

bool carriesPointer(const Type *type) {
  return type->isPointerTy() || any_of(type->subtypes(), carriesPointer);
}

bool isUnion(const Type *type) {
  const auto *record = dyn_cast<StructType>(type);
  return record && record->hasName() && record->getName().starts_with("union.");
}

/// That of the variable or the member that the address names, or null.
const Type *declaredTypeAt(const Value *address) {
  if (const auto *local = dyn_cast<AllocaInst>(address))
    return local->getAllocatedType();
  if (const auto *global = dyn_cast<GlobalVariable>(address))
    return global->getValueType();
  const auto *part = dyn_cast<GEPOperator>(address);
  if (!part || part->getNumIndices() < 2)
    return nullptr;
  // Structures without a name are those in which the ABI passes others.
  const Type *whole = part->getSourceElementType();
  const auto *record = dyn_cast<StructType>(whole);
  bool isDeclared = record ? record->hasName() && !isUnion(record)
                           : declaredTypeAt(part->getPointerOperand()) == whole;
  return isDeclared ? part->getResultElementType() : nullptr;
}

/// Whether the access may take the bytes of a pointer for a number, or the other way round.
bool mayPun(const Value *address, const Type *type) {
  const Type *declared = declaredTypeAt(address);
  if (carriesPointer(type))
    return declared && (!carriesPointer(declared) || isUnion(declared));
  // The address of a structure is that of its first member too.
  while (declared && declared->isAggregateType() && !isUnion(declared) &&
         declared->getNumContainedTypes() > 0)
    declared = declared->getContainedType(0);
  return declared != type;
}

/// Copies of the user's code that never run on the host, and the marks in it.
bool isTornados(const Function &function) { return function.getName().starts_with("__tornado_"); }

bool isNamed(const CallBase &call, std::initializer_list<StringRef> names) {
  const Function *callee = call.getCalledFunction();
  return callee && callee->isDeclaration() && is_contained(names, callee->getName());
}

class Classes {
public:
  /// All that other code can reach.
  static constexpr unsigned outside = 0;

  unsigned add() {
    parents.push_back(parents.size());
    contents.emplace_back();
    return parents.back();
  }

  unsigned find(unsigned own) {
    while (parents[own] != own)
      own = parents[own] = parents[parents[own]];
    return own;
  }

  unsigned contentsOf(unsigned own) {
    own = find(own);
    if (std::optional<unsigned> known = contents[own])
      return find(*known);
    unsigned made = add();
    contents[own] = made;
    return made;
  }

  void join(unsigned first, unsigned second) {
    while ((first = find(first)) != (second = find(second))) {
      if (second < first)
        std::swap(first, second);
      parents[second] = first;
      std::optional<unsigned> kept = contents[first], other = contents[second];
      if (!kept)
        contents[first] = other;
      if (!kept || !other)
        return;
      first = *kept, second = *other;
    }
  }

  bool leadsTo(unsigned from, unsigned target) {
    DenseSet<unsigned> seen;
    for (std::optional<unsigned> at = from; at && seen.insert(find(*at)).second;
         at = contents[find(*at)])
      if (find(*at) == find(target))
        return true;
    return false;
  }

private:
  std::vector<unsigned> parents{outside};
  std::vector<std::optional<unsigned>> contents{outside};
};

class FlowFinder {
public:
  FlowFinder(const Module &module, bool ownsDefinitions)
      : module(module), ownsDefinitions(ownsDefinitions) {}

  DenseSet<const Value *> run() {
    for (const GlobalVariable &global : module.globals()) {
      objects.insert(&global);
      if (global.hasInitializer())
        classes.join(classes.contentsOf(classOf(&global)), classOf(global.getInitializer()));
      if (!global.hasLocalLinkage() || global.hasSection())
        release(&global);
    }
    for (const GlobalAlias &alias : module.aliases())
      release(alias.getAliasee());
    for (const Function &function : module)
      if (!function.isDeclaration() && !isTornados(function))
        visit(function, bodyOf(function).shared);
    // Unseen code could go on with any variable of a coroutine, or of a caller of `setjmp`.
    if (mayBeResumed)
      return {};
    releaseToEntries();

    DenseSet<const Value *> unescaped;
    for (const Value *object : objects)
      if (classes.find(classOf(object)) != Classes::outside)
        unescaped.insert(object);
    return unescaped;
  }

private:
  /// The classes of a function's values, in one call or in all that have none of their own.
  struct Context {
    DenseMap<const Value *, unsigned> values;
    std::optional<unsigned> result;
  };

  struct Body {
    SetVector<const Function *> callees;
    SetVector<const GlobalVariable *> globals;
    SetVector<const Value *> allocations;
    Context shared;
  };

  Body &bodyOf(const Function &function) { return bodies[&function]; }

  unsigned resultIn(Context &own) {
    return own.result ? *own.result : own.result.emplace(classes.add());
  }

  unsigned classIn(Context &own, const Value *value) {
    SaveAndRestore inContext(context, &own);
    return classOf(value);
  }

  unsigned classOf(const Value *value) {
    // Glue marks the blocks of an allocation in all calls of its function.
    auto &numbers = isa<Constant>(value) || objects.contains(value) ? common : context->values;
    if (auto known = numbers.find(value); known != numbers.end())
      return known->second;
    unsigned own = classes.add();
    if (isa<ConstantData>(value))
      return own;
    numbers[value] = own;
    if (const auto *function = dyn_cast<Function>(value))
      entries.insert(function);
    if (isa<ConstantAggregate, ConstantExpr>(value))
      for (const Value *part : cast<Constant>(value)->operands())
        classes.join(own, classOf(part));
    if (isa<Constant>(value) && !isa<GlobalVariable, ConstantAggregate, GEPOperator>(value))
      classes.join(own, Classes::outside);
    return own;
  }

  void release(const Value *value) { classes.join(classOf(value), Classes::outside); }

  void releaseContents(const Value *address) {
    classes.join(classes.contentsOf(classOf(address)), Classes::outside);
  }

  void noteGlobals(const Value *operand, Body &body) {
    if (const auto *global = dyn_cast<GlobalVariable>(operand))
      body.globals.insert(global);
    else if (isa<ConstantAggregate, ConstantExpr>(operand)) {
      classOf(operand);
      for (const Value *part : cast<Constant>(operand)->operands())
        noteGlobals(part, body);
    }
  }

  void visit(const Function &function, Context &own) {
    SaveAndRestore inContext(context, &own);
    Body &body = bodyOf(function);
    callers.push_back(&function);
    mayBeResumed |= function.isPresplitCoroutine();
    if (!function.hasLocalLinkage())
      entries.insert(&function);
    for (const Instruction &instruction : instructions(function)) {
      for (const Value *operand : instruction.operands())
        noteGlobals(operand, body);
      if (!follow(instruction, body)) {
        for (const Value *operand : instruction.operands())
          if (carriesPointer(operand->getType()))
            release(operand);
        release(&instruction);
      }
    }
    callers.pop_back();
  }

  /// False if its pointers may go anywhere, and come from anywhere.
  bool follow(const Instruction &instruction, Body &body) {
    if (const auto *call = dyn_cast<CallBase>(&instruction))
      return followCall(*call, body);
    if (const Value *address = getLoadStorePointerOperand(&instruction)) {
      const Value *value = isa<LoadInst>(instruction) ? &instruction : instruction.getOperand(0);
      if (carriesPointer(value->getType()))
        classes.join(classes.contentsOf(classOf(address)), classOf(value));
      if (mayPun(address, value->getType()))
        releaseContents(address);
      return true;
    }
    // An offset from null is an integer that becomes a pointer.
    if (isa<GetElementPtrInst>(instruction) && isa<ConstantData>(instruction.getOperand(0)))
      return false;
    if (isa<ReturnInst, GetElementPtrInst, PHINode, SelectInst, ExtractValueInst, InsertValueInst>(
            instruction)) {
      for (const Value *operand : instruction.operands())
        if (carriesPointer(operand->getType()))
          classes.join(isa<ReturnInst>(instruction) ? resultIn(*context) : classOf(&instruction),
                       classOf(operand));
      return true;
    }
    // Clang gives these names only where it subtracts two pointers.
    return isa<AllocaInst, ICmpInst>(instruction) ||
           (isa<PtrToIntInst>(instruction) && instruction.getName().starts_with("sub.ptr."));
  }

  bool followCall(const CallBase &call, Body &body) {
    const Function *callee = call.getCalledFunction();
    mayBeResumed |=
        call.hasFnAttr(Attribute::ReturnsTwice) || (callee && callee->getName().contains("setjmp"));
    if (isNamed(call, {"malloc", "calloc", "aligned_alloc", "_Znam"})) {
      // A phi may have named it already.
      unsigned earlier = classOf(&call);
      body.allocations.insert(&call);
      objects.insert(&call);
      classes.join(earlier, classOf(&call));
      return true;
    }
    if (const auto *copy = dyn_cast<MemTransferInst>(&call)) {
      classes.join(classes.contentsOf(classOf(copy->getRawDest())),
                   classes.contentsOf(classOf(copy->getRawSource())));
      for (const Value *address : {copy->getRawDest(), copy->getRawSource()})
        if (const Type *type = declaredTypeAt(address); type && !carriesPointer(type))
          releaseContents(address);
      return true;
    }
    if (isNamed(call, {"printf", "fprintf", "fwrite", "fread", "memcmp"})) {
      for (const Value *argument : call.args())
        if (argument->getType()->isPointerTy())
          releaseContents(argument);
      return true;
    }
    if (isa<MemSetInst, LifetimeIntrinsic>(call) || (callee && isTornados(*callee)) ||
        isNamed(call, {"free", "_ZdaPv", "_ZdaPvm"}))
      return true;
    if (!callee || callee->isDeclaration() || callee->isInterposable() || callee->isVarArg() ||
        (callee->hasExternalLinkage() && !ownsDefinitions))
      return false;
    body.callees.insert(callee);
    Context own;
    Context &called = isWorthOwnContext(*callee) ? own : bodyOf(*callee).shared;
    for (auto [argument, parameter] : zip(call.args(), callee->args()))
      if (carriesPointer(parameter.getType()))
        classes.join(classOf(argument), classIn(called, &parameter));
    classes.join(classOf(&call), resultIn(called));
    if (&called == &own)
      visit(*callee, own);
    return true;
  }

  /// Without one, a helper would join all arrays that it is ever given.
  bool isWorthOwnContext(const Function &callee) {
    constexpr std::size_t deepestCall = 32, mostInstructions = 200'000;
    if (!carriesPointer(callee.getFunctionType()) || callers[0]->hasLinkOnceLinkage() ||
        is_contained(callers, &callee) || callers.size() > deepestCall ||
        copiedInstructions > mostInstructions)
      return false;
    copiedInstructions += callee.getInstructionCount();
    return true;
  }

  /// Other code that calls a function reaches the variables that it names, and the blocks that it
  /// hands out. It cannot reach what this file's own calls pass to that function.
  void releaseToEntries() {
    std::vector<std::pair<const Function *, const Value *>> made;
    for (const Function *entry : entries.takeVector()) {
      if (entry->isDeclaration())
        continue;
      SetVector<const Function *> reached;
      reached.insert(entry);
      for (std::size_t next = 0; next < reached.size(); ++next) {
        const Body &body = bodyOf(*reached[next]);
        reached.insert(body.callees.begin(), body.callees.end());
        for (const Value *allocation : body.allocations)
          made.emplace_back(entry, allocation);
        if (entry->getName() != "main")
          for (const GlobalVariable *global : body.globals)
            release(global);
      }
    }
    for (auto [entry, allocation] : made) {
      auto leadsToIt = [&, block = classOf(allocation)](unsigned from) {
        return classes.leadsTo(from, block);
      };
      Context &outermost = bodyOf(*entry).shared;
      if (leadsToIt(resultIn(outermost)) || any_of(entry->args(), [&](const Argument &parameter) {
            return leadsToIt(classIn(outermost, &parameter));
          }))
        release(allocation);
    }
  }

  const Module &module;
  bool ownsDefinitions, mayBeResumed = false;
  Classes classes;
  /// The classes of the values that are the same in all contexts.
  DenseMap<const Value *, unsigned> common;
  Context *context = nullptr;
  std::vector<const Function *> callers;
  std::size_t copiedInstructions = 0;
  std::map<const Function *, Body> bodies;
  /// The functions that other code may call.
  SetVector<const Function *> entries;
  /// The variables and the allocations.
  SetVector<const Value *> objects;
};

} // namespace

DenseSet<const Value *> findUnescaped(const Module &module, bool ownsDefinitions) {
  return FlowFinder(module, ownsDefinitions).run();
}

} // namespace tornado
