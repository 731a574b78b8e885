#include "Dependencies.h"

#include "tornado/Support/Outlined.h"

#include <llvm/IR/InstIterator.h>

namespace tornado {
namespace {

constexpr const char *definingUnit = "tornado-unit";

llvm::AttributeSet attributesOf(const llvm::GlobalValue &global) {
  if (const auto *function = llvm::dyn_cast<llvm::Function>(&global))
    return function->getAttributes().getFnAttrs();
  const auto *variable = llvm::dyn_cast<llvm::GlobalVariable>(&global);
  return variable ? variable->getAttributes() : llvm::AttributeSet();
}

} // namespace

void noteDefiningUnit(llvm::Module &module, const std::string &unitId) {
  for (llvm::GlobalObject &object : module.global_objects()) {
    // Each unit that uses such a definition has a copy, and so changes with it.
    if (object.isDeclarationForLinker() || object.hasLinkOnceODRLinkage())
      continue;
    if (auto *function = llvm::dyn_cast<llvm::Function>(&object))
      function->addFnAttr(definingUnit, unitId);
    else if (auto *variable = llvm::dyn_cast<llvm::GlobalVariable>(&object))
      variable->addAttribute(definingUnit, unitId);
  }
}

const std::vector<llvm::GlobalValue *> &Dependencies::referencesOf(llvm::GlobalValue &global) {
  auto [entry, isNew] = references.try_emplace(&global);
  if (!isNew)
    return entry->second;
  llvm::SetVector<llvm::Constant *> constants;
  auto addOperands = [&](llvm::User &user) {
    for (llvm::Value *operand : user.operand_values())
      if (auto *constant = llvm::dyn_cast_or_null<llvm::Constant>(operand))
        constants.insert(constant);
  };
  addOperands(global);
  if (auto *function = llvm::dyn_cast<llvm::Function>(&global))
    for (llvm::Instruction &instruction : llvm::instructions(*function)) {
      addOperands(instruction);
      if (auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction); call && call->isIndirectCall())
        for (llvm::Function *target : targets.of(*call))
          constants.insert(target);
    }
  for (std::size_t next = 0; next < constants.size(); ++next)
    if (auto *other = llvm::dyn_cast<llvm::GlobalValue>(constants[next]))
      entry->second.push_back(other);
    else
      addOperands(*constants[next]);
  return entry->second;
}

llvm::SetVector<llvm::GlobalValue *> Dependencies::reach(llvm::ArrayRef<llvm::Function *> roots,
                                                         bool entersGuarded) {
  llvm::SetVector<llvm::GlobalValue *> reached(roots.begin(), roots.end());
  for (std::size_t next = 0; next < reached.size(); ++next) {
    llvm::GlobalValue &global = *reached[next];
    llvm::AttributeSet attributes = attributesOf(global);
    if (entersGuarded || !attributes.hasAttribute(attribute::guarded) ||
        attributes.hasAttribute(attribute::constructor))
      reached.insert(referencesOf(global).begin(), referencesOf(global).end());
  }
  return reached;
}

std::set<std::string> Dependencies::unitsOfCode(llvm::ArrayRef<llvm::Function *> roots) {
  std::set<std::string> unitIds;
  for (llvm::GlobalValue *global : reach(roots, /*entersGuarded=*/true))
    if (auto *function = llvm::dyn_cast<llvm::Function>(global);
        function && function->hasFnAttribute(definingUnit))
      unitIds.insert(function->getFnAttribute(definingUnit).getValueAsString().str());
  return unitIds;
}

bool Dependencies::reaches(llvm::ArrayRef<llvm::Function *> roots, llvm::StringRef attribute) {
  return llvm::any_of(reach(roots, /*entersGuarded=*/true), [&](llvm::GlobalValue *global) {
    return attributesOf(*global).hasAttribute(attribute);
  });
}

std::string Dependencies::describe(llvm::ArrayRef<llvm::Function *> roots, bool entersGuarded) {
  std::string text;
  for (llvm::GlobalValue *reached : reach(roots, entersGuarded)) {
    llvm::GlobalValue &global = *reached;
    llvm::AttributeSet attributes = attributesOf(global);
    // The linker numbers the private constants of one name, whose unit tells them apart anyway.
    text += global.hasPrivateLinkage() ? "" : global.getName();
    for (int trait :
         {int(global.getLinkage()), int(global.isDeclaration()), int(canBeNamed(global))})
      text += ' ' + std::to_string(trait);
    for (llvm::Attribute attribute : attributes)
      if (attribute.isStringAttribute() && attribute.getKindAsString().starts_with("tornado-"))
        text += ' ' + attribute.getAsString();
    text += '\n';
  }
  return text;
}

} // namespace tornado
