#include "ThreadSums.h"

#include "Mentions.h"
#include "Reach.h"

using namespace clang;

namespace tornado {
namespace {

/// What subscripts and fields lead to from a variable.
struct Part {
  const VarDecl *variable = nullptr;
  const Expr *name = nullptr;
  SmallVector<Expr *, 3> subscripts;
};

Part partNamedBy(Expr *place) {
  place = place->IgnoreParenCasts();
  if (auto *member = dyn_cast<MemberExpr>(place); member && !member->isArrow())
    return partNamedBy(member->getBase());
  auto *call = dyn_cast<CXXOperatorCallExpr>(place);
  auto [array, index] = asElement(place);
  // A class of the user's may do anything in its operator.
  if (!array || isa<BinaryOperator>(place) ||
      (call && !call->getCalleeDecl()->getDeclContext()->getParent()->isStdNamespace()))
    return {dyn_cast_or_null<VarDecl>(declarationNamedBy(place)), place, {}};
  Part part = partNamedBy(array);
  part.subscripts.push_back(index);
  return part;
}

/// The bodies of lambdas count too, and the operands of `sizeof` do not.
bool anyWithin(Stmt *code, llvm::function_ref<bool(Stmt *)> test) {
  return code && !isa<UnaryExprOrTypeTraitExpr>(code) &&
         (test(code) ||
          llvm::any_of(code->children(), [&](Stmt *part) { return anyWithin(part, test); }));
}

bool names(Stmt *code, const ValueDecl *variable) {
  return anyWithin(code, [&](Stmt *part) { return declarationNamedBy(part) == variable; });
}

CallExpr *asCallOf(Stmt *statement, StringRef name) {
  auto *call = dyn_cast<CallExpr>(statement);
  const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
  return callee && callee->isExternC() && callee->getIdentifier() && callee->getName() == name
             ? call
             : nullptr;
}

BinaryOperator *asOperation(Stmt *statement, BinaryOperatorKind kind) {
  auto *operation = dyn_cast_or_null<BinaryOperator>(statement);
  return operation && operation->getOpcode() == kind ? operation : nullptr;
}

/// Whether nothing uses the value of this child of a statement.
bool standsAlone(const Stmt *child, Stmt *parent) {
  Stmt **body = bodyOfFor(parent);
  auto *choice = dyn_cast<IfStmt>(parent);
  return isa<CompoundStmt>(parent) || (body && *body == child) ||
         (choice && (choice->getThen() == child || choice->getElse() == child));
}

/// Tries `isAllowed` on each statement from the outside in. Where none is, `isForbidden` has to
/// fail for every part.
bool holdsThroughout(Stmt *code, llvm::function_ref<bool(Stmt *)> isAllowed,
                     llvm::function_ref<bool(Stmt *)> isForbidden) {
  if (isa<StmtExpr, LambdaExpr, UnaryExprOrTypeTraitExpr>(code))
    return !anyWithin(code, isForbidden);
  return !isForbidden(code) && llvm::all_of(code->children(), [&](Stmt *part) {
    return !part || (standsAlone(part, code) && isAllowed(part)) ||
           holdsThroughout(part, isAllowed, isForbidden);
  });
}

/// The statements that assign to a variable. Nothing if it may change in another way too.
std::optional<SmallVector<BinaryOperator *>> assignmentsTo(const VarDecl *variable, Stmt *body) {
  SmallVector<BinaryOperator *> found;
  llvm::SmallPtrSet<const Stmt *, 8> explained;
  bool mayChange = anyWithin(body, [&](Stmt *part) {
    auto *load = dyn_cast<ImplicitCastExpr>(part);
    if (load && load->getCastKind() == CK_LValueToRValue)
      explained.insert(load->getSubExpr()->IgnoreParens());
    if (BinaryOperator *assignment = asOperation(part, BO_Assign);
        assignment && declarationNamedBy(assignment->getLHS()) == variable)
      explained.insert(found.emplace_back(assignment)->getLHS()->IgnoreParens());
    return isa<DeclRefExpr>(part) && declarationNamedBy(part) == variable &&
           !explained.contains(part);
  });
  return mayChange || !variable->hasLocalStorage() || variable->getType()->isReferenceType()
             ? std::nullopt
             : std::optional(found);
}

bool holdsThreadNumber(const Decl *declaration, Stmt *body) {
  auto asks = [](const Expr *call) { return asksForThreadNumber(call->IgnoreParenCasts()); };
  const auto *variable = dyn_cast_or_null<VarDecl>(declaration);
  if (!variable || isa<ParmVarDecl>(variable))
    return false;
  auto assignments = assignmentsTo(variable, body);
  return assignments && (variable->hasInit() ? asks(variable->getInit()) : !assignments->empty()) &&
         llvm::all_of(*assignments, [&](BinaryOperator *each) { return asks(each->getRHS()); });
}

/// The place to which a statement adds, if the sum does not depend on what that place holds.
Expr *targetOfAddition(Stmt *statement) {
  if (auto *step = dyn_cast<UnaryOperator>(statement); step && step->isIncrementDecrementOp())
    return step->getType()->isArithmeticType() ? step->getSubExpr() : nullptr;
  auto *update = dyn_cast<CompoundAssignOperator>(statement);
  if (!update || !llvm::is_contained({BO_AddAssign, BO_SubAssign}, update->getOpcode()))
    return nullptr;
  QualType type = update->getType();
  return type->isFloatingType() || (type->isIntegerType() && !type->isBooleanType() &&
                                    update->getComputationResultType()->isIntegerType())
             ? update->getLHS()
             : nullptr;
}

/// Checks all that the function does with a table outside the loop.
class TableCheck {
public:
  TableCheck(const VarDecl &table, ArrayRef<const VarDecl *> tables, const MarkedLoop &marked,
             const Source &source)
      : table(table), tables(tables), marked(marked), source(source),
        body(marked.function->getBody()), context(table.getASTContext()) {}

