#include "Reach.h"

#include "Captures.h"
#include "tornado/Support/LibraryCalls.h"
#include "tornado/Support/OpenClTasks.h"

using namespace clang;

namespace tornado {
namespace {

const FunctionDecl *calleeOf(const Stmt *statement) {
  const auto *call = dyn_cast<CallExpr>(statement);
  return call ? call->getDirectCallee() : nullptr;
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

Reach::Reach(const Source &source, const Findings &findings, bool wholeProgram) : source(source) {
  for (auto [function, mayBeConstant] : findings.functions)
    if (std::optional<TokenRange> body =
            function->getBody() && !function->isDefaulted()
                ? source.tokensOf(function->getBody()->getSourceRange())
                : std::nullopt) {
      Definition &definition = definitions[body->first];
      definition.instances.push_back(function);
      definition.body = *body;
      byInstance[function] = &definition;
    }
  for (auto &[token, definition] : definitions)
    for (FunctionDecl *function : definition.instances)
      addCalls(definition, function->getBody(), false);

  for (auto &[token, definition] : definitions) {
    definition.reaches |= definition.hasPragma;
    for (Definition *scheduled : closureOf(definition.scheduledCallees))
      scheduled->reaches |= scheduled->callsOtherFile;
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

bool Reach::isInOtherFile(const FunctionDecl &function) const {
  return !function.isDefined() && !function.isImplicit() && !function.getBuiltinID() &&
         !function.isNoReturn() && !isa<CXXConstructorDecl, CXXDestructorDecl>(function) &&
         (source.isUserCode(function.getFirstDecl()->getLocation()) || mayBeWrapped(function)) &&
         !isOfKnownLibrary(function);
}

void Reach::addCalls(Definition &definition, Stmt *statement, bool isScheduled) {
  bool isSchedule = asSchedule(statement).has_value();
  definition.hasPragma |= isSchedule;
  // What a marked loop calls is part of its kernel.
  if (std::optional<MarkedLoop> marked = asMarkedLoop(statement)) {
    definition.hasPragma = true;
    if (source.log.pragmas[marked->pragma].origin == bundle::Origin::Found)
      addCalls(definition, marked->loop, isScheduled);
    return;
  }
  const FunctionDecl *callee = calleeOf(statement);
  definition.callsOtherFile |= callee && isInOtherFile(*callee);
  definition.reaches |=
      callee && mayBeWrapped(*callee) && source.isUserCode(statement->getBeginLoc());
  definition.reaches |= startsLaunch(callee);
  if (Definition *called = definitionOf(callee)) {
    definition.callees.insert(called);
    if (isScheduled)
      definition.scheduledCallees.insert(called);
  }
  for (Stmt *part : partsOf(statement))
    addCalls(definition, part, isScheduled || isSchedule);
}

bool Reach::leadsToLoops(Stmt *statement) const {
  return anyPart(statement, [&](Stmt *part) {
    const FunctionDecl *callee = calleeOf(part);
    const Definition *called = definitionOf(callee);
    return asMarkedLoop(part) || asSchedule(part) || (called && called->reaches) ||
           startsLaunch(callee) || (callee && isInOtherFile(*callee));
  });
}

} // namespace tornado
