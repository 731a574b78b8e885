#include "Construct.h"

#include "Clauses.h"
#include "Liveness.h"
#include "Mentions.h"
#include "Reach.h"
#include "TeamsRegion.h"
#include "ThreadState.h"
#include "tornado/Support/Text.h"

using namespace clang;

namespace tornado {
namespace {

/// A work-sharing loop does not: each thread of its team would run all of it.
bool meansTheSameInOneThread(const Directive &directive) {
  if (!directive.isLoop())
    return directive.hasAny({"atomic", "critical", "cache"});
  bool bindsToCaller = directive.hasAny({"for", "loop", "distribute"}) && !directive.isRegion();
  return !directive.hasAny({"ordered", "target"}) && (directive.isOpenAcc || !bindsToCaller);
}

/// Whether the iterations run once in all, shared among threads that the directive itself starts or
/// that all reach it.
bool runsEachIterationOnce(const Directive &directive) {
  // Directives that stand one above the other have been joined.
  for (StringRef region : {"parallel", "teams"})
    if (std::ranges::count(directive.clauses, region, &Clause::name) > 1)
      return false;
  if (directive.has("teams") && !directive.hasAny({"distribute", "loop"}))
    return false;
  if (directive.hasAny({"master", "masked"}))
    return directive.has("parallel");
  if (directive.has("parallel"))
    return directive.hasAny({"for", "loop"});
  return directive.isRegion() || !directive.hasAny({"loop", "distribute"});
}

DataSharing sharingOfSimdPart(const Directive &directive, Stmt *loop, const FunctionDecl &function,
                              const Source &source) {
  Directive part = directive;
  std::erase_if(part.clauses, [](const Clause &clause) {
    return !llvm::is_contained({"collapse", "private", "lastprivate", "linear", "reduction"},
                               clause.name);
  });
  part.clauses.push_back({"simd", {}});
  return findDataSharing(part, loop, function, {}, source);
}

} // namespace

Construct::Construct(const MarkedLoop &marked, const Source &source)
    : marked(marked), source(source), pragma(source.log.pragmas[marked.pragma]),
      directive(marked.enclosed ? nullptr : pragma.directive),
      isLive(directive && source.isLive(*directive)),
      isShared(pragma.directive && source.isLive(*pragma.directive) &&
               pragma.directive->has("for") && !pragma.directive->has("parallel")) {}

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
  if (isLive && !isTeamsRegion(marked, source) && !runsEachIterationOnce(*directive))
    refuse(Reason::OtherConstruct, "which threads run it depends on the code around it");
}

HostThreads Construct::threads() const {
  return {.isShared = isShared,
          .agreed = {},
          .isOpenMpTarget = isLive && directive->has("target"),
          .isOpenAcc = isLive && directive->isOpenAcc};
}

DataSharing Construct::sharing() const {
  if (isLive)
    return findDataSharing(*directive, marked.loop, *marked.function, pragma.surroundings, source);
  if (directive && source.obeysOnlySimd(*directive))
    return sharingOfSimdPart(*directive, marked.loop, *marked.function, source);
  // An ignored clause still tells of scratch arrays, which are cheaper than inferred ones.
  DataSharing ignored;
  for (VarDecl *variable : outsideVariablesOf(marked.loop))
    if (QualType type = variable->getType();
        directive && directive->listing(*variable, {"private"}) && type->isConstantArrayType() &&
        type.isTrivialType(variable->getASTContext()) && !variable->hasInit() &&
        isPrivateThroughout(*variable, *marked.function, source))
      ignored.privates.insert(variable);
  return ignored;
}

DataSharing Construct::sharingOfInner(Stmt *loop) const {
  return sharingOfInner(loop, *marked.function);
}

DataSharing Construct::sharingOfInner(Stmt *loop, const FunctionDecl &function) const {
  const Directive *inner = directiveOf(loop, source);
  if (!inner || !(source.isLive(*inner) || source.obeysOnlySimd(*inner)))
    return {};
  refuseUnknownClauses(*inner, source);
  DataSharing found = source.isLive(*inner) ? findDataSharing(*inner, loop, function, {}, source)
                                            : sharingOfSimdPart(*inner, loop, function, source);
  for (const auto &variables : {found.discarded, found.unsettled})
    if (!variables.empty())
      throw Refusal{Reason::OtherConstruct, source.placeOf(inner->keyword),
                    "this loop may change its own copy of " + quote(variables[0]->getName())};
  return found;
}

