// Sums up what each function reads and writes, and which of its operands are rivals.
#include "EvaluationOrder.h"

#include "Mentions.h"
#include "Reach.h"
#include "tornado/Support/OutputFunctions.h"

#include <clang/Basic/Builtins.h>

using namespace clang;

namespace tornado {
namespace {

/// Whether it is `call + call + ...` or the like, which any order gives the same value.
bool repeats(const Expr *chain, BinaryOperatorKind kind, const Expr *term,
             const ASTContext &context) {
  chain = chain->IgnoreParenImpCasts();
  const auto *binary = dyn_cast<BinaryOperator>(chain);
  if (!binary || binary->getOpcode() != kind)
    return isSameCode(chain, term, context);
  return repeats(binary->getLHS(), kind, term, context) &&
         repeats(binary->getRHS(), kind, term, context);
}

/// A kernel that comes here fails, and the host runs the loop in its own order.
bool neverEnds(Stmt *statement) {
  if (auto *block = dyn_cast<CompoundStmt>(statement))
    return !block->body_empty() && neverEnds(block->body_back()) &&
           !anyPart(block, llvm::IsaPred<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt, ForStmt,
                                         CXXForRangeStmt>);
  auto *expression = dyn_cast<Expr>(statement);
  expression = expression ? expression->IgnoreImplicit() : nullptr;
  auto *call = dyn_cast_or_null<CallExpr>(expression);
  return isa_and_nonnull<CXXThrowExpr>(expression) ||
         (call && call->getDirectCallee() && call->getDirectCallee()->isNoReturn());
}

bool isPure(const FunctionDecl &function) {
  return function.hasAttr<ConstAttr>() || function.hasAttr<PureAttr>();
}

bool prints(const FunctionDecl *callee) {
  auto isStream = [](QualType type) {
    const CXXRecordDecl *record = type.getNonReferenceType()->getAsCXXRecordDecl();
    return record && record->isInStdNamespace() && record->getName() == "basic_ostream";
  };
  return callee && (isStream(callee->getReturnType()) ||
                    (callee->getIdentifier() && isOutputFunction(callee->getName())));
}

} // namespace

/// Goes through one function.
class EvaluationOrder::Walk {
public:
  Walk(EvaluationOrder &order, const FunctionDecl &function, Summary &summary)
      : order(order), context(order.context), function(function), summary(summary) {}

  void run() {
    summary.rivalries.clear();
    Accesses all = walk(function.getBody(), nullptr);
    if (const auto *destructor = dyn_cast<CXXDestructorDecl>(&function))
      addDestructionOfParts(*destructor->getParent(), all);
    if (const auto *constructor = dyn_cast<CXXConstructorDecl>(&function))
      for (const CXXCtorInitializer *initialiser : constructor->inits()) {
        all.merge(walk(initialiser->getInit(), nullptr));
        keep(initialiser->getInit());
      }
    summary.returned = findReturned();
    for (Access access : all) {
      Location &location = access.location;
      if (location.isTemporary || (location.isVariable() && isOwnLocal(location.variable)))
        continue;
      if (location.isPointee && !isArgument(location))
        location = {};
      access.isInCall = true;
      access.callee = nullptr;
      summary.accesses.insert(access);
    }
  }

private:
  /// What a call hands over.
  struct Operands {
    /// What the callee knows as `this`.
    const Expr *object = nullptr;
    ArrayRef<const Expr *> arguments;
    /// Where the object is if no expression names it.
    Location unnamed{.isTemporary = true};

    explicit Operands(Location unnamed) : unnamed(unnamed) {}
    explicit Operands(const CXXConstructExpr &construction)
        : arguments(construction.getArgs(), construction.getNumArgs()) {}
    explicit Operands(const CallExpr &call) : arguments(call.getArgs(), call.getNumArgs()) {
      const auto *method = dyn_cast_or_null<CXXMethodDecl>(call.getDirectCallee());
      if (const auto *memberCall = dyn_cast<CXXMemberCallExpr>(&call))
        object = memberCall->getImplicitObjectArgument();
      else if (isa<CXXOperatorCallExpr>(call) && method &&
               !method->isExplicitObjectMemberFunction())
        object = arguments[0], arguments = arguments.drop_front();
    }

