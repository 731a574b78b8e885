#include "Construct.h"

#include "LoopShape.h"
#include "Reach.h"
#include "tornado/Support/Text.h"

using namespace clang;

namespace tornado {
namespace {

bool tellsThreadsApart(const NamedDecl *declaration) {
  return declaration->getIdentifier() &&
         llvm::is_contained({"omp_get_thread_num", "omp_get_team_num", "omp_get_num_threads",
                             "omp_get_num_teams", "omp_get_ancestor_thread_num"},
                            declaration->getName());
}

const ValueDecl *declarationNamedBy(Stmt *statement) {
  auto *expression = dyn_cast_or_null<Expr>(statement);
  auto *reference = expression ? dyn_cast<DeclRefExpr>(expression->IgnoreParenImpCasts()) : nullptr;
  return reference ? reference->getDecl() : nullptr;
}

/// The variable of which an expression is a field or an element.
const ValueDecl *variableBehind(Expr *part) {
  part = part->IgnoreParenImpCasts();
  if (auto *member = dyn_cast<MemberExpr>(part))
    return variableBehind(member->getBase());
  auto *element = dyn_cast<ArraySubscriptExpr>(part);
  return element && element->getBase()->IgnoreParenImpCasts()->getType()->isArrayType()
             ? variableBehind(element->getBase())
             : declarationNamedBy(part);
}

/// Whether all mentions of an array or a structure only take values out of it.
bool isOnlyRead(const ValueDecl *variable, Stmt *statement, bool isRead = false) {
  if (auto *reference = dyn_cast<DeclRefExpr>(statement))
    return isRead || reference->getDecl() != variable;
  auto *conversion = dyn_cast<ImplicitCastExpr>(statement);
  if (conversion &&
      (conversion->getCastKind() == CK_LValueToRValue ||
       (conversion->getCastKind() == CK_NoOp && conversion->getType().isConstQualified())))
    isRead = !conversion->getType()->isPointerType();
  else if (!conversion && !isa<ParenExpr, MemberExpr, ArraySubscriptExpr>(statement))
    isRead = false;
  return llvm::all_of(partsOf(statement),
                      [&](Stmt *part) { return isOnlyRead(variable, part, isRead); });
}

/// A work-sharing loop does not: each thread of its team would run all of it.
bool meansTheSameInOneThread(const Directive &directive) {
  if (!directive.isLoop())
    return directive.hasAny({"atomic", "critical"});
  bool bindsToCaller = directive.hasAny({"for", "loop", "distribute"}) && !directive.isRegion();
  return !directive.hasAny({"ordered", "target"}) && (directive.isOpenAcc || !bindsToCaller);
}

/// Whether the glue can evaluate it, although the program may never do so, or do so again.
bool isHarmless(ArrayRef<std::string> condition) {
  for (auto [index, token] : llvm::enumerate(condition)) {
    bool isCall = token == "(" && index > 0 && llvm::isAlnum(condition[index - 1].back()) &&
                  !llvm::is_contained({"size", "sizeof"}, condition[index - 1]);
    bool isAssignment =
        token.ends_with('=') && !llvm::is_contained({"==", "!=", "<=", ">="}, token);
    if (isCall || isAssignment || llvm::is_contained({"++", "--", "["}, token))
      return false;
  }
  return true;
}

} // namespace

Construct::Construct(const MarkedLoop &marked, const Source &source)
    : marked(marked), source(source), pragma(source.log.pragmas[marked.pragma]),
      directive(pragma.directive), isLive(directive && source.isLive(*directive)),
      isShared(isLive && directive->has("for") && !directive->has("parallel")) {}

void Construct::refuse(Reason reason, const std::string &cause) const {
  throw Refusal{reason, {}, cause};
}

bool Construct::isInSharedLoop() const {
  return pragma.origin != bundle::Origin::Marked &&
         llvm::any_of(pragma.surroundings, [&](auto &outer) {
           return source.isLive(*outer.first) && outer.first->isLoop();
         });
}

void Construct::checkPlace() const {
  for (auto [outer, token] : pragma.surroundings)
    if (source.isLive(*outer) && (outer->isOpenAcc || outer->hasAny({"target", "teams"})))
      refuse(Reason::OtherConstruct, "it lies in a region that the host compiler offloads itself");
  if (!isLive)
    return;
  bool sharesWork = directive->hasAny({"for", "loop", "distribute", "taskloop"});
  bool bindsElsewhere = directive->hasAny({"loop", "distribute"}) && !directive->isRegion();
  if (bindsElsewhere || (directive->has("parallel") && !sharesWork) || directive->has("depend"))
    refuse(Reason::OtherConstruct, "which threads run it depends on the code around it");
}

HostThreads Construct::threads() const {
  return {.isShared = isShared,
          .agreed = {},
          .isOpenMpTarget = isLive && directive->has("target"),
          .isOpenAcc = isLive && directive->isOpenAcc};
}

std::set<std::string> Construct::privates() const {
  if (!directive)
    return {};
  std::set<std::string> names = directive->namesIn({"private"});
  for (Stmt *loop : collapsedLoops(marked, pragma.collapse))
    if (auto *plain = dyn_cast<ForStmt>(loop); plain && isLive)
      if (auto *start = dyn_cast_or_null<BinaryOperator>(plain->getInit()))
        if (const ValueDecl *counter = declarationNamedBy(start->getLHS());
            counter && (!directive->has("simd") || directive->has("for")))
          names.insert(counter->getNameAsString());
  for (const std::string &name : directive->namesIn({"lastprivate", "linear"}))
    names.erase(name);
  return names;
}

bool Construct::isPerThread(const ValueDecl *variable) const {
  const auto *local = dyn_cast_or_null<VarDecl>(variable);
  if (!isShared || !local)
    return isShared;
  for (auto [outer, first] : llvm::reverse(pragma.surroundings))
    if (outer->has("parallel"))
      return outer->namesIn({"private", "firstprivate", "reduction"})
                 .contains(local->getName().str()) ||
             (local->hasLocalStorage() && source.tokenAt(local->getLocation()) >= first);
  return local->hasLocalStorage();
}

std::vector<CapturedValue> Construct::findCaptures(CaptureFinder &finder) const {
  if (!directive)
    return finder.find(marked);
  if (directive->has("ordered"))
    refuse(Reason::Dependence, "its 'ordered' clause has iterations wait for each other");
  if (directive->has("if") && !isHarmless(directive->words.at("if")))
    refuse(Reason::OtherConstruct, "its 'if' clause has a call, a subscript or a side effect");
  refuseThreadNumbers();
  if (!isLive)
    return finder.find(marked);

  // The program's own variables keep their values, as they do when the host's threads run the loop.
  std::set<std::string> fresh = privates(), copied = directive->namesIn({"firstprivate"});
  for (const std::string &name : directive->namesIn({"lastprivate"}))
    copied.erase(name);
  std::set<std::string> replaced = fresh;
  replaced.insert(copied.begin(), copied.end());
  for (auto [outer, first] : pragma.surroundings)
    replaced.merge(outer->namesIn({"private", "firstprivate", "reduction"}));

  std::vector<CapturedValue> values = finder.find(marked, replaced);
  for (CapturedValue &value : values) {
    Capture &capture = value.capture;
    bool isScalar = value.variable && value.type->isScalarType();
    if (isScalar && fresh.contains(capture.expression)) {
      capture.kind = Capture::Kind::Fresh;
      value.isUnusedAfter = true;
    } else if (isScalar && copied.contains(capture.expression) &&
               capture.kind == Capture::Kind::Copy) {
      capture.mayBeModified = false;
    } else if (fresh.contains(capture.expression)) {
      if (!value.type->isConstantSizeType() ||
          !value.type.isTriviallyCopyableType(marked.function->getASTContext()))
        refuse(Reason::OtherConstruct, "private " + quote(capture.expression) +
                                           " cannot be copied as a fixed number of bytes");
    } else {
      value.isPerThread = !value.extent && isPerThread(value.variable);
    }
  }
  anyPart(marked.loop, [&](Stmt *part) {
    const ValueDecl *variable = isa<DeclRefExpr>(part) ? declarationNamedBy(part) : nullptr;
    bool isCopy = llvm::any_of(values, [&](const CapturedValue &value) {
      return value.variable == variable && value.capture.kind == Capture::Kind::Copy;
    });
    if (variable && !isCopy && copied.erase(variable->getNameAsString()) &&
        !variable->getType().isConstQualified() && !isOnlyRead(variable, marked.loop))
      refuse(Reason::OtherConstruct,
             "it may change each thread's copy of " + quote(variable->getName()));
    return false;
  });
  return values;
}

/// Follows a thread's number through the assignments of the function.
void Construct::refuseThreadNumbers() const {
  llvm::SmallPtrSet<const ValueDecl *, 4> numbered;
  const ValueDecl *found = nullptr;
  auto usesNumber = [&](Stmt *code) {
    return code && anyPart(code, [&](Stmt *part) {
             found = isa<DeclRefExpr>(part) ? declarationNamedBy(part) : nullptr;
             return found && (numbered.contains(found) ||
                              (tellsThreadsApart(found) && found->getName().ends_with("_num")));
           });
  };
  for (std::size_t known = SIZE_MAX; known != numbered.size();) {
    known = numbered.size();
    anyPart(marked.function->getBody(), [&](Stmt *part) {
      auto *assignment = dyn_cast<BinaryOperator>(part);
      if (assignment && assignment->isAssignmentOp() && usesNumber(assignment->getRHS()))
        numbered.insert(variableBehind(assignment->getLHS()));
      if (auto *declarations = dyn_cast<DeclStmt>(part))
        for (Decl *declaration : declarations->decls())
          if (auto *variable = dyn_cast<VarDecl>(declaration);
              variable && usesNumber(variable->getInit()))
            numbered.insert(variable);
      return false;
    });
    // Other variables have one value for the whole loop, wherever that came from.
    if (!isShared)
      numbered.clear();
    numbered.remove_if(
        [&](const ValueDecl *variable) { return !variable || !isPerThread(variable); });
  }
  if (usesNumber(marked.loop))
    refuse(Reason::ThreadNumber,
           quote(found->getName()) + " depends on the number of the thread that runs an iteration");
}

std::vector<const Directive *> Construct::checkUses(ArrayRef<const NamedDecl *> uses) const {
  if (pragma.origin == bundle::Origin::Kernel ||
      (pragma.origin == bundle::Origin::Marked && !directive))
    return {};
  SmallVector<std::optional<TokenRange>> code{source.tokensOf(marked.loop->getSourceRange())};
  for (const NamedDecl *used : uses) {
    if (tellsThreadsApart(used))
      refuse(Reason::ThreadNumber, quote(used->getName()) + " depends on the threads that run it");
    if (const Stmt *body = isa<FunctionDecl>(used) ? used->getBody() : nullptr)
      code.push_back(source.tokensOf(body->getSourceRange()));
  }

  std::vector<const Directive *> inside;
  for (const Directive &other : source.log.directives) {
    std::optional<unsigned> token = source.tokenAfter(other);
    if (token && llvm::any_of(code, [&](auto range) {
          return range && range->contains(*token) && *token != range->first;
        }))
      inside.push_back(&other);
    if (!source.isLive(other))
      continue;
    for (const std::string &name : other.namesIn({"threadprivate"}))
      if (llvm::is_contained(llvm::map_range(uses, std::mem_fn(&NamedDecl::getNameAsString)),
                             name) ||
          anyPart(marked.loop, [&](Stmt *part) {
            return isa<DeclRefExpr>(part) && declarationNamedBy(part)->getNameAsString() == name;
          }))
        refuse(Reason::ThreadNumber, "each thread has its own " + quote(name));
  }
  for (const Directive *other : inside)
    if (source.isLive(*other) && !meansTheSameInOneThread(*other))
      throw Refusal{Reason::Synchronisation, source.placeOf(other->keyword),
                    "this pragma has a meaning only for the host's threads"};
  return inside;
}

} // namespace tornado