bool Construct::runsAsFirstThread() const {
  if (!isLive || isTeamsRegion(marked, source))
    return false;
  ThreadNumbers numbers = findThreadNumbers(marked, isShared, source);
  return (numbers.used && onlyChoosesPlaces(marked, numbers.variables, source)) ||
         !threadPrivatesAmong({}).empty();
}

std::vector<const NamedDecl *>
Construct::threadPrivatesAmong(ArrayRef<const NamedDecl *> uses) const {
  std::vector<const NamedDecl *> found(uses.begin(), uses.end());
  llvm::append_range(found, outsideVariablesOf(marked.loop));
  std::set<std::string> names;
  for (const Directive &other : source.log.directives)
    if (source.isLive(other))
      names.merge(other.namesIn({"threadprivate"}));
  std::erase_if(found,
                [&](const NamedDecl *used) { return !names.contains(used->getNameAsString()); });
  return found;
}

std::set<std::string> Construct::replacedVariables(const DataSharing &copies) const {
  std::set<std::string> replaced;
  if (isLive)
    for (auto [outer, first] : pragma.surroundings)
      replaced.merge(outer->namesIn({"private", "firstprivate", "reduction"}));
  for (const ClauseReduction &reduction : copies.reductions)
    if (reduction.makesTruth())
      replaced.insert(reduction.variable->getNameAsString());
  return replaced;
}

/// The marked loop has a kernel of its own, so what it does with each variable has been checked.
std::vector<CapturedValue> Construct::findCapturesOfEnclosure(CaptureFinder &finder) const {
  Construct inner(*marked.enclosed, source);
  if (inner.runsAsFirstThread())
    refuse(Reason::ThreadNumber, "its inner loop has places for each thread");
  DataSharing copies = inner.sharing();
  std::vector<CapturedValue> values = finder.find(marked, inner.replacedVariables(copies));
  for (CapturedValue &value : values) {
    const auto *variable = dyn_cast_or_null<VarDecl>(value.variable);
    value.isPerThread = isShared && !value.extent &&
                        (!variable || isThreadsOwn(*variable, pragma.surroundings, source));
    // Each thread would have run the outer loops to their ends.
    if (isShared && variable && variable->getType()->isScalarType() && !value.isUnusedAfter &&
        !isOnlyRead(variable, marked.loop) && !llvm::is_contained(copies.privates, variable))
      refuse(Reason::ThreadNumber,
             "it leaves a value in each thread's " + quote(variable->getName()));
  }
  return values;
}

