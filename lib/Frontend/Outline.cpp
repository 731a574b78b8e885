#include "Outline.h"

#include "Construct.h"
#include "FunctionMaker.h"
#include "Fusion.h"
#include "LoopShape.h"
#include "TeamsRegion.h"
#include "ThreadChunks.h"
#include "ThreadCopies.h"
#include "ThreadPlaces.h"
#include "tornado/Support/Text.h"

using namespace clang;

namespace tornado {
namespace {

/// The parallel algorithms ask this, and call the library's own if it is true.
bool asksIfOnHost(const Stmt *statement) {
  const auto *question = dyn_cast<CallExpr>(statement);
  const FunctionDecl *callee = question ? question->getDirectCallee() : nullptr;
  return callee && callee->getIdentifier() && callee->getName() == "tornado_is_on_host";
}

/// The variable that an expression reads, looking through copies.
const ValueDecl *variableOf(const Expr *expression) {
  const auto *reference =
      dyn_cast<DeclRefExpr>(expression->IgnoreUnlessSpelledInSource()->IgnoreParens());
  return reference ? reference->getDecl() : nullptr;
}

/// `variable = function(first, second)`
struct Combination {
  const ValueDecl *variable;
  Expr *target;
  CallExpr *call;
};

std::optional<Combination> asCombination(Stmt *statement) {
  Expr *target = nullptr, *value = nullptr;
  if (auto *plain = dyn_cast<BinaryOperator>(statement); plain && plain->getOpcode() == BO_Assign)
    target = plain->getLHS(), value = plain->getRHS();
  if (auto *call = dyn_cast<CXXOperatorCallExpr>(statement);
      call && call->getOperator() == OO_Equal)
    target = call->getArg(0), value = call->getArg(1);
  auto *call = value ? dyn_cast<CallExpr>(value->IgnoreUnlessSpelledInSource()) : nullptr;
  if (!call || !call->getDirectCallee() || call->getNumArgs() < 2 || !variableOf(target))
    return std::nullopt;
  return Combination{variableOf(target), target, call};
}

class Outliner : public FunctionMaker {
public:
  Outliner(const MarkedLoop &marked, const std::vector<CapturedValue> &values, Sema &sema,
           const Source &source, CodeGenerator &generator)
      : FunctionMaker(marked.loop->getSourceRange(), values, sema.Context, generator),
        marked(marked), sema(sema), source(source) {}

  Outlined run(const std::string &name) {
    Outlined outlined{name, objects(), {}, pragma().isVouchedFor && !marked.isFusion()};
    outlined.isSequential = !pragma().directive && !marked.isFusion();
    ThreadCopies copies(marked, *this, sema, source);
    std::vector<Combination> reductions;
    for (auto [item, expression] : llvm::zip(pragma().items, marked.items))
      if (item.kind == ClauseItem::Kind::NamedReduction) {
        std::string combiner = name + "_combine" + std::to_string(reductions.size());
        reductions.push_back(emitCombiner(operandOfItem(expression), combiner));
        outlined.reductions.push_back({objectOf(reductions.back().variable), combiner});
      }

    FunctionDecl *function = declare(name, values.size() + reductions.size());
    std::vector<Stmt *> statements = clauseMarkers();
    for (auto [index, reduction] : llvm::enumerate(reductions))
      startWithoutIdentity(reduction, function->getParamDecl(values.size() + index));
    joinFollowers();
    settleQuestions();
    if (!copies.needsChunks())
      markIterations();
    statements.push_back(
        copies.wrap(function, copies.needsChunks() ? sizeOfTeam(function) : nullptr));
    Stmt *body = block(statements);
    redirectCaptures(body, function);
    emit(function, body);
    return outlined;
  }

private:
  const Pragma &pragma() const { return source.log.pragmas[marked.pragma]; }

  unsigned objectOf(const ValueDecl *variable) const {
    auto found = llvm::find_if(values, [&](auto &value) { return value.variable == variable; });
    if (found == values.end())
      throw Refusal{Reason::UnsupportedCode, source.placeOf(pragma().keyword),
                    "a reduction by a function needs a local variable"};
    return found - values.begin();
  }

  Expr *sizeOfTeam(FunctionDecl *function) {
    auto found = llvm::find_if(
        values, [](auto &value) { return value.capture.expression == threadsOfTeam; });
    return objectBehind(function->getParamDecl(found - values.begin()), context.LongTy, location);
  }

  void markIterations() {
    for (Stmt *loop :
         !marked.isFusion() ? independentLoops(marked, context, source) : std::vector{marked.loop})
      swap(*bodyOfFor(loop), block({call(marker::iteration, {}), *bodyOfFor(loop)}));
  }

