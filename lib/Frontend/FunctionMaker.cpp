#include "FunctionMaker.h"

#include "ClangVersions.h"

using namespace clang;

namespace tornado {

std::vector<OutlinedObject> FunctionMaker::objects() const {
  std::vector<OutlinedObject> described;
  for (const CapturedValue &value : values) {
    OutlinedObject &object = described.emplace_back();
    object.name = value.variable ? value.variable->getNameAsString()
                  : value.extent ? "extent"
                                 : "this";
    if (!value.type.isNull() && !value.type->isIncompleteType() &&
        value.type->isConstantSizeType() && value.capture.hasSize)
      object.size = context.getTypeSizeInChars(value.type).getQuantity();
    object.isCopy = value.capture.kind == Capture::Kind::Copy;
    object.isPerThread = value.isPerThread;
    object.isUnusedAfter = value.isUnusedAfter;
    object.isArray = !value.type.isNull() && value.type->isArrayType();
  }
  return described;
}

void FunctionMaker::swap(Stmt *&slot, Stmt *replacement) {
  swapped.emplace_back(&slot, slot);
  slot = replacement;
}

void FunctionMaker::replaceVariable(Stmt *code, const VarDecl *old, VarDecl *replacement) {
  forEachSlot(code, [&](Stmt *&slot) {
    auto *reference = dyn_cast<DeclRefExpr>(slot);
    if (!reference || reference->getDecl() != old)
      return;
    slot = DeclRefExpr::Create(context, {}, {}, replacement, false, reference->getLocation(),
                               reference->getType(), VK_LValue);
    originals[slot] = reference;
  });
}

void FunctionMaker::rename(VarDecl &variable, const std::string &name) {
  renamed.emplace_back(&variable, variable.getDeclName());
  variable.setDeclName(&context.Idents.get(name));
}

void FunctionMaker::undo() {
  for (auto [variable, name] : std::exchange(renamed, {}))
    variable->setDeclName(name);
  forEachSlot(redirected, [&](Stmt *&slot) {
    if (Stmt *original = originals.lookup(slot))
      slot = original;
  });
  for (auto [slot, original] : llvm::reverse(swapped))
    *slot = original;
  swapped.clear();
}

FunctionDecl *FunctionMaker::declare(const std::string &name, std::size_t count) {
  std::vector<QualType> pointers(count, context.VoidPtrTy);
  auto *function = FunctionDecl::Create(
      context, context.getTranslationUnitDecl(), location, location, &context.Idents.get(name),
      context.getFunctionType(context.VoidTy, pointers, {}), nullptr, SC_Extern);
  function->addAttr(symbolAttribute(context, name));
  std::vector<ParmVarDecl *> parameters;
  for (QualType pointer : pointers) {
    parameters.push_back(ParmVarDecl::Create(context, function, location, location, nullptr,
                                             pointer, nullptr, SC_None, nullptr));
    parameters.back()->setScopeInfo(0, parameters.size() - 1);
  }
  function->setParams(parameters);
  return function;
}

void FunctionMaker::emit(FunctionDecl *function, Stmt *body) {
  function->setBody(body);
  generator.HandleTopLevelDecl(DeclGroupRef(function));
}

Expr *FunctionMaker::pointerIn(ParmVarDecl *parameter, QualType pointer, SourceLocation at) {
  Expr *reference =
      DeclRefExpr::Create(context, {}, {}, parameter, false, at, parameter->getType(), VK_LValue);
  return convert(convert(reference, parameter->getType(), CK_LValueToRValue), pointer, CK_BitCast);
}

Expr *FunctionMaker::objectBehind(ParmVarDecl *parameter, QualType type, SourceLocation at) {
  return unary(UO_Deref, pointerIn(parameter, context.getPointerType(type), at), type, at);
}

void FunctionMaker::redirectCaptures(Stmt *&body, FunctionDecl *function) {
  llvm::DenseMap<const void *, ParmVarDecl *> parameters;
  ParmVarDecl *self = nullptr;
  std::vector<Stmt *> extents;
  for (auto [value, parameter] : llvm::zip(values, function->parameters())) {
    if (value.variable)
      parameters[value.variable] = parameter;
    else if (value.extent)
      extents.push_back(redirectExtent(value.extent, parameter));
    else if (!value.type.isNull())
      self = parameter;
  }
  forEachSlot(body, [&](Stmt *&slot) {
    Stmt *original = slot;
    auto *reference = dyn_cast<DeclRefExpr>(slot);
    if (reference && parameters.contains(reference->getDecl()))
      slot = objectBehind(parameters[reference->getDecl()], reference->getType(),
                          reference->getLocation());
    else if (auto *pointer = dyn_cast<CXXThisExpr>(slot))
      slot = pointerIn(self, pointer->getType(), pointer->getLocation());
    if (slot != original)
      originals[slot] = original;
  });
  redirected = body;
  extents.push_back(body);
  body = block(extents);
}

Stmt *FunctionMaker::redirectExtent(const Expr *extent, ParmVarDecl *parameter) {
  Expr *size =
      convert(objectBehind(parameter, context.LongTy, location), context.LongTy, CK_LValueToRValue);
  for (Type *type : context.getTypes())
    if (auto *array = dyn_cast<VariableArrayType>(type); array && array->getSizeExpr() == extent)
      swap(*Stmt::child_iterator(array), size);
  QualType type = variableCharArray(context, size);
  auto *alias = TypedefDecl::Create(context, parameter->getDeclContext(), location, location,
                                    nullptr, context.getTrivialTypeSourceInfo(type));
  return new (context) DeclStmt(DeclGroupRef(alias), location, location);
}

} // namespace tornado