  bool holds() {
    bool isOwn = table.hasLocalStorage()
                     ? !isa<ParmVarDecl>(table)
                     : table.getType()->isArrayType() && isNamedOnlyIn(table, body, source);
    return isOwn && !anyWithin(body, llvm::IsaPred<LabelStmt>) && findRowCount() &&
           holdsThroughout(
               body, [&](Stmt *statement) { return isHarmless(statement); },
               [&](Stmt *part) {
                 return isa<DeclRefExpr>(part) && declarationNamedBy(part) == &table;
               });
  }

private:
  bool isBefore(const Stmt *first, SourceLocation place) const {
    return context.getSourceManager().isBeforeInTranslationUnit(first->getEndLoc(), place);
  }

  bool hasSizeOf(Expr *size, QualType type) const {
    std::optional<llvm::APSInt> bytes = size->getIntegerConstantExpr(context);
    return bytes && !type->isIncompleteType() && type->isConstantSizeType() &&
           *bytes == context.getTypeSizeInChars(type).getQuantity();
  }

  /// How many rows an expression makes for the table, or null.
  Expr *rowsMadeBy(Expr *made) const {
    made = made->IgnoreImplicit()->IgnoreParenCasts();
    if (auto *array = dyn_cast<CXXNewExpr>(made))
      return array->getNumPlacementArgs() ? nullptr : array->getArraySize().value_or(nullptr);
    if (auto *construction = dyn_cast<CXXConstructExpr>(made)) {
      const CXXRecordDecl *type = construction->getConstructor()->getParent();
      return type->isInStdNamespace() && type->getName() == "vector" &&
                     construction->getNumArgs() &&
                     construction->getArg(0)->getType()->isIntegerType()
                 ? construction->getArg(0)
                 : nullptr;
    }
    std::array<Expr *, 2> factors{};
    CallExpr *call = asCallOf(made, "malloc");
    if (auto *product = call ? asOperation(call->getArg(0)->IgnoreParenCasts(), BO_Mul) : nullptr)
      factors = {product->getLHS(), product->getRHS()};
    else if (CallExpr *cleared = asCallOf(made, "calloc"))
      factors = {cleared->getArg(0), cleared->getArg(1)};
    else
      return nullptr;
    QualType row = table.getType()->getPointeeType();
    return row.isNull()                 ? nullptr
           : hasSizeOf(factors[1], row) ? factors[0]
           : hasSizeOf(factors[0], row) ? factors[1]
                                        : nullptr;
  }