  std::vector<Stmt *> clauseMarkers() {
    std::vector<Stmt *> markers;
    for (auto [item, expression] : llvm::zip(pragma().items, marked.items)) {
      if (item.kind == ClauseItem::Kind::Section)
        markers.push_back(expression);
      if (item.kind == ClauseItem::Kind::Variable && item.section == SectionKind::Private)
        addPrivate(operandOfItem(expression), markers);
    }
    return markers;
  }

  /// What is left out here is still found to be private, if it is.
  void addPrivate(Expr *variable, std::vector<Stmt *> &markers) {
    QualType type = variable->getType();
    if (!type->isConstantSizeType() || !type.isTriviallyCopyableType(context) ||
        isInLoopHead(variableOf(variable)))
      return;
    Expr *address = convert(unary(UO_AddrOf, variable, context.getPointerType(type), location),
                            context.getPointerType(context.getCVRQualifiedType(
                                context.VoidTy, Qualifiers::Const | Qualifiers::Volatile)),
                            CK_BitCast);
    Expr *size = integer(context.getTypeSizeInChars(type).getQuantity(), context.UnsignedLongTy);
    markers.push_back(
        call(marker::section,
             {integer(int(SectionKind::PrivateVariable), context.IntTy), address, address, size}));
  }

  /// A kernel is not on the host, and it runs a shared loop as the team's first thread would.
  void settleQuestions() {
    bool isFirstThread = Construct(marked, source).runsAsFirstThread();
    Stmt *root = marked.loop;
    forEachSlot(root, [&](Stmt *&slot) {
      if (asksIfOnHost(slot))
        swap(slot, CXXBoolLiteralExpr::Create(context, false, context.BoolTy, location));
      else if (isFirstThread && asksForThreadNumber(slot))
        swap(slot, integer(0, cast<Expr>(slot)->getType()));
    });
  }

  /// Puts the bodies of a fusion's later loops into its first, with that one's counters.
  void joinFollowers() {
    if (marked.followers.empty())
      return;
    std::vector<ForStmt *> nest = perfectNestOf(marked.loop);
    std::vector<Stmt *> bodies{nest.back()->getBody()};
    for (Stmt *follower : marked.followers) {
      llvm::DenseMap<const Decl *, VarDecl *> counters;
      std::vector<ForStmt *> other = perfectNestOf(follower);
      for (auto [own, theirs] : llvm::zip(nest, other))
        if (auto *declared = dyn_cast_or_null<DeclStmt>(own->getInit()))
          for (auto [kept, replaced] :
               llvm::zip(declared->decls(), cast<DeclStmt>(theirs->getInit())->decls()))
            counters[replaced] = dyn_cast<VarDecl>(kept);
      forEachSlot(*bodyOfFor(other.back()), [&](Stmt *&slot) {
        auto *reference = dyn_cast<DeclRefExpr>(slot);
        if (VarDecl *counter = reference ? counters.lookup(reference->getDecl()) : nullptr)
          swap(slot, DeclRefExpr::Create(context, {}, {}, counter, false, reference->getLocation(),
                                         reference->getType(), VK_LValue));
      });
      bodies.push_back(other.back()->getBody());
    }
    swap(*bodyOfFor(nest.back()), block(bodies));
  }

  unsigned countMentions(Stmt *statement, const ValueDecl *variable) const {
    unsigned count = 0;
    forEachSlot(statement, [&](Stmt *part) {
      auto *reference = dyn_cast<DeclRefExpr>(part);
      count += reference && reference->getDecl() == variable;
    });
    return count;
  }

  bool isInLoopHead(const ValueDecl *variable) const {
    return countMentions(marked.loop, variable) > countMentions(*bodyOfFor(marked.loop), variable);
  }

  /// Emits the clause's `x = f(x, x)` with the last `x` as a second variable.
  Combination emitCombiner(Expr *assignment, const std::string &name) {
    std::optional<Combination> combination = asCombination(assignment);
    if (!combination || !combination->target->getType().isTriviallyCopyableType(context))
      throw Refusal{Reason::UnsupportedCode, source.placeOf(assignment->getExprLoc()),
                    "a reduction by a function needs a variable that can be copied as bytes"};
    QualType type = combination->target->getType();
    FunctionDecl *function = declare(name, 2);
    Stmt *body = block({ExprWithCleanups::Create(context, assignment, false, {})});
    unsigned remaining = countMentions(body, combination->variable);
    forEachSlot(body, [&](Stmt *&slot) {
      auto *reference = dyn_cast<DeclRefExpr>(slot);
      if (reference && reference->getDecl() == combination->variable)
        swap(slot, objectBehind(function->getParamDecl(--remaining == 0), type, location));
      else if (isa<CXXThisExpr>(slot) || (reference && isa<VarDecl>(reference->getDecl())))
        throw Refusal{Reason::UnsupportedCode, source.placeOf(slot->getBeginLoc()),
                      "a reduction needs a free function, not an object"};
    });
    emit(function, body);
    undo();
    return *combination;
  }

