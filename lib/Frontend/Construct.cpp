#include "Construct.h"

#include "Clauses.h"
#include "InnerDirectives.h"
#include "Mentions.h"
#include "Reach.h"
#include "TeamsRegion.h"
#include "ThreadChunks.h"
#include "ThreadState.h"
#include "tornado/Support/Text.h"

using namespace clang;

namespace tornado {
namespace {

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

bool Construct::isMarkedOnly() const {
  return pragma.origin == bundle::Origin::Marked && !pragma.directive;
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
  bool isTarget = isLive && directive->has("target");
  return {.isShared = isShared,
          .agreed = {},
          .isOpenMpTarget = isTarget,
          .isOpenAcc = isLive && directive->isOpenAcc,
          .sizesTeams =
              isTarget && directive->hasAny({"num_teams", "num_threads", "thread_limit"})};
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
  std::erase_if(found, [&](const NamedDecl *used) { return !isThreadPrivate(*used, source); });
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
  if (!copies.sumsOfExtremes.empty())
    refuse(Reason::ThreadNumber, "its inner loop adds up an extreme for each thread");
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
  if (!copies.sumsOfExtremes.empty())
    values.push_back({.capture = {Capture::Kind::Extent, threadsOfTeam}, .type = {}});
  return values;
}

void Construct::checkThreadsState(ArrayRef<const NamedDecl *> uses) const {
  bool isTeams = isTeamsRegion(marked, source);
  // Lowering refuses what needs a thread's number, unless that lies behind a switch.
  for (const NamedDecl *used : uses)
    if (tellsThreadsApart(used) && !isTeams && used->getName() != "omp_get_thread_num")
      refuse(Reason::ThreadNumber, quote(used->getName()) + " depends on the threads that run it");
  for (const NamedDecl *variable : threadPrivatesAmong(uses))
    if (isTeams || !isScratchOfLoop(*variable, marked, source))
      refuse(Reason::ThreadNumber, "each thread has its own " + quote(variable->getName()));
}

std::vector<const Directive *> Construct::checkUses(ArrayRef<const NamedDecl *> uses) const {
  std::vector<const FunctionDecl *> callees;
  for (const NamedDecl *used : uses)
    if (const auto *callee = dyn_cast<FunctionDecl>(used);
        callee && callee->getDefinition() && callee->getBody())
      callees.push_back(callee->getDefinition());
  for (const FunctionDecl *callee : callees)
    refuseCopiesIn(*callee, source);
  if (pragma.origin == bundle::Origin::Kernel)
    return {};

  std::vector<const Directive *> inside;
  llvm::append_range(inside, source.directivesIn(marked.loop->getSourceRange()));
  for (Stmt *follower : marked.followers)
    llvm::append_range(inside, source.directivesIn(follower->getSourceRange()));
  for (const FunctionDecl *callee : callees)
    llvm::append_range(inside, source.directivesIn(callee->getBody()->getSourceRange()));
  if (marked.enclosed || isMarkedOnly())
    return inside;

  checkThreadsState(uses);
  auto refuseDirective = [&](const Directive &other) {
    throw Refusal{Reason::Synchronisation, source.placeOf(other.keyword),
                  "this pragma has a meaning only for the host's threads"};
  };
  if (isTeamsRegion(marked, source)) {
    for (const FunctionDecl *callee : callees)
      if (const Directive *other = findUnfitForTeams(*callee, source))
        refuseDirective(*other);
    return inside;
  }
  SmallVector<const Directive *> plain = directivesOfPlainRegions(marked.loop, source);
  for (const FunctionDecl *callee : callees)
    if (!source.directivesIn(callee->getBody()->getSourceRange()).empty())
      plain.append(directivesOfPlainRegions(callee->getBody(), source));
  for (const Directive *other : inside)
    if (source.isLive(*other) && !meansTheSameInOneThread(*other) &&
        !llvm::is_contained(plain, other))
      refuseDirective(*other);
  return inside;
}

} // namespace tornado
