// Finds all that the lowering of a function may look at in the module of a whole program.
#ifndef TORNADO_LIB_TRANSLATOR_DEPENDENCIES_H
#define TORNADO_LIB_TRANSLATOR_DEPENDENCIES_H

#include "tornado/Analysis/CallTargets.h"

#include <llvm/ADT/SetVector.h>

#include <functional>
#include <set>

namespace tornado {

/// Must come before a unit's module is linked.
void noteDefiningUnit(llvm::Module &module, const std::string &unitId);

/// The module must not change while this is in use.
class Dependencies {
public:
  Dependencies(llvm::Module &whole, std::function<bool(const llvm::GlobalValue &)> canBeNamed)
      : targets(whole), canBeNamed(std::move(canBeNamed)) {}

  /// A text that changes whenever something does that these functions lead to. A guard does not
  /// look into callees that have guards, and a kernel does.
  std::string describe(llvm::ArrayRef<llvm::Function *> roots, bool entersGuarded);
  /// The units that define the functions which a kernel of these may run.
  std::set<std::string> unitsOfCode(llvm::ArrayRef<llvm::Function *> roots);
  /// Whether one of those functions has the attribute.
  bool reaches(llvm::ArrayRef<llvm::Function *> roots, llvm::StringRef attribute);

private:
  llvm::SetVector<llvm::GlobalValue *> reach(llvm::ArrayRef<llvm::Function *> roots,
                                             bool entersGuarded);
  const std::vector<llvm::GlobalValue *> &referencesOf(llvm::GlobalValue &global);

  CallTargets targets;
  std::function<bool(const llvm::GlobalValue &)> canBeNamed;
  std::map<llvm::GlobalValue *, std::vector<llvm::GlobalValue *>> references;
};

} // namespace tornado

#endif
