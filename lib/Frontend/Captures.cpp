#include "Captures.h"

#include "Divergence.h"
#include "Liveness.h"
#include "Types.h"
#include "tornado/Support/Text.h"

using namespace clang;

namespace tornado {
namespace {

/// Other variables are globals, which the glue names at the end of the file.
bool isNamedAtLoop(const ValueDecl &declaration) {
  if (isa<BindingDecl>(declaration))
    return true;
  const auto *variable = dyn_cast<VarDecl>(&declaration);
  if (!variable)
    return false;
  if (variable->isLocalVarDeclOrParm() || variable->getTLSKind() ||
      variable->getType()->isReferenceType())
    return true;
  return variable->isStaticDataMember() && variable->getAccess() != AS_public &&
         !variable->isConstexpr();
}

void mergeCapture(std::vector<Capture> &captures, const Capture &added) {
  auto same =
      llvm::find_if(captures, [&](auto &old) { return old.expression == added.expression; });
  if (same == captures.end())
    return captures.push_back(added);
  if (same->kind != added.kind)
    same->kind = Capture::Kind::Address;
  same->mayBeModified |= added.mayBeModified;
  same->endsAsTruth |= added.endsAsTruth;
  same->hasSize &= added.hasSize;
  same->isScalar &= added.isScalar;
  same->isContainer &= added.isContainer;
  same->isString &= added.isString;
}

/// Adds the run-time dimensions of `type`, for which `expression` is an lvalue.
void addExtents(ASTContext &context, QualType type, std::string expression,
                std::vector<CapturedValue> &values) {
  while (type->isVariablyModifiedType()) {
    const ArrayType *array = context.getAsArrayType(type);
    if (!array && !type->isPointerType())
      return;
    std::string element = expression + "[0]";
    const auto *variableLength = dyn_cast_or_null<VariableArrayType>(array);
    if (variableLength && llvm::none_of(values, [&](const CapturedValue &value) {
          return value.extent == variableLength->getSizeExpr();
        })) {
      CapturedValue &value = values.emplace_back();
      value.capture.kind = Capture::Kind::Extent;
      value.capture.expression = fill("sizeof ${element} ? sizeof ${array} / sizeof ${element} : 0",
                                      {{"array", expression}, {"element", element}});
      value.extent = variableLength->getSizeExpr();
      value.type = context.LongTy;
    }
    type = array ? array->getElementType() : type->getPointeeType();
    expression = element;
  }
}

/// The types that a statement spells.
SmallVector<QualType> writtenTypes(const Stmt &statement) {
  SmallVector<QualType> types;
  if (const auto *cast = dyn_cast<ExplicitCastExpr>(&statement))
    types.push_back(cast->getTypeAsWritten());
  if (const auto *size = dyn_cast<UnaryExprOrTypeTraitExpr>(&statement))
    types.push_back(size->getTypeOfArgument());
  if (const auto *declarations = dyn_cast<DeclStmt>(&statement))
    for (const Decl *declaration : declarations->decls()) {
      if (const auto *variable = dyn_cast<VarDecl>(declaration))
        types.push_back(variable->getType());
      if (const auto *alias = dyn_cast<TypedefNameDecl>(declaration))
        types.push_back(alias->getUnderlyingType());
    }
  return types;
}

} // namespace

bool isContainer(QualType type) {
  const auto *record =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
  if (!record || !record->isInStdNamespace() || !record->hasDefinition() ||
      !llvm::is_contained({"vector", "span", "basic_string", "basic_string_view"},
                          record->getName()))
    return false;
  return !record->getTemplateArgs()[0].getAsType()->isBooleanType();
}

std::vector<Capture> mergeCaptures(ArrayRef<std::vector<CapturedValue>> instances) {
  std::vector<Capture> captures;
  for (const std::vector<CapturedValue> &values : instances)
    for (const CapturedValue &value : values)
      mergeCapture(captures, value.capture);
  // Where an instantiation does not use a name, nothing is known of its type there.
  for (Capture &capture : captures)
    for (const std::vector<CapturedValue> &values : instances)
      if (llvm::none_of(values,
                        [&](auto &own) { return own.capture.expression == capture.expression; }))
        mergeCapture(captures,
                     {capture.kind == Capture::Kind::Copy ? Capture::Kind::Address : capture.kind,
                      capture.expression});
  return captures;
}

std::vector<CapturedValue> inGlueOrder(const std::vector<Capture> &captures,
                                       const std::vector<CapturedValue> &values,
                                       const FunctionDecl *function) {
  std::vector<CapturedValue> ordered;
  for (const Capture &capture : captures) {
    CapturedValue value;
    for (const CapturedValue &own : values)
      if (own.capture.expression == capture.expression)
        value = own;
    value.capture = capture;
    if (capture.kind != Capture::Kind::Pack) {
      ordered.push_back(value);
      continue;
    }
    if (value.variable)
      function = cast<FunctionDecl>(value.variable->getDeclContext());
    for (const ParmVarDecl *element : function->parameters())
      if (element->getName() == capture.expression)
        ordered.push_back({capture, element, nullptr, element->getType().getNonReferenceType()});
  }
  return ordered;
}

SmallVector<Stmt **> sizeSlotsOf(QualType type) {
  SmallVector<Stmt **> slots;
  while (!type.isNull() && type->isVariablyModifiedType()) {
    const Type *part = type.IgnoreParens().getTypePtr();
    if (const auto *array = dyn_cast<VariableArrayType>(part); array && array->getSizeExpr())
      slots.push_back(&*Stmt::child_iterator(array));
    type = isa<ArrayType>(part)     ? cast<ArrayType>(part)->getElementType()
           : isa<PointerType>(part) ? part->getPointeeType()
                                    : QualType();
  }
  return slots;
}

SmallVector<Stmt **> writtenSizesOf(Stmt *statement) {
  SmallVector<Stmt **> slots;
  // The operand of `sizeof` has had its sizes evaluated where it was declared.
  if (auto *size = dyn_cast<UnaryExprOrTypeTraitExpr>(statement); !size || size->isArgumentType())
    for (QualType type : writtenTypes(*statement))
      slots.append(sizeSlotsOf(type));
  return slots;
}

SmallVector<Stmt **> slotsOf(Stmt *statement) {
  SmallVector<Stmt **> slots(llvm::make_pointer_range(statement->children()));
  for (Stmt **size : writtenSizesOf(statement))
    if (!llvm::is_contained(slots, size))
      slots.push_back(size);
  return slots;
}

void forEachSlot(Stmt *&slot, llvm::function_ref<void(Stmt *&)> visit) {
  if (!slot)
    return;
  if (auto *lambda = dyn_cast<LambdaExpr>(slot)) {
    for (Stmt *&child : lambda->children())
      if (child != lambda->getBody())
        forEachSlot(child, visit);
  } else if (auto *copy = dyn_cast<ArrayInitLoopExpr>(slot)) {
    // The array hides in an opaque value, which has no slot for it.
    Stmt *array = copy->getCommonExpr()->getSourceExpr();
    forEachSlot(array, visit);
    if (array != copy->getCommonExpr()->getSourceExpr()) {
      auto *replacement = cast<Expr>(array);
      new (copy->getCommonExpr())
          OpaqueValueExpr(replacement->getExprLoc(), replacement->getType(),
                          replacement->getValueKind(), replacement->getObjectKind(), replacement);
    }
  } else if (asMarkedLoop(slot)) {
    Stmt *loop = cast<IfStmt>(slot)->getElse();
    forEachSlot(loop, visit);
  } else {
    for (Stmt **child : slotsOf(slot))
      forEachSlot(*child, visit);
  }
  visit(slot);
}

void CaptureFinder::countUses(Stmt *statement, Use use, UseCounts &counts) {
  if (!statement)
    return;
  if (auto *reference = dyn_cast<DeclRefExpr>(statement)) {
    Uses &uses = counts[reference->getDecl()];
    ++uses.all;
    uses.escaping += use == Use::Escape;
    uses.modifying += use != Use::Read;
    return;
  }
  for (const std::optional<MarkedLoop> &marked : {asMarkedLoop(statement), asSchedule(statement)})
    if (marked)
      return countUses(marked->loop, Use::Read, counts);

  auto *binary = dyn_cast<BinaryOperator>(statement);
  auto *unary = dyn_cast<UnaryOperator>(statement);
  auto *cast = dyn_cast<CastExpr>(statement);
  Use first = Use::Escape, others = Use::Escape;
  if ((binary && binary->isAssignmentOp()) || (unary && unary->isIncrementDecrementOp()))
    first = std::max(use, Use::Modify);
  else if (cast && (cast->getCastKind() == CK_LValueToRValue || cast->getCastKind() == CK_ToVoid))
    first = Use::Read;
  else if (binary && binary->isCommaOp())
    first = Use::Read, others = use;
  else if (isa<ParenExpr, ConditionalOperator, FullExpr>(statement))
    first = others = use;
  else if (isa<UnaryExprOrTypeTraitExpr>(statement) ||
           !isa<Expr, DeclStmt, ReturnStmt, AsmStmt>(statement))
    first = others = Use::Read;
  for (Stmt **child : slotsOf(statement))
    countUses(*child, std::exchange(first, others), counts);
}

CapturedValue CaptureFinder::describe(const DeclRefExpr &reference, const MarkedLoop &marked,
                                      const UseCounts &inLoop) {
  CapturedValue value;
  value.variable = reference.getDecl();
  value.type = value.variable->getType().getNonReferenceType();
  Capture &capture = value.capture;
  capture.expression = reference.hasQualifier() ? source.textOf(reference.getSourceRange())
                                                : value.variable->getNameAsString();
  if (capture.expression.empty() || reference.refersToBitField())
    throw Refusal{Reason::HiddenVariable, source.placeOf(reference.getLocation()),
                  "it uses a variable that has no address of its own"};
  capture.hasSize = !value.type->isIncompleteType() && !value.type->isFunctionType();
  capture.isContainer = isContainer(value.type);
  capture.isString =
      capture.isContainer && value.type->getAsCXXRecordDecl()->getName() == "basic_string";
  capture.isScalar = value.type->isScalarType();
  if (!source.differences.empty() && !marked.function->isTemplateInstantiation())
    capture.shapeTest = shapeTestFor(*value.variable, context);

  const auto *variable = dyn_cast<VarDecl>(value.variable);
  if (isFromPack(*value.variable)) {
    capture.kind = Capture::Kind::Pack;
    capture.isContainer = false;
  } else if (variable && variable->hasLocalStorage() && !variable->getType()->isReferenceType() &&
             variable->getDeclContext() == marked.function &&
             !reference.refersToEnclosingVariableOrCapture()) {
    auto [entry, isNew] = usesByFunction.try_emplace(marked.function);
    if (isNew) {
      countUses(marked.function->getBody(), Use::Read, entry->second);
      if (auto *constructor = dyn_cast<CXXConstructorDecl>(marked.function))
        for (CXXCtorInitializer *initialiser : constructor->inits())
          countUses(initialiser->getInit(), Use::Escape, entry->second);
    }
    Uses everywhere = entry->second.lookup(variable), inside = inLoop.lookup(variable);
    bool isPlain = value.type.isTrivialType(context) && !value.type.isVolatileQualified() &&
                   !variable->hasAttr<CleanupAttr>();
    value.isUnusedAfter = isPlain && everywhere.all == inside.all;
    if (isPlain && bodyOfFor(marked.loop) && !value.isUnusedAfter && inside.modifying &&
        value.type->isScalarType() && everywhere.escaping == inside.escaping)
      value.isUnusedAfter = isOverwrittenAfter(*variable, marked.loop, marked.function->getBody());
    capture.mayBeModified = inside.modifying && !value.type.isConstQualified();
    if (variable->getStorageClass() == SC_Register)
      capture.kind = Capture::Kind::RegisterCopy;
    else if (isPlain && value.type->isScalarType() && everywhere.escaping == inside.escaping)
      capture.kind = Capture::Kind::Copy;
  }
  return value;
}

std::vector<CapturedValue> CaptureFinder::find(const MarkedLoop &marked,
                                               const std::set<std::string> &replaced,
                                               bool replacesArrays) {
  std::vector<Stmt *> roots{marked.loop};
  for (auto [index, expression] : llvm::enumerate(marked.items))
    if (ClauseItem::Kind kind = source.log.pragmas[marked.pragma].items[index].kind;
        kind != ClauseItem::Kind::Condition && kind != ClauseItem::Kind::Collapse)
      roots.push_back(expression);

  llvm::DenseSet<const Decl *> handled;
  for (Stmt *root : roots)
    forEachSlot(root, [&](Stmt *statement) {
      if (auto *declarations = dyn_cast<DeclStmt>(statement))
        for (Decl *declaration : declarations->decls()) {
          handled.insert(declaration);
          if (auto *decomposition = dyn_cast<DecompositionDecl>(declaration))
            handled.insert(decomposition->bindings().begin(), decomposition->bindings().end());
        }
    });

  UseCounts inLoop;
  countUses(marked.loop, Use::Read, inLoop);
  std::vector<CapturedValue> values;
  bool hasThis = false;
  auto addVariable = [&](const DeclRefExpr &reference) {
    NonOdrUseReason unused = reference.isNonOdrUse();
    bool isReplaced = (replacesArrays || reference.getType()->isScalarType()) &&
                      isa<VarDecl>(reference.getDecl()) &&
                      replaced.contains(reference.getDecl()->getNameAsString());
    if (!(isReplaced || isNamedAtLoop(*reference.getDecl())) || unused == NOUR_Constant ||
        (unused == NOUR_Unevaluated && !reference.getType()->isVariablyModifiedType()) ||
        !handled.insert(reference.getDecl()).second)
      return;
    CapturedValue value = describe(reference, marked, inLoop);
    addExtents(context, value.type, value.capture.expression, values);
    values.push_back(value);
  };
  // A typedef from outside the loop has had its extents evaluated there.
  auto addTypedefExtents = [&](QualType type) {
    while (type->isVariablyModifiedType()) {
      const auto *alias = type->getAs<TypedefType>();
      if (alias && !handled.contains(alias->getDecl()))
        return addExtents(context, type, "(*(" + alias->getDecl()->getNameAsString() + " *)1)",
                          values);
      const ArrayType *array = context.getAsArrayType(type);
      if (!array && !type->isPointerType())
        return;
      type = array ? array->getElementType() : type->getPointeeType();
    }
  };
  for (Stmt *root : roots)
    forEachSlot(root, [&](Stmt *statement) {
      if (auto *reference = dyn_cast<DeclRefExpr>(statement))
        addVariable(*reference);
      if (auto *self = dyn_cast<CXXThisExpr>(statement); self && !std::exchange(hasThis, true)) {
        CapturedValue &value = values.emplace_back();
        value.capture = {Capture::Kind::This, "this"};
        value.type = self->getType()->getPointeeType();
      }
      for (QualType type : writtenTypes(*statement))
        addTypedefExtents(type);
    });
  return values;
}

} // namespace tornado