  /// False unless it is a constant, or a variable that keeps its value while the rows exist.
  bool findRowCount() {
    if (const ConstantArrayType *array = context.getAsConstantArrayType(table.getType())) {
      constantRows = array->getSize().getSExtValue();
      return true;
    }
    SmallVector<Expr *> counts;
    if (const VariableArrayType *array = context.getAsVariableArrayType(table.getType()))
      counts.push_back(array->getSizeExpr());
    else if (table.hasInit())
      counts.push_back(rowsMadeBy(const_cast<Expr *>(table.getInit())));
    for (BinaryOperator *assignment :
         assignmentsTo(&table, body).value_or(SmallVector<BinaryOperator *>()))
      counts.push_back(rowsMadeBy(assignment->getRHS()));
    if (counts.size() != 1 || !counts[0])
      return false;
    if (std::optional<llvm::APSInt> rows = counts[0]->getIntegerConstantExpr(context)) {
      constantRows = rows->getExtValue();
      return true;
    }
    variableRows = dyn_cast_or_null<VarDecl>(declarationNamedBy(counts[0]->IgnoreParenCasts()));
    auto assignments = variableRows ? assignmentsTo(variableRows, body) : std::nullopt;
    return assignments &&
           (llvm::is_contained(body->children(), declarationOfRowCount()) ||
            context.getSourceManager().isBeforeInTranslationUnit(variableRows->getLocation(),
                                                                 table.getLocation())) &&
           llvm::all_of(*assignments, [&](BinaryOperator *assignment) {
             return llvm::is_contained(body->children(), assignment) &&
                    isBefore(assignment, counts[0]->getBeginLoc());
           });
  }

  Stmt *declarationOfRowCount() const {
    Stmt *found = nullptr;
    anyWithin(body, [&](Stmt *part) {
      auto *declarations = dyn_cast<DeclStmt>(part);
      return declarations && llvm::is_contained(declarations->decls(), variableRows) &&
             (found = part);
    });
    return found;
  }

  bool isRowCount(Expr *count) const {
    std::optional<llvm::APSInt> value = count->getIntegerConstantExpr(context);
    return variableRows ? declarationNamedBy(count) == variableRows
                        : value && *value == constantRows;
  }

  bool isInTable(Expr *place) const {
    Part part = partNamedBy(place);
    return part.variable == &table &&
           llvm::none_of(part.subscripts, [&](Expr *index) { return names(index, &table); });
  }

  bool isHarmless(Stmt *statement) {
    if (statement == marked.loop)
      return true;
    if (std::optional<MarkedLoop> wrapped = asMarkedLoop(statement))
      return isHarmless(wrapped->loop);
    if (auto *deletion = dyn_cast<CXXDeleteExpr>(statement))
      return isInTable(deletion->getArgument());
    if (CallExpr *call = asCallOf(statement, "free"))
      return isInTable(call->getArg(0));
    if (CallExpr *call = asCallOf(statement, "memset"); call && isInTable(call->getArg(0)))
      return comesBeforeSums(statement) ||
             (declarationNamedBy(call->getArg(0)) && table.getType()->isArrayType() &&
              hasSizeOf(call->getArg(2), table.getType()));
    if (BinaryOperator *assignment = asOperation(statement, BO_Assign))
      return isInTable(assignment->getLHS()) && bringsNoAlias(assignment->getRHS()) &&
             comesBeforeSums(statement);
    auto *loop = dyn_cast<ForStmt>(statement);
    return loop && names(loop, &table) && treatsAllRowsAlike(*loop);
  }