    /// For a location behind one of the callee's parameters, or its `this`.
    const Expr *handedFor(const Location &location) const {
      if (!location.variable)
        return object;
      unsigned index = cast<ParmVarDecl>(location.variable)->getFunctionScopeIndex();
      return index < arguments.size() ? arguments[index] : nullptr;
    }
  };

  bool isOwnLocal(const ValueDecl *declaration) const {
    const auto *variable = dyn_cast<VarDecl>(declaration);
    return variable && variable->hasLocalStorage() && variable->getDeclContext() == &function;
  }

  /// Whether it is what the caller has handed over.
  bool isArgument(const Location &location) const {
    const auto *method = dyn_cast<CXXMethodDecl>(&function);
    // In a lambda, `this` is a capture.
    if (!location.variable)
      return method && !method->getParent()->isLambda();
    return isa<ParmVarDecl>(location.variable) && isOwnLocal(location.variable) &&
           (location.variable->getType()->isReferenceType() ||
            !anyPart(function.getBody(), [&](Stmt *part) {
              auto *assignment = dyn_cast<BinaryOperator>(part);
              return assignment && assignment->getOpcode() == BO_Assign &&
                     locationOf(assignment->getLHS()) == Location{location.variable};
            }));
  }

  /// Of the object that an lvalue names.
  Location locationOf(const Expr *lvalue) const {
    lvalue = lvalue->IgnoreParens();
    if (const auto *reference = dyn_cast<DeclRefExpr>(lvalue)) {
      const auto *variable = dyn_cast<VarDecl>(reference->getDecl());
      return variable
                 ? Location{variable->getCanonicalDecl(), variable->getType()->isReferenceType()}
                 : Location{};
    }
    if (const auto *member = dyn_cast<MemberExpr>(lvalue)) {
      const ValueDecl *part = member->getMemberDecl();
      if (!isa<FieldDecl>(part) || part->getType()->isReferenceType())
        return {};
      return member->isArrow() ? targetOf(member->getBase()) : locationOf(member->getBase());
    }
    if (const auto *element = dyn_cast<ArraySubscriptExpr>(lvalue))
      return element->getBase()->getType()->isVectorType() ? locationOf(element->getBase())
                                                           : targetOf(element->getBase());
    if (const auto *call = dyn_cast<CallExpr>(lvalue); call && call->isGLValue())
      return resultOf(*call);
    if (const auto *unary = dyn_cast<UnaryOperator>(lvalue))
      return unary->getOpcode() == UO_Deref ? targetOf(unary->getSubExpr())
                                            : locationOf(unary->getSubExpr());
    if (const auto *conversion = dyn_cast<CastExpr>(lvalue); conversion && lvalue->isGLValue())
      return locationOf(conversion->getSubExpr());
    return {.isTemporary =
                lvalue->isPRValue() ||
                isa<MaterializeTemporaryExpr, CompoundLiteralExpr, StringLiteral>(lvalue)};
  }

  /// Of the object that a pointer leads to.
  Location targetOf(const Expr *pointer) const {
    pointer = pointer->IgnoreParens();
    if (isa<CXXThisExpr>(pointer))
      return {nullptr, true};
    if (const auto *unary = dyn_cast<UnaryOperator>(pointer);
        unary && unary->getOpcode() == UO_AddrOf)
      return locationOf(unary->getSubExpr());
    if (const auto *sum = dyn_cast<BinaryOperator>(pointer); sum && sum->isAdditiveOp())
      return targetOf(sum->getLHS()->getType()->isPointerType() ? sum->getLHS() : sum->getRHS());
    if (const auto *call = dyn_cast<CallExpr>(pointer); call && call->isPRValue())
      return resultOf(*call);
    const auto *conversion = dyn_cast<CastExpr>(pointer);
    if (!conversion)
      return {};
    if (conversion->getCastKind() == CK_NullToPointer)
      return {.isTemporary = true};
    const Expr *operand = conversion->getSubExpr();
    if (conversion->getCastKind() == CK_ArrayToPointerDecay)
      return locationOf(operand);
    if (conversion->getCastKind() != CK_LValueToRValue)
      return operand->getType()->isPointerType() ? targetOf(operand) : Location{};
    Location holder = locationOf(operand);
    return isa<DeclRefExpr>(operand->IgnoreParens()) && holder.isVariable()
               ? Location{holder.variable, true}
               : Location{};
  }

