#include "Definitions.h"

#include <llvm/IR/Module.h>
#include <llvm/Transforms/IPO/FunctionImport.h>

namespace tornado {

void dropDefinition(llvm::Function &function) {
  llvm::SmallVector<llvm::GlobalAlias *> aliases;
  for (llvm::GlobalAlias &alias : function.getParent()->aliases())
    if (alias.getAliaseeObject() == &function)
      aliases.push_back(&alias);
  for (llvm::GlobalAlias *alias : aliases) {
    llvm::convertToDeclaration(*alias);
    alias->eraseFromParent();
  }
  llvm::convertToDeclaration(function);
}

} // namespace tornado