std::vector<CapturedValue> Construct::findCaptures(CaptureFinder &finder) const {
  if (marked.enclosed)
    return findCapturesOfEnclosure(finder);
  if (!directive || isTeamsRegion(marked, source))
    return finder.find(marked);
  refuseUnknownClauses(*directive, source);
  for (const Clause &clause : directive->clauses)
    // The glue evaluates it, although the program may never do so, or do so again.
    if (clause.name == "if" &&
        (clause.mayHaveSideEffect() || llvm::is_contained(clause.arguments, "[")))
      refuse(Reason::OtherConstruct, "its 'if' clause has a call, a subscript or a side effect");
  ThreadNumbers numbers = findThreadNumbers(marked, isShared, source);
  // What the loop asks for itself may be needed only behind a switch, which shows in its IR.
  bool isLeftToLowering = numbers.areAskedWithin && threadPrivatesAmong({}).empty();
  if (numbers.used && !isLeftToLowering && !onlyChoosesPlaces(marked, numbers.variables, source))
    refuse(Reason::ThreadNumber, quote(numbers.used->getName()) +
                                     " depends on the number of the thread that runs an iteration");

  DataSharing copies = sharing();
  std::vector<CapturedValue> values = finder.find(marked, replacedVariables(copies));
  auto valueOf = [&](const VarDecl *variable) {
    auto found = std::ranges::find(values, variable, &CapturedValue::variable);
    return found == values.end() ? nullptr : &*found;
  };
  for (const ClauseReduction &reduction : copies.reductions)
    if (CapturedValue *value = valueOf(reduction.variable))
      value->capture.endsAsTruth = reduction.makesTruth();
  for (VarDecl *variable : copies.unsettled)
    if (!valueOf(variable) || !valueOf(variable)->isUnusedAfter)
      refuse(Reason::OtherConstruct,
             "what it leaves in " + quote(variable->getName()) + " depends on the compiler");
  for (VarDecl *variable : copies.discarded) {
    CapturedValue *value = valueOf(variable);
    if (!value || value->capture.kind != Capture::Kind::Copy)
      refuse(Reason::OtherConstruct,
             "it may change each thread's copy of " + quote(variable->getName()));
    refuseThreadsCount(*variable, marked.loop);
    value->capture.mayBeModified = false;
    value->isUnusedAfter = true;
  }
  std::erase_if(values, [&](const CapturedValue &value) {
    return marked.items.empty() && llvm::is_contained(copies.privates, value.variable);
  });
  if (isShared)
    for (CapturedValue &value : values) {
      const auto *variable = dyn_cast_or_null<VarDecl>(value.variable);
      value.isPerThread =
          !value.extent && (!variable || isThreadsOwn(*variable, pragma.surroundings, source));
      if (!variable || !directive->listing(*variable, {"reduction", "lastprivate", "linear"}))
        refuseThreadsShares(marked, value, source);
      // The first thread's is the one that counts, so the others need not agree with it.
      value.isPerThread &= !numbers.variables.contains(variable);
    }
  return values;
}

/// A callee is compiled as it is written, so the copies that its directives ask for must not show.
void Construct::checkCallee(const FunctionDecl &callee) const {
  anyPart(callee.getBody(), [&](Stmt *loop) {
    DataSharing copies = sharingOfInner(loop, callee);
    auto refuseCopy = [&](const VarDecl *variable) {
      throw Refusal{Reason::OtherConstruct, source.placeOf(loop->getBeginLoc()),
                    "this loop has its own copy of " + quote(variable->getName())};
    };
    for (const VarDecl *variable : copies.privates) {
      QualType type = variable->getType();
      bool isLocalScalar = variable->hasLocalStorage() && type->isScalarType();
      if (!type.isTrivialType(callee.getASTContext()) ||
          !(isPrivateThroughout(*variable, callee, source) ||
            (isLocalScalar && isOverwrittenAfter(*variable, loop, callee.getBody()))))
        refuseCopy(variable);
    }
    for (const ClauseReduction &reduction : copies.reductions)
      if (!reduction.assignments.empty())
        refuseCopy(reduction.variable);
    return false;
  });
}

std::vector<const Directive *> Construct::checkUses(ArrayRef<const NamedDecl *> uses) const {
  for (const NamedDecl *used : uses)
    if (const auto *callee = dyn_cast<FunctionDecl>(used);
        callee && callee->getDefinition() && callee->getBody() &&
        !source.directivesIn(callee->getBody()->getSourceRange()).empty())
      checkCallee(*callee->getDefinition());
  bool isTeams = isTeamsRegion(marked, source);
  if (pragma.origin == bundle::Origin::Kernel || marked.enclosed ||
      (pragma.origin == bundle::Origin::Marked && !directive))
    return {};
  SmallVector<std::optional<TokenRange>> code{source.tokensOf(marked.loop->getSourceRange())};
  for (const NamedDecl *used : uses) {
    // Lowering refuses what needs a thread's number, unless that lies behind a switch.
    if (tellsThreadsApart(used) && !isTeams && used->getName() != "omp_get_thread_num")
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
  }
  for (const NamedDecl *variable : threadPrivatesAmong(uses))
    if (isTeams || !isScratchOfLoop(*variable, marked, source))
      refuse(Reason::ThreadNumber, "each thread has its own " + quote(variable->getName()));
  for (const Directive *other : inside)
    if (source.isLive(*other) &&
        !(isTeams ? other->has("atomic") || code[0]->contains(*source.tokenAfter(*other))
                  : meansTheSameInOneThread(*other)))
      throw Refusal{Reason::Synchronisation, source.placeOf(other->keyword),
                    "this pragma has a meaning only for the host's threads"};
  return inside;
}

} // namespace tornado