  /// Of the object that a call returns a reference or a pointer to.
  Location resultOf(const CallExpr &call) const {
    const FunctionDecl *callee = call.getDirectCallee(), *definition = nullptr;
    // Clang instantiates no body for these.
    if (llvm::is_contained({clang::Builtin::BImove, clang::Builtin::BIforward,
                            clang::Builtin::BIaddressof, clang::Builtin::BI__addressof,
                            clang::Builtin::BIas_const},
                           call.getBuiltinCallee()))
      return locationOf(call.getArg(0));
    const auto *method = dyn_cast_or_null<CXXMethodDecl>(callee);
    if (!callee || !callee->getBody(definition) || (method && method->isVirtual()))
      return {};
    Location returned = order.summaryOf(*definition).returned;
    const Expr *handed = returned.isPointee ? Operands(call).handedFor(returned) : nullptr;
    return handed ? referentOf(handed) : Location{};
  }

  /// The argument in which all that the function returns lies, or else anywhere.
  Location findReturned() const {
    std::set<Location> returned;
    anyPart(function.getBody(), [&](Stmt *part) {
      if (auto *exit = dyn_cast<ReturnStmt>(part); exit && exit->getRetValue())
        returned.insert(referentOf(exit->getRetValue()));
      return false;
    });
    return returned.size() == 1 && returned.begin()->isPointee && isArgument(*returned.begin())
               ? *returned.begin()
               : Location{};
  }

  Location referentOf(const Expr *expression) const {
    if (expression->isGLValue())
      return locationOf(expression);
    return expression->getType()->isPointerType() ? targetOf(expression)
                                                  : Location{.isTemporary = true};
  }

  /// The address that an expression gives may be held on to, under a name that is not followed.
  void keep(const Expr *expression) {
    Location location = referentOf(expression);
    if (location.isVariable())
      order.exposed.insert(location.variable);
    else if (location.isPointee)
      summary.kept.insert(location);
  }

  /// The same for all types that may stand for each other, and null for one that may for any.
  const Type *aliasingTypeOf(QualType type) const {
    type = type.getCanonicalType().getUnqualifiedType();
    if (const auto *enumeration = type->getAs<EnumType>())
      type = enumeration->getDecl()->getIntegerType().getCanonicalType();
    if (type->isSignedIntegerType() && !type->isCharType() && !type->isWideCharType())
      type = context.getCorrespondingUnsignedType(type);
    if (type->isPointerType())
      type = context.VoidPtrTy;
    bool isTyped = type->isScalarType() && !type->isCharType() && !type->isAnyComplexType();
    return isTyped ? type.getTypePtr() : nullptr;
  }

  Access accessTo(const Expr *lvalue, bool writes) const {
    const auto *member = dyn_cast<MemberExpr>(lvalue->IgnoreParens());
    const auto *field = member ? dyn_cast<FieldDecl>(member->getMemberDecl()) : nullptr;
    if (field && field->getType()->isReferenceType())
      field = nullptr;
    const Type *type =
        field && field->getParent()->isUnion() ? nullptr : aliasingTypeOf(lvalue->getType());
    return {locationOf(lvalue), type, type ? field : nullptr, writes};
  }

