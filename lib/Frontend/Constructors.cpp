#include "Constructors.h"

#include "NodeMaker.h"
#include "tornado/Support/Outlined.h"

#include <llvm/IR/Instructions.h>

using namespace clang;

namespace tornado {
namespace {

struct BodyMarker : NodeMaker {
  using NodeMaker::NodeMaker;
  Stmt *precede(Stmt *body) { return block({call(marker::body, {}), body}); }
};

} // namespace

void markBody(CXXConstructorDecl &constructor) {
  Stmt *body = constructor.getBody();
  constructor.setBody(
      BodyMarker(body->getSourceRange(), constructor.getASTContext()).precede(body));
}

void defineBodyMarker(llvm::Module &module) {
  llvm::Function *function = module.getFunction(marker::body);
  if (!function)
    return;
  // The description of a declaration would be invalid for a definition.
  function->setSubprogram(nullptr);
  llvm::ReturnInst::Create(module.getContext(),
                           llvm::BasicBlock::Create(module.getContext(), "", function));
}

} // namespace tornado
