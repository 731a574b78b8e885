#include "NodeMaker.h"

using namespace clang;

namespace tornado {

Expr *NodeMaker::convert(Expr *operand, QualType type, CastKind kind) {
  return ImplicitCastExpr::Create(context, type, kind, operand, nullptr, VK_PRValue, {});
}

Expr *NodeMaker::unary(UnaryOperatorKind kind, Expr *operand, QualType type, SourceLocation at) {
  return UnaryOperator::Create(context, operand, kind, type,
                               kind == UO_Deref ? VK_LValue : VK_PRValue, OK_Ordinary, at, false,
                               {});
}

Expr *NodeMaker::integer(std::uint64_t value, QualType type) {
  return IntegerLiteral::Create(context, llvm::APInt(context.getIntWidth(type), value), type,
                                location);
}

Stmt *NodeMaker::block(ArrayRef<Stmt *> statements) {
  return CompoundStmt::Create(context, statements, {}, location, end);
}

Expr *NodeMaker::call(const char *marker, ArrayRef<Expr *> arguments) {
  auto *callee = cast<FunctionDecl>(
      context.getTranslationUnitDecl()->lookup(&context.Idents.get(marker)).front());
  Expr *name =
      DeclRefExpr::Create(context, {}, {}, callee, false, location, callee->getType(), VK_LValue);
  return CallExpr::Create(
      context, convert(name, context.getPointerType(callee->getType()), CK_FunctionToPointerDecay),
      arguments, callee->getReturnType(), VK_PRValue, location, {});
}

} // namespace tornado