  void addCall(const FunctionDecl *callee, const Operands &operands, Accesses &accesses) {
    if (prints(callee))
      accesses.insert({.location = {}, .writes = true, .isOutput = true});
    const FunctionDecl *definition = nullptr;
    if (!callee || !callee->getBody(definition) || callee->isTrivial())
      return addUnseenCall(callee, operands, accesses);
    const Summary &called = order.summaryOf(*definition);
    for (Access access : Accesses(called.accesses)) {
      if (access.location.isPointee) {
        const Expr *handed = operands.handedFor(access.location);
        access.location = handed ? referentOf(handed) : operands.unnamed;
      }
      access.callee = definition;
      accesses.insert(access);
    }
    for (const Location &location : std::set(called.kept))
      if (!location.variable || (isa<ParmVarDecl>(location.variable) &&
                                 location.variable->getDeclContext() == definition))
        if (const Expr *handed = operands.handedFor(location))
          keep(handed);
  }

  /// Such a callee is a function of the C library or of another file, or a trivial copy.
  void addUnseenCall(const FunctionDecl *callee, const Operands &operands, Accesses &accesses) {
    const Expr *object = operands.object;
    const auto *method = dyn_cast_or_null<CXXMethodDecl>(callee);
    if (!callee || !(callee->isTrivial() || callee->getBuiltinID()))
      accesses.insert({.location = {},
                       .writes = true,
                       .isInCall = true,
                       .unseen = method && method->isVirtual() ? nullptr : callee});
    bool mayWrite = !callee || !isPure(*callee);
    bool isCopy = callee && callee->isTrivial();
    SmallVector<const Expr *> handed(operands.arguments);
    if (object)
      handed.push_back(object);
    for (const Expr *argument : handed) {
      QualType type =
          argument->isGLValue() ? argument->getType() : argument->getType()->getPointeeType();
      if (type.isNull())
        continue;
      bool writes = isCopy ? argument == object : mayWrite && !type.isConstQualified();
      // Whatever the callee takes a variable for, others can reach it only as what it is.
      Location location = referentOf(argument);
      const Type *declared =
          location.isVariable()
              ? aliasingTypeOf(context.getBaseElementType(location.variable->getType()))
              : nullptr;
      accesses.insert({location, declared, nullptr, writes, !isCopy});
      if (!isCopy)
        keep(argument);
    }
  }

  void addDestruction(QualType type, Location object, Accesses &accesses) {
    const CXXRecordDecl *record = context.getBaseElementType(type)->getAsCXXRecordDecl();
    if (!record || !record->hasDefinition() || record->hasTrivialDestructor())
      return;
    const CXXDestructorDecl *destructor = record->getDestructor();
    addCall(destructor, Operands(object), accesses);
    for (const FunctionDecl *target : order.overridesOf(destructor))
      addCall(target, Operands(object), accesses);
  }

  void addDestructionOfParts(const CXXRecordDecl &record, Accesses &accesses) {
    const Location self{nullptr, true};
    for (const FieldDecl *field : record.fields())
      addDestruction(field->getType(), self, accesses);
    for (const CXXBaseSpecifier &base : record.bases())
      addDestruction(base.getType(), self, accesses);
  }

