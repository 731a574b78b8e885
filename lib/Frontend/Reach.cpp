#include "Reach.h"

#include "Captures.h"
#include "tornado/Support/LibraryCalls.h"
#include "tornado/Support/OpenClTasks.h"

using namespace clang;

namespace tornado {
namespace {

const FunctionDecl *calleeOf(const Stmt *statement) {
  if (const auto *construction = dyn_cast<CXXConstructExpr>(statement))
    return construction->getConstructor();
  const auto *call = dyn_cast<CallExpr>(statement);
  return call ? call->getDirectCallee() : nullptr;
}

const void *keyOfType(QualType function) { return function.getCanonicalType().getTypePtr(); }

/// For a call whose target is not known: what all that it may reach have in common. Otherwise null.
const void *keyOfIndirectCall(const Stmt *statement) {
  const auto *call = dyn_cast<CallExpr>(statement);
  if (!call)
    return nullptr;
  if (const auto *method = dyn_cast_or_null<CXXMethodDecl>(call->getDirectCallee()))
    return method->isVirtual() ? method->getDeclName().getAsOpaquePtr() : nullptr;
  QualType callee = call->getCallee()->getType();
  return !call->getDirectCallee() && callee->isFunctionPointerType()
             ? keyOfType(callee->getPointeeType())
             : nullptr;
}

/// The link step may put a wrapper before it, which runs it on a device.
bool mayBeWrapped(const FunctionDecl &function) {
  return function.getIdentifier() && isLibraryCall(function.getName()) && function.isExternC() &&
         !function.isDefined();
}

/// These prefixes are reserved, wherever the header lies that declares the function.
bool isOfKnownLibrary(const FunctionDecl &function) {
  return function.getIdentifier() &&
         (function.getName().starts_with("tornado_") || function.getName().starts_with("MPI_"));
}

bool startsLaunch(const FunctionDecl *function) {
  return function && function->getIdentifier() && function->getName() == StringRef(launchStart);
}

llvm::SetVector<Definition *> closureOf(const llvm::SmallPtrSetImpl<Definition *> &start) {
  llvm::SetVector<Definition *> reached(start.begin(), start.end());
  for (std::size_t next = 0; next < reached.size(); ++next)
    reached.insert(reached[next]->callees.begin(), reached[next]->callees.end());
  return reached;
}

} // namespace

SmallVector<Stmt *> partsOf(Stmt *statement) {
  auto *lambda = dyn_cast<LambdaExpr>(statement);
  SmallVector<Stmt *> parts;
  for (Stmt **child : slotsOf(statement))
    if (*child && !(lambda && *child == lambda->getBody()))
      parts.push_back(*child);
  return parts;
}

bool anyPart(Stmt *statement, llvm::function_ref<bool(Stmt *)> test) {
  return test(statement) ||
         llvm::any_of(partsOf(statement), [&](Stmt *part) { return anyPart(part, test); });
}

bool Definition::isRecursive() const { return llvm::is_contained(closureOf(callees), this); }

Reach::Reach(const Source &source, const Findings &findings, bool wholeProgram)
    : source(source), wholeProgram(wholeProgram) {
  for (auto [function, mayBeConstant] : findings.functions)
    if (std::optional<TokenRange> body =
            function->getBody() && !function->isDefaulted()
                ? source.tokensOf(function->getBody()->getSourceRange())
                : std::nullopt) {
      Definition &definition = definitions[body->first];
      definition.instances.push_back(function);
      definition.body = *body;
      byInstance[function] = &definition;
      if (auto *method = dyn_cast<CXXMethodDecl>(function); !method || method->isStatic())
        indirectTargets[keyOfType(function->getType())].push_back(&definition);
      else if (method->isVirtual())
        indirectTargets[method->getDeclName().getAsOpaquePtr()].push_back(&definition);
    }
  for (auto &[token, definition] : definitions)
    for (FunctionDecl *function : definition.instances)
      addCalls(definition, function->getBody(), false, false);

  for (auto &[token, definition] : definitions) {
    definition.reaches |= definition.hasPragma;
    for (Definition *scheduled : closureOf(definition.scheduledCallees))
      scheduled->reaches |= scheduled->callsOtherFile;
    for (Definition *repeated : closureOf(definition.repeatedCallees))
      repeated->isRepeated = true;
  }
  spreadToCallers(false);
  if (!wholeProgram)
    return;
  for (auto &[token, definition] : definitions)
    if (definition.callsOtherFile && !definition.reaches)
      definition.reaches = definition.isTentative = true;
  spreadToCallers(true);
}

void Reach::spreadToCallers(bool asTentative) {
  for (bool changed = true; std::exchange(changed, false);)
    for (auto &[token, definition] : definitions)
      if (!definition.reaches &&
          llvm::any_of(definition.callees, std::mem_fn(&Definition::reaches))) {
        changed = definition.reaches = true;
        definition.isTentative = asTentative;
      }
}

Definition *Reach::definitionOf(const FunctionDecl *function) const {
  return function ? byInstance.lookup(function->getDefinition()) : nullptr;
}

SmallVector<Definition *, 1> Reach::targetsOf(const Stmt *statement) const {
  if (const void *key = keyOfIndirectCall(statement))
    return indirectTargets.lookup(key);
  if (Definition *called = definitionOf(calleeOf(statement)))
    return {called};
  return {};
}

bool Reach::mayLeaveFile(const Stmt *statement) const {
  const FunctionDecl *callee = calleeOf(statement);
  return (callee && isInOtherFile(*callee)) ||
         (wholeProgram && keyOfIndirectCall(statement) &&
          (!callee || source.isUserCode(callee->getLocation())));
}

bool Reach::isInOtherFile(const FunctionDecl &function) const {
  return !function.isDefined() && !function.isImplicit() && !function.getBuiltinID() &&
         !function.isNoReturn() && !isa<CXXDestructorDecl>(function) && !function.isDefaulted() &&
         (source.isUserCode(function.getFirstDecl()->getLocation()) || mayBeWrapped(function)) &&
         !isOfKnownLibrary(function);
}

void Reach::addCalls(Definition &definition, Stmt *statement, bool isScheduled, bool isInLoop) {
  bool isSchedule = asSchedule(statement).has_value();
  definition.hasPragma |= isSchedule;
  // What a marked loop calls is part of its kernel.
  if (std::optional<MarkedLoop> marked = asMarkedLoop(statement)) {
    definition.hasPragma = true;
    if (source.log.pragmas[marked->pragma].origin == bundle::Origin::Found)
      addCalls(definition, marked->loop, isScheduled, isInLoop);
    return;
  }
  const FunctionDecl *callee = calleeOf(statement);
  definition.callsOtherFile |= mayLeaveFile(statement);
  definition.reaches |=
      callee && mayBeWrapped(*callee) && source.isUserCode(statement->getBeginLoc());
  definition.reaches |= startsLaunch(callee);
  for (Definition *called : targetsOf(statement)) {
    definition.callees.insert(called);
    if (isScheduled)
      definition.scheduledCallees.insert(called);
    if (isInLoop)
      definition.repeatedCallees.insert(called);
  }
  isInLoop |= isa<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(statement);
  definition.hasLoop |= isInLoop;
  for (Stmt *part : partsOf(statement))
    addCalls(definition, part, isScheduled || isSchedule, isInLoop);
}

bool Reach::leadsToLoops(Stmt *statement) const {
  return anyPart(statement, [&](Stmt *part) {
    return asMarkedLoop(part) || asSchedule(part) ||
           llvm::any_of(targetsOf(part), std::mem_fn(&Definition::reaches)) ||
           startsLaunch(calleeOf(part)) || mayLeaveFile(part);
  });
}

} // namespace tornado
