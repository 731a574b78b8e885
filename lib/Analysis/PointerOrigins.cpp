#include "tornado/Analysis/PointerOrigins.h"

#include "tornado/Analysis/Pseudo.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>

#include <numeric>

using namespace llvm;

namespace tornado {
namespace {

constexpr Shift anyShift{0, 0, 1, true};

bool canHoldAddress(const Type *type) { return type->isPointerTy() || type->isIntegerTy(64); }

bool isOnlyStored(const Instruction &load) { return all_of(load.users(), IsaPred<StoreInst>); }

Origins itself(Value *root) {
  Origins origins;
  origins.roots.insert(root);
  return origins;
}

/// Whether two accesses from one root keep apart in any two of their runs, between which the root
/// may have moved by multiples of `stride`.
bool areOtherFields(const MemoryAccess &first, const MemoryAccess &second, std::int64_t stride) {
  const Address a = first.address(), b = second.address();
  // A subscript of an array type may be taken for a field's width, or for a step between records.
  return a.root == b.root && any_of(std::array{true, false}, [&](bool trustsLengths) {
           std::int64_t period = stride;
           auto widthOf = [&](const Address &address, std::int64_t width) {
             for (const Address::Term &term : address.terms)
               if (trustsLengths && term.length > 1)
                 width += std::int64_t(term.length - 1) * term.scale;
               else
                 period = std::gcd(period, term.scale);
             return width;
           };
           std::int64_t ownWidth = widthOf(a, std::int64_t(first.size())),
                        otherWidth = widthOf(b, std::int64_t(second.size())),
                        distance = b.constant - a.constant;
           if (!period)
             return distance >= ownWidth || -distance >= otherWidth;
           distance = (distance % period + period) % period;
           return distance >= ownWidth && period - distance >= otherWidth;
         });
}

} // namespace

Shift Shift::operator+(const Shift &other) const {
  return {low + other.low, high + other.high, std::gcd(stride, other.stride),
          isEndless || other.isEndless};
}

Shift Shift::operator|(const Shift &other) const {
  Shift both{std::min(low, other.low), std::max(high, other.high),
             std::gcd(std::gcd(stride, other.stride), low - other.low),
             isEndless || other.isEndless};
  if (both.isEndless)
    both.low = both.high = (low % both.stride + both.stride) % both.stride;
  return both;
}

void Origins::merge(const Origins &other) {
  for (Value *root : other.roots) {
    Shift added = other.shifts.lookup(root);
    shifts[root] = roots.insert(root) ? added : shifts.lookup(root) | added;
  }
}

void Origins::shiftBy(const Shift &shift) {
  for (Value *root : roots)
    shifts[root] = shifts.lookup(root) + shift;
}

bool PointerOrigins::update(Instruction &instruction) {
  Origins found = compute(instruction);
  if (found.roots.empty())
    return false;
  Origins &own = known[&instruction];
  const Origins before = own;
  own.merge(found);
  bool changed = own.roots.size() != before.roots.size();
  for (Value *root : before.roots)
    if (Shift &shift = own.shifts[root]; shift != before.shifts.lookup(root)) {
      // A pointer that steps along an array would go on for ever.
      constexpr unsigned mostWidenings = 2;
      shift.isEndless |= ++widenings[&instruction] > mostWidenings;
      changed = true;
    }
  return changed;
}

PointerOrigins::PointerOrigins(Function &function, RootTest isOwn) : isOwn(std::move(isOwn)) {
  for (const MemoryAccess &access : MemoryAccess::allIn(function))
    (isa<StoreInst>(access.instruction) ? stores : loads).push_back(access);
  ReversePostOrderTraversal<Function *> order(&function);
  for (bool changed = true; changed;) {
    changed = false;
    for (BasicBlock *block : order)
      for (Instruction &instruction : *block)
        changed |= update(instruction);
    addressStores.clear();
    copy_if(stores, std::back_inserter(addressStores), [&](const MemoryAccess &store) {
      return !of(store.instruction->getOperand(0)).roots.empty() &&
             !ownPartOf(store.pointer->get()).roots.empty();
    });
  }
}

Origins PointerOrigins::of(Value *value) const {
  if (isa<Instruction>(value))
    return known.lookup(value);
  auto *expression = dyn_cast<ConstantExpr>(value);
  if (!expression)
    return isa<GlobalValue, Argument>(value) ? itself(value) : Origins();
  Origins origins = of(expression->getOperand(0));
  origins.shiftBy(anyShift);
  return origins;
}

Origins PointerOrigins::ownPartOf(Value *value) const {
  Origins origins = of(value);
  origins.roots.remove_if(std::not_fn(isOwn));
  return origins;
}

bool PointerOrigins::staysInside(const MemoryAccess &access) const {
  Origins origins = of(access.pointer->get());
  return !origins.roots.empty() && all_of(origins.roots, isOwn);
}

bool PointerOrigins::mayMeet(const MemoryAccess &first, const MemoryAccess &second) const {
  Origins others = of(second.pointer->get());
  Origins starts = of(first.address().root);
  return any_of(ownPartOf(first.pointer->get()).roots, [&](Value *root) {
    return others.roots.contains(root) &&
           !areOtherFields(first, second, starts.shifts.lookup(root).stride);
  });
}

bool PointerOrigins::mayBeRead(const MemoryAccess &store) const {
  return any_of(loads, [&](const MemoryAccess &load) { return mayMeet(store, load); });
}

Origins PointerOrigins::loadedBy(const MemoryAccess &load) const {
  Origins origins;
  // A packed structure is copied in smaller pieces.
  if (!canHoldAddress(load.type) && !isOnlyStored(*load.instruction))
    return origins;
  Origins places = of(load.pointer->get());
  if (canHoldAddress(load.type) && !all_of(places.roots, isOwn))
    origins.roots.insert(load.instruction);
  if (any_of(places.roots, isOwn))
    for (const MemoryAccess &store : addressStores)
      if (mayMeet(load, store))
        origins.merge(of(store.instruction->getOperand(0)));
  return origins;
}

Origins PointerOrigins::compute(Instruction &instruction) const {
  if (isOwn(&instruction))
    return itself(&instruction);
  if (std::optional<MemoryAccess> access = MemoryAccess::of(&instruction))
    return isa<StoreInst>(instruction) ? Origins() : loadedBy(*access);
  if (!canHoldAddress(instruction.getType()))
    return {};

  Origins origins;
  if (auto *step = dyn_cast<GetElementPtrInst>(&instruction)) {
    Address address = decompose(step, step->getDataLayout());
    Shift shift{address.constant, address.constant};
    for (const Address::Term &term : address.terms)
      shift = shift + Shift{0, term.length > 1 ? std::int64_t(term.length - 1) * term.scale : 0,
                            term.scale, term.length <= 1};
    origins = of(address.root);
    origins.shiftBy(shift);
  } else if (isa<PHINode, SelectInst, FreezeInst, PtrToIntInst>(instruction)) {
    for (Value *operand : instruction.operand_values())
      origins.merge(of(operand));
  } else if (isa<IntToPtrInst>(instruction)) {
    origins = of(instruction.getOperand(0));
    if (isa<BinaryOperator, CastInst>(instruction.getOperand(0)) && origins.roots.empty())
      origins.roots.insert(&instruction);
  } else if (isa<BinaryOperator>(instruction)) {
    // The difference of two addresses is none.
    if (instruction.getOpcode() == Instruction::Sub &&
        !ownPartOf(instruction.getOperand(1)).roots.empty())
      return {};
    for (Value *operand : instruction.operand_values())
      origins.merge(ownPartOf(operand));
    origins.shiftBy(anyShift);
  } else if (instruction.getType()->isPointerTy() || isPseudo(&instruction, Pseudo::Uniform)) {
    origins.roots.insert(&instruction);
  }
  return origins;
}

} // namespace tornado