  /// Whether the table then holds no pointer that anything else has.
  bool bringsNoAlias(Expr *value) const {
    value = value->IgnoreParenCasts();
    if (auto *sum = asOperation(value, BO_Add); sum && sum->getType()->isPointerType())
      return isInTable(sum->getLHS()) && !names(sum->getRHS(), &table);
    auto *array = dyn_cast<CXXNewExpr>(value);
    return (value->getType()->isArithmeticType() || (array && !array->getNumPlacementArgs()) ||
            asCallOf(value, "malloc") || asCallOf(value, "calloc")) &&
           !names(value, &table);
  }

  /// Whether the statement cannot follow a run of the marked loop while the table lasts.
  bool comesBeforeSums(Stmt *statement) const {
    return table.hasLocalStorage() && isBefore(statement, marked.loop->getBeginLoc()) &&
           !anyWithin(body, [&](Stmt *around) {
             return isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(around) &&
                    context.getSourceManager().isBeforeInTranslationUnit(table.getLocation(),
                                                                         around->getBeginLoc()) &&
                    anyWithin(around, [&](Stmt *part) { return part == statement; }) &&
                    anyWithin(around, [&](Stmt *part) { return part == marked.loop; });
           });
  }

  /// Whether the loop's head is `counter = start; counter < bound; ++counter`.
  static std::pair<Expr *, Expr *> rangeOf(ForStmt &loop) {
    const auto *counter = dyn_cast_or_null<VarDecl>(counterOf(&loop));
    BinaryOperator *start = asOperation(loop.getInit(), BO_Assign),
                   *test = asOperation(loop.getCond(), BO_LT);
    auto *declaration = dyn_cast_or_null<DeclStmt>(loop.getInit());
    auto *step = dyn_cast_or_null<UnaryOperator>(loop.getInc());
    if (!counter || !test || !step || !step->isIncrementOp() ||
        !(start || (declaration && declaration->isSingleDecl() && counter->hasInit())) ||
        declarationNamedBy(test->getLHS()) != counter ||
        declarationNamedBy(step->getSubExpr()) != counter)
      return {};
    return {start ? start->getRHS() : const_cast<Expr *>(counter->getInit()), test->getRHS()};
  }

  bool treatsAllRowsAlike(ForStmt &loop) {
    auto [start, bound] = rangeOf(loop);
    std::optional<llvm::APSInt> first =
        start ? start->getIntegerConstantExpr(context) : std::nullopt;
    if (!first || *first != 0 || !isRowCount(bound))
      return false;
    row = counterOf(&loop);
    varying = {row};
    varying.insert(tables.begin(), tables.end());
    anyWithin(loop.getBody(), [&](Stmt *part) {
      Expr *sum = targetOfAddition(part);
      varying.insert(sum ? partNamedBy(sum).variable : counterOf(part));
      return false;
    });
    varying.erase(nullptr);
    return isAlikeForAllRows(loop.getBody());
  }

  bool isFixed(Expr *value) const {
    return !value->HasSideEffects(context) &&
           llvm::none_of(varying,
                         [&](const ValueDecl *variable) { return names(value, variable); });
  }

  bool areFixed(ArrayRef<Expr *> values) const {
    return llvm::all_of(values, [&](Expr *value) { return isFixed(value); });
  }

  bool isInRow(Expr *place) const {
    Part part = partNamedBy(place);
    return llvm::is_contained(tables, part.variable) && !part.subscripts.empty() &&
           declarationNamedBy(part.subscripts[0]) == row &&
           areFixed(ArrayRef(part.subscripts).drop_front());
  }