  /// What runs although no part of the statement calls it.
  void addImplicitCalls(Stmt *statement, Accesses &accesses) {
    const Location temporary{.isTemporary = true};
    if (auto *declarations = dyn_cast<DeclStmt>(statement))
      for (const Decl *declaration : declarations->decls())
        if (const auto *variable = dyn_cast<VarDecl>(declaration)) {
          addDestruction(variable->getType(), {variable}, accesses);
          if (const auto *cleanup = variable->getAttr<CleanupAttr>())
            addCall(cleanup->getFunctionDecl(), Operands(Location{variable}), accesses);
          if (const auto *whole = dyn_cast<DecompositionDecl>(variable))
            for (const BindingDecl *binding : whole->bindings())
              if (VarDecl *holder = binding->getHoldingVar())
                accesses.merge(walk(holder->getInit(), statement));
        }
    if (auto *bound = dyn_cast<CXXBindTemporaryExpr>(statement))
      addDestruction(bound->getType(), temporary, accesses);
    if (auto *deletion = dyn_cast<CXXDeleteExpr>(statement)) {
      addDestruction(deletion->getDestroyedType(), targetOf(deletion->getArgument()), accesses);
      addCall(deletion->getOperatorDelete(), Operands(Location{}), accesses);
    }
    if (auto *creation = dyn_cast<CXXNewExpr>(statement)) {
      addCall(creation->getOperatorNew(), Operands(Location{}), accesses);
      for (const Expr *place : creation->placement_arguments())
        if (place->getType()->isPointerType())
          accesses.insert({.location = targetOf(place), .writes = true});
    }
    if (auto *inherited = dyn_cast<CXXInheritedCtorInitExpr>(statement))
      addCall(inherited->getConstructor(), Operands(Location{}), accesses);
    if (auto *list = dyn_cast<InitListExpr>(statement); list && list->hasArrayFiller())
      accesses.merge(walk(list->getArrayFiller(), statement));
    if (auto *copy = dyn_cast<ArrayInitLoopExpr>(statement))
      accesses.merge(walk(copy->getCommonExpr()->getSourceExpr(), statement));
  }

  /// Any other kind of expression may do anything.
  static bool isUnderstood(const Stmt *statement) {
    return !isa<Expr>(statement) ||
           isa<AbstractConditionalOperator, ArrayInitIndexExpr, ArrayInitLoopExpr,
               ArraySubscriptExpr, AtomicExpr, BinaryOperator, CallExpr, CastExpr, CharacterLiteral,
               ChooseExpr, CompoundLiteralExpr, ConceptSpecializationExpr, ConvertVectorExpr,
               CXXBindTemporaryExpr, CXXBoolLiteralExpr, CXXConstructExpr, CXXDeleteExpr,
               CXXInheritedCtorInitExpr, CXXNewExpr, CXXNoexceptExpr, CXXNullPtrLiteralExpr,
               CXXParenListInitExpr, CXXPseudoDestructorExpr, CXXRewrittenBinaryOperator,
               CXXScalarValueInitExpr, CXXStdInitializerListExpr, CXXThisExpr, DeclRefExpr,
               ExtVectorElementExpr, FloatingLiteral, FullExpr, GenericSelectionExpr, GNUNullExpr,
               ImaginaryLiteral, ImplicitValueInitExpr, InitListExpr, IntegerLiteral, LambdaExpr,
               MaterializeTemporaryExpr, MemberExpr, OffsetOfExpr, OpaqueValueExpr, ParenExpr,
               PredefinedExpr, RequiresExpr, ShuffleVectorExpr, SizeOfPackExpr, SourceLocExpr,
               StmtExpr, StringLiteral, SubstNonTypeTemplateParmExpr, TypeTraitExpr, UnaryOperator>(
               statement);
  }

  void addOwnAccesses(Stmt *statement, Accesses &accesses) {
    if (!isUnderstood(statement))
      accesses.insert({.location = {}, .writes = true, .isInCall = true});
    addImplicitCalls(statement, accesses);
    if (auto *atomic = dyn_cast<AtomicExpr>(statement)) {
      // Only the loads that return their value have nothing but an address and an order.
      bool isLoad = atomic->getNumSubExprs() == 2 && !atomic->getType()->isVoidType();
      for (const Expr *operand : ArrayRef(atomic->getSubExprs(), atomic->getNumSubExprs()))
        if (operand->getType()->isPointerType())
          accesses.insert({.location = targetOf(operand), .writes = !isLoad, .isInCall = true});
    }
    // The little assembly that a kernel may have changes only its outputs.
    if (auto *assembly = dyn_cast<AsmStmt>(statement))
      for (const Expr *output : assembly->outputs())
        accesses.insert(accessTo(output, true));
    if (auto *load = dyn_cast<CastExpr>(statement);
        load && load->getCastKind() == CK_LValueToRValue)
      accesses.insert(accessTo(load->getSubExpr(), false));
    if (auto *binary = dyn_cast<BinaryOperator>(statement); binary && binary->isAssignmentOp())
      accesses.insert(accessTo(binary->getLHS(), true));
    if (auto *unary = dyn_cast<UnaryOperator>(statement); unary && unary->isIncrementDecrementOp())
      accesses.insert(accessTo(unary->getSubExpr(), true));
    if (auto *construction = dyn_cast<CXXConstructExpr>(statement))
      addCall(construction->getConstructor(), Operands(*construction), accesses);
    if (auto *call = dyn_cast<CallExpr>(statement)) {
      Operands operands(*call);
      addCall(call->getDirectCallee(), operands, accesses);
      for (const FunctionDecl *target : order.targetsOf(*call))
        addCall(target, operands, accesses);
      // Another file may override it.
      if (const auto *method = dyn_cast_or_null<CXXMethodDecl>(call->getDirectCallee());
          method && method->isVirtual())
        addUnseenCall(method, operands, accesses);
    }
  }

