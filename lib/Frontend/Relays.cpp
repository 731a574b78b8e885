#include "Relays.h"

#include "Liveness.h"
#include "Mentions.h"
#include "Reach.h"

using namespace clang;

namespace tornado {
namespace {

/// Whether one thread reaches it, and goes on only after its end. Glue evaluates an `if` clause
/// from the program's own variables.
bool runsInTurn(const MarkedLoop &marked, const Source &source) {
  const Pragma &pragma = source.log.pragmas[marked.pragma];
  const Directive *directive = pragma.directive;
  return pragma.condition.empty() &&
         llvm::none_of(pragma.surroundings,
                       [&](auto &outer) {
                         return source.isLive(*outer.first) && !outer.first->isDataRegion();
                       }) &&
         (!directive || !source.isLive(*directive) ||
          (directive->hasAny({"parallel", "teams", "kernels"}) &&
           !directive->hasAny({"nowait", "async"})));
}

ArrayRef<Stmt *> statementsAfter(const MarkedLoop &marked) {
  ArrayRef<Stmt *> later;
  anyPart(marked.function->getBody(), [&](Stmt *part) {
    auto *block = dyn_cast<CompoundStmt>(part);
    for (unsigned at = 0; block && at < block->size(); ++at)
      if (std::optional<MarkedLoop> own = asMarkedLoop(block->body_begin()[at]);
          own && own->loop == marked.loop)
        later = ArrayRef(block->body_begin(), block->size()).drop_front(at + 1);
    return !later.empty();
  });
  return later;
}

/// Clang does not parse these pragmas. A clause of data sharing matters only where the code under
/// it names the variable too.
bool isUsedByOtherDirective(const VarDecl &variable, ArrayRef<const MarkedLoop *> loops,
                            const Source &source) {
  auto uses = [&](const Clause &clause) {
    return llvm::is_contained(clause.arguments, variable.getName()) &&
           !llvm::is_contained({"reduction", "shared", "private", "firstprivate"}, clause.name);
  };
  SourceRange body = loops[0]->function->getBody()->getSourceRange();
  return llvm::any_of(source.directivesIn(body), [&](const Directive *directive) {
    return llvm::any_of(directive->clauses, uses) &&
           llvm::none_of(loops, [&](const MarkedLoop *loop) {
             return source.log.pragmas[loop->pragma].directive == directive;
           });
  });
}

} // namespace

std::vector<const MarkedLoop *> findOnlyReaders(const CapturedValue &value,
                                                const MarkedLoop &writer, const Findings &findings,
                                                const Source &source) {
  const auto *variable = dyn_cast_or_null<VarDecl>(value.variable);
  if (!variable || value.capture.kind != Capture::Kind::Copy || !value.capture.mayBeModified ||
      value.capture.endsAsTruth || value.isUnusedAfter || !value.type->isRealType() ||
      variable->getASTContext().getTypeSize(value.type) > 64 || !runsInTurn(writer, source))
    return {};

  std::vector<const MarkedLoop *> loops{&writer};
  std::vector<const Stmt *> readings;
  for (Stmt *statement : statementsAfter(writer)) {
    if (!mentions(statement, variable))
      continue;
    std::optional<MarkedLoop> own = asMarkedLoop(statement);
    auto reader = own ? std::ranges::find(findings.loops, own->loop, &MarkedLoop::loop)
                      : findings.loops.end();
    if (reader == findings.loops.end() || !isOnlyRead(variable, reader->loop) ||
        !runsInTurn(*reader, source))
      break;
    loops.push_back(&*reader);
    readings.push_back(statement);
  }
  if (readings.empty() || isUsedByOtherDirective(*variable, loops, source) ||
      !isOverwrittenAfter(*variable, writer.loop, writer.function->getBody(), readings))
    return {};
  loops.erase(loops.begin());
  return loops;
}

} // namespace tornado