  bool isAlikeForAllRows(Stmt *statement) {
    if (auto *block = dyn_cast<CompoundStmt>(statement))
      return llvm::all_of(block->body(), [&](Stmt *part) { return isAlikeForAllRows(part); });
    if (auto *loop = dyn_cast<ForStmt>(statement)) {
      auto [start, bound] = rangeOf(*loop);
      const ValueDecl *counter = counterOf(loop);
      bool isAlike = start && counter != row && areFixed({start, bound}) &&
                     varying.erase(counter) && isAlikeForAllRows(loop->getBody());
      varying.insert(counter);
      return isAlike;
    }
    if (CallExpr *call = asCallOf(statement, "memset"))
      return isInRow(call->getArg(0)) && areFixed({call->getArg(1), call->getArg(2)});
    if (BinaryOperator *reset = asOperation(statement, BO_Assign))
      return reset->getType()->isArithmeticType() && isInRow(reset->getLHS()) &&
             isFixed(reset->getRHS());
    BinaryOperator *addition = asOperation(statement, BO_AddAssign);
    if (!addition)
      return false;
    // In a wider type, the sum would show that the first row has overflowed.
    Expr *term = addition->getRHS()->IgnoreParenImpCasts();
    Part sum = partNamedBy(addition->getLHS());
    return !isa<CastExpr>(term) && isInRow(term) &&
           context.hasSameUnqualifiedType(term->getType(), addition->getType()) && sum.variable &&
           !llvm::is_contained(tables, sum.variable) && sum.variable != row &&
           varying.contains(sum.variable) && areFixed(sum.subscripts);
  }

  const VarDecl &table;
  /// All of the loop's, which one loop over the rows may add up together.
  ArrayRef<const VarDecl *> tables;
  const MarkedLoop &marked;
  const Source &source;
  Stmt *body;
  ASTContext &context;
  std::int64_t constantRows = 0;
  const VarDecl *variableRows = nullptr;
  /// In a loop over the rows: its counter, and all that may differ from row to row.
  const ValueDecl *row = nullptr;
  Declarations varying;
};

} // namespace

bool onlyAddsToPartialSums(const MarkedLoop &marked, const Declarations &numbered,
                           const Source &source) {
  Stmt *body = marked.function->getBody();
  llvm::SetVector<const VarDecl *> tables;
  Declarations telling = numbered;
  llvm::SmallPtrSet<const Stmt *, 8> explained;
  auto explain = [&](Stmt *statement) {
    if (auto *declaration = dyn_cast<DeclStmt>(statement);
        declaration && declaration->isSingleDecl() &&
        holdsThreadNumber(declaration->getSingleDecl(), body)) {
      auto *variable = cast<VarDecl>(declaration->getSingleDecl());
      telling.insert(variable);
      explained.insert(variable->hasInit() ? variable->getInit()->IgnoreParenCasts() : nullptr);
    }
    Expr *target = targetOfAddition(statement);
    Part part = target ? partNamedBy(target) : Part{};
    Expr *row = part.variable && !part.subscripts.empty()
                    ? part.subscripts[0]->IgnoreParenImpCasts()
                    : nullptr;
    if (row && (asksForThreadNumber(row) || holdsThreadNumber(declarationNamedBy(row), body))) {
      tables.insert(part.variable);
      telling.insert(part.variable);
      explained.insert({row, part.name});
    }
    return false;
  };
  holdsThroughout(marked.loop, explain, [](Stmt *) { return false; });
  auto tellsThreads = [&](Stmt *part) {
    return !explained.contains(part) &&
           (asksForThreadNumber(part) ||
            (isa<DeclRefExpr>(part) && telling.contains(declarationNamedBy(part))));
  };
  return !tables.empty() && !anyWithin(marked.loop, tellsThreads) &&
         llvm::all_of(tables, [&](const VarDecl *table) {
           return TableCheck(*table, tables.getArrayRef(), marked, source).holds();
         });
}

} // namespace tornado