  /// Whether `locationOf` and `targetOf` follow the address that this part gives to its parent, or
  /// the parent only uses it up.
  bool followsAddress(Stmt *parent, const Stmt *part) const {
    if (auto *binary = dyn_cast<BinaryOperator>(parent))
      return binary->isAssignmentOp() ? part == binary->getLHS()
                                      : !binary->isCommaOp() || part == binary->getLHS();
    if (auto *conversion = dyn_cast<CastExpr>(parent))
      return conversion->getCastKind() != CK_PointerToIntegral;
    // A lambda's body uses what it captures by reference under the same name.
    if (auto *lambda = dyn_cast<LambdaExpr>(parent))
      return cast<Expr>(part)->isGLValue() && locationOf(cast<Expr>(part)).isVariable() &&
             llvm::none_of(lambda->captures(), [&](const LambdaCapture &capture) {
               return lambda->isInitCapture(&capture);
             });
    return isa<ParenExpr, MemberExpr, ArraySubscriptExpr, UnaryOperator, CallExpr,
               CXXConstructExpr>(parent) ||
           !isa<Expr, DeclStmt, ReturnStmt>(parent);
  }

  static bool isOverloadedSequence(Stmt *statement) {
    auto *overloaded = dyn_cast<CXXOperatorCallExpr>(statement);
    return overloaded && llvm::is_contained({OO_LessLess, OO_GreaterGreater, OO_Comma},
                                            overloaded->getOperator());
  }

  bool namesCalleeFirst(const CallExpr &call) const {
    // gcc takes a call of `operator=` for an assignment, whose right side comes first.
    const FunctionDecl *callee = call.getDirectCallee();
    if (isa<CXXOperatorCallExpr>(call) || (callee && callee->getOverloadedOperator() == OO_Equal))
      return false;
    return isa<CXXMemberCallExpr>(call) || context.getLangOpts().CPlusPlus17;
  }

  /// gcc takes an assignment's right side first only if it has to call something for the left.
  bool assignsToResultOfCall(Stmt *statement) const {
    auto *binary = dyn_cast<BinaryOperator>(statement);
    auto *overloaded = dyn_cast<CXXOperatorCallExpr>(statement);
    const Expr *target = binary && binary->isAssignmentOp()           ? binary->getLHS()
                         : overloaded && overloaded->isAssignmentOp() ? overloaded->getArg(0)
                                                                      : nullptr;
    if (!target || !context.getLangOpts().CPlusPlus17)
      return false;
    while (const auto *member = dyn_cast<MemberExpr>(target = target->IgnoreParenImpCasts()))
      target = member->getBase();
    const auto *call = dyn_cast<CallExpr>(target);
    return call && call->getDirectCallee() && !isPure(*call->getDirectCallee());
  }