  /// Turns each `x = f(x, e)` into `if (started) x = f(x, e); else started = true, x = e;`.
  void startWithoutIdentity(const Combination &reduction, ParmVarDecl *started) {
    unsigned unexplained = countMentions(marked.loop, reduction.variable);
    Stmt *loop = marked.loop;
    forEachSlot(loop, [&](Stmt *parent) {
      if (isa<Expr, DeclStmt>(parent))
        return;
      for (Stmt *&slot : parent->children()) {
        auto *statement = dyn_cast_or_null<Expr>(slot);
        std::optional<Combination> update =
            statement ? asCombination(statement->IgnoreImplicit()) : std::nullopt;
        if (!update || update->variable != reduction.variable ||
            update->call->getDirectCallee() != reduction.call->getDirectCallee())
          continue;
        Expr *first = update->call->getArg(0), *second = update->call->getArg(1);
        Expr *operand = variableOf(first) == reduction.variable    ? second
                        : variableOf(second) == reduction.variable ? first
                                                                   : nullptr;
        if (Stmt *start = operand ? assign(update->target, operand) : nullptr) {
          unexplained -= 2;
          swap(slot, chooseBy(started, statement, start));
        }
      }
    });
    if (unexplained)
      throw Refusal{Reason::Dependence, source.placeOf(location),
                    fill("${name} is used other than as '${x} = ${f}(${x}, value)'",
                         {{"name", quote(reduction.variable->getName())},
                          {"x", reduction.variable->getNameAsString()},
                          {"f", reduction.call->getDirectCallee()->getNameAsString()}})};
  }

  Expr *assign(Expr *target, Expr *value) {
    Sema::ContextRAII inFunction(sema, marked.function);
    Sema::SFINAETrap trap(sema);
    ExprResult assignment = sema.BuildBinOp(nullptr, location, BO_Assign, target, value);
    if (!assignment.isUsable() || trap.hasErrorOccurred())
      return nullptr;
    return ExprWithCleanups::Create(context, assignment.get(), false, {});
  }

  Stmt *chooseBy(ParmVarDecl *started, Stmt *update, Stmt *start) {
    QualType type = context.UnsignedCharTy;
    Expr *set =
        BinaryOperator::Create(context, objectBehind(started, type, location), integer(1, type),
                               BO_Assign, type, VK_PRValue, OK_Ordinary, location, {});
    Expr *test = convert(convert(objectBehind(started, type, location), type, CK_LValueToRValue),
                         context.BoolTy, CK_IntegralToBoolean);
    return IfStmt::Create(context, location, IfStatementKind::Ordinary, nullptr, nullptr, test,
                          location, location, update, location, block({set, start}));
  }

  const MarkedLoop &marked;
  Sema &sema;
  const Source &source;
};

class KernelOutliner : FunctionMaker {
public:
  using FunctionMaker::FunctionMaker;

  Outlined run(const MarkedLoop &marked, const std::string &name) {
    Outlined outlined{.function = name, .objects = objects(), .reductions = {}, .isWorkItem = true};
    for (auto [object, value] : llvm::zip(outlined.objects, values))
      object.isPerItem = isa_and_nonnull<ParmVarDecl>(value.variable) &&
                         value.variable->getDeclContext() == marked.function &&
                         !value.variable->getType()->isReferenceType();
    outlined.objects.back().name = "size";
    FunctionDecl *function = declare(name, values.size());
    Stmt *body = marked.loop;
    forEachSlot(body, [&](Stmt *&slot) {
      if (asksIfOnHost(slot))
        swap(slot, CXXBoolLiteralExpr::Create(context, false, context.BoolTy, location));
    });
    redirectCaptures(body, function);
    emit(function, body);
    return outlined;
  }
};

} // namespace

Outlined outline(const MarkedLoop &marked, const std::vector<CapturedValue> &values,
                 const std::string &name, Sema &sema, const Source &source,
                 CodeGenerator &generator) {
  if (source.log.pragmas[marked.pragma].origin == bundle::Origin::Kernel)
    return KernelOutliner(marked.loop->getSourceRange(), values, sema.Context, generator)
        .run(marked, name);
  if (isTeamsRegion(marked, source))
    return outlineTeams(marked, values, name, source, generator);
  refuseJumps(marked, source);
  return Outliner(marked, values, sema, source, generator).run(name);
}

} // namespace tornado