  /// Before C++17.
  bool hasOpenOrder(Stmt *statement, const Stmt *parent) const {
    if (auto *construction = dyn_cast<CXXConstructExpr>(statement))
      return !construction->isListInitialization();
    auto *binary = dyn_cast<BinaryOperator>(statement);
    if (!binary)
      return isa<CallExpr, ArraySubscriptExpr, AtomicExpr, CXXNewExpr, CXXParenListInitExpr>(
          statement);
    if (binary->isLogicalOp() || binary->isCommaOp())
      return false;
    BinaryOperatorKind kind = binary->getOpcode();
    const Expr *left = binary->getLHS()->IgnoreParenImpCasts(),
               *right = binary->getRHS()->IgnoreParenImpCasts();
    if (binary->isAssignmentOp() || !isa<CallExpr>(right) || right->isGLValue())
      return true;
    if ((kind == BO_Add || kind == BO_Mul || binary->isBitwiseOp()) &&
        repeats(left, kind, right, context))
      return false;
    // gcc starts from the left too, unless it first rewrites the expression. Nothing can be
    // rewritten in two bare calls whose result goes straight into a variable.
    const auto *assignment = dyn_cast_or_null<BinaryOperator>(parent);
    return !isa<CallExpr>(left) || left->isGLValue() ||
           !(isa_and_nonnull<DeclStmt>(parent) ||
             (assignment && assignment->getOpcode() == BO_Assign));
  }

  Accesses walk(Stmt *statement, const Stmt *parent) {
    if (auto *byDefault = dyn_cast<CXXDefaultArgExpr>(statement))
      return walk(byDefault->getExpr(), parent);
    if (auto *byDefault = dyn_cast<CXXDefaultInitExpr>(statement))
      return walk(byDefault->getExpr(), parent);
    if (isa<UnaryExprOrTypeTraitExpr>(statement) || neverEnds(statement))
      return {};
    bool isOpen = hasOpenOrder(statement, parent);
    Accesses accesses, first;
    auto *call = dyn_cast<CallExpr>(statement);
    const Stmt *callee = call && namesCalleeFirst(*call) ? call->getCallee() : nullptr;
    auto writes = [](const Access &access) {
      return access.writes && !access.location.isTemporary;
    };
    auto noteRivalry = [&](const Accesses &earlier, const Accesses &later, bool isSettled) {
      if (isOpen && !earlier.empty() && !later.empty() &&
          (llvm::any_of(earlier, writes) || llvm::any_of(later, writes)))
        summary.rivalries.push_back({cast<Expr>(statement), earlier, later, isSettled});
    };
    for (Stmt *part : partsOf(statement)) {
      Accesses own = walk(part, isa<ParenExpr, ImplicitCastExpr>(statement) ? parent : statement);
      if (isa<Expr>(part) && !followsAddress(statement, part))
        keep(cast<Expr>(part));
      noteRivalry(accesses, own,
                  isOverloadedSequence(statement) ||
                      (assignsToResultOfCall(statement) && llvm::none_of(accesses, writes)));
      (part == callee ? first : accesses).merge(own);
    }
    noteRivalry(first, accesses, true);
    accesses.merge(first);
    addOwnAccesses(statement, accesses);
    return accesses;
  }

  EvaluationOrder &order;
  const ASTContext &context;
  const FunctionDecl &function;
  Summary &summary;
};

const EvaluationOrder::Summary &EvaluationOrder::summaryOf(const FunctionDecl &definition) {
  auto [entry, isNew] = summaries.try_emplace(&definition);
  hasMetRecursion |= unfinished.contains(&definition);
  if (!isNew)
    return entry->second;
  bool isOutermost = fresh.empty();
  fresh.push_back(&definition);
  unfinished.insert(&definition);
  Walk(*this, definition, entry->second).run();
  unfinished.erase(&definition);
  if (!isOutermost)
    return entry->second;
  // A recursive call has seen only a part of its callee's summary.
  for (bool hasGrown = std::exchange(hasMetRecursion, false); std::exchange(hasGrown, false);)
    for (const FunctionDecl *function : llvm::reverse(fresh)) {
      Summary &summary = summaries[function];
      std::size_t before = summary.accesses.size() + summary.kept.size();
      Walk(*this, *function, summary).run();
      hasGrown |= summary.accesses.size() + summary.kept.size() > before;
    }
  fresh.clear();
  return entry->second;
}

} // namespace tornado
