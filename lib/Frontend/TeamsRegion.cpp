#include "TeamsRegion.h"

#include "FunctionMaker.h"
#include "InnerDirectives.h"
#include "Mentions.h"
#include "OmpBarriers.h"
#include "Reach.h"
#include "tornado/Support/Text.h"

using namespace clang;

namespace tornado {
namespace {

bool isParallelRegion(const Directive *directive) {
  return directive->has("parallel") && directive->isRegion() && !directive->isLoop();
}

SmallVector<const Directive *, 1> directivesAt(SourceLocation location, const Source &source) {
  std::optional<unsigned> token = source.tokenAt(location);
  return token ? source.directivesBefore(*token) : SmallVector<const Directive *, 1>();
}

bool runsOnAllThreads(const Stmt *statement, const Source &source) {
  return llvm::any_of(directivesAt(statement->getBeginLoc(), source), isParallelRegion);
}

class ShapeFinder {
public:
  ShapeFinder(const MarkedLoop &marked, const Source &source)
      : region(cast<CompoundStmt>(marked.loop)), source(source),
        teams(*source.log.pragmas[marked.pragma].directive) {}

  std::array<Capture, 2> run() {
    checkClauses(teams);
    for (const Directive *inner : source.directivesIn(region->getSourceRange()))
      if (isParallelRegion(inner))
        checkClauses(*inner);
      else if (!inner->hasAny({"barrier", "atomic"}) ||
               inner->hasAny({"read", "write", "compare"}) || ordersAccesses(*inner, source))
        refuse(inner->keyword, "Tornado has no meaning for this pragma among numbered threads");
    std::set<std::string> counts;
    if (teams.has("parallel"))
      counts.insert(threadsOf(teams));
    else
      for (Stmt *statement : region->body())
        if (runsOnAllThreads(statement, source))
          counts.insert(threadsOf(*directivesAt(statement->getBeginLoc(), source).back()));
        else
          checkTeamsOwn(statement);
    if (counts.size() != 1 || counts.contains("") || !teams.has("num_teams"))
      refuse(teams.keyword, "it does not give one number of teams and one of threads");
    for (VarDecl *variable : outsideVariablesOf(region))
      if (variable->getType().getNonReferenceType()->isScalarType() && isAssigned(variable))
        refuse(teams.keyword, "its threads change " + quote(variable->getName()));
    return {Capture{Capture::Kind::Extent, valueOf(teams, "num_teams")},
            Capture{Capture::Kind::Extent, '(' + *counts.begin() + ')'}};
  }

private:
  [[noreturn]] void refuse(SourceLocation location, const std::string &cause) const {
    throw Refusal{Reason::OtherConstruct, source.placeOf(location), cause};
  }

  bool isAssigned(const VarDecl *variable) const {
    return !variable->getType().isConstQualified() && !isOnlyRead(variable, region);
  }

  void checkClauses(const Directive &directive) const {
    for (const Clause &clause : directive.clauses)
      if (!llvm::is_contained({"target", "teams", "parallel", "num_teams", "thread_limit",
                               "num_threads", "map", "is_device_ptr", "device", "shared"},
                              clause.name))
        refuse(directive.keyword, "Tornado has no meaning for " + quote(clause.name) + " here");
  }

  /// The glue evaluates it before the region, and the host compiler does so again.
  std::string valueOf(const Directive &directive, StringRef name) const {
    const Clause *clause = directive.find(name);
    if (!clause)
      return "";
    bool usesOwnVariable = anyPart(region, [&](Stmt *part) {
      auto *declarations = dyn_cast<DeclStmt>(part);
      return declarations && llvm::any_of(declarations->decls(), [&](Decl *declared) {
               return isa<NamedDecl>(declared) &&
                      llvm::is_contained(clause->arguments,
                                         cast<NamedDecl>(declared)->getNameAsString());
             });
    });
    if (clause->mayHaveSideEffect() || llvm::is_contained(clause->arguments, "[") ||
        (usesOwnVariable && &directive != &teams))
      refuse(directive.keyword,
             "its " + quote(name) + " has a call, a subscript, or a variable of the region");
    return "(long)(" + llvm::join(clause->afterColon(), " ") + ')';
  }

  std::string threadsOf(const Directive &parallel) const {
    std::string limit = valueOf(teams, "thread_limit"), wanted = valueOf(parallel, "num_threads");
    return limit.empty() || wanted.empty()
               ? limit + wanted
               : fill("${a} < ${b} ? ${a} : ${b}", {{"a", limit}, {"b", wanted}});
  }

  /// For a statement outside `parallel`. All threads make its declarations, and one runs the rest.
  void checkTeamsOwn(Stmt *statement) const {
    auto isUnfit = [&](Stmt *part) {
      if (auto *call = dyn_cast<CallExpr>(part))
        return !call->getDirectCallee() ||
               !llvm::is_contained({"omp_get_team_num", "omp_get_num_teams"},
                                   call->getDirectCallee()->getNameAsString());
      auto *construction = dyn_cast<CXXConstructExpr>(part);
      auto *binary = dyn_cast<BinaryOperator>(part);
      auto *unary = dyn_cast<UnaryOperator>(part);
      return isa<DeclStmt>(statement) &&
             ((construction && !construction->getConstructor()->isTrivial()) ||
              (binary && binary->isAssignmentOp()) || (unary && unary->isIncrementDecrementOp()));
    };
    if (anyPart(statement, isUnfit) || !source.directivesIn(statement->getSourceRange()).empty() ||
        !directivesAt(statement->getBeginLoc(), source).empty())
      refuse(statement->getBeginLoc(), "a team does more here than set up its parallel regions");
  }

  CompoundStmt *region;
  const Source &source;
  const Directive &teams;
};

class TeamsOutliner : FunctionMaker {
public:
  TeamsOutliner(const MarkedLoop &marked, const std::vector<CapturedValue> &values,
                const Source &source, CodeGenerator &generator)
      : FunctionMaker(marked.loop->getSourceRange(), values, marked.function->getASTContext(),
                      generator),
        marked(marked), source(source) {}

  Outlined run(const std::string &name) {
    Outlined outlined{.function = name,
                      .objects = objects(),
                      .reductions = {},
                      .isWorkItem = true,
                      .isThreadOfTeam = true};
    if (!barriersStandInBlocks(marked.loop, source))
      throw Refusal{Reason::OtherConstruct, {}, "one of its barriers stands outside a block"};
    FunctionDecl *function = declare(name, values.size());
    Stmt *body = marked.loop;
    if (source.log.pragmas[marked.pragma].directive->has("parallel"))
      addBarriers(body);
    else
      body = shareOut(*cast<CompoundStmt>(body));
    redirectCaptures(body, function);
    emit(function, body);
    return outlined;
  }

private:
  void addBarriers(Stmt *&code) {
    markBarriers(code, context, source, [&](Stmt *&slot, Stmt *block) { swap(slot, block); });
  }

  /// Each statement sees what those before it have written, whichever threads ran them.
  Stmt *shareOut(CompoundStmt &region) {
    std::vector<Stmt *> statements;
    std::vector<VarDecl *> shared;
    bool mayHaveWritten = false, mayHaveRead = false;
    for (Stmt *&statement : region.body()) {
      auto *declarations = dyn_cast<DeclStmt>(statement);
      if (mayHaveWritten || (mayHaveRead && !declarations))
        statements.push_back(call(marker::barrier, {}));
      mayHaveWritten = !declarations;
      if (runsOnAllThreads(statement, source)) {
        addBarriers(statement);
        statements.push_back(statement);
      } else if (!declarations) {
        statements.push_back(IfStmt::Create(context, location, IfStatementKind::Ordinary, nullptr,
                                            nullptr, call(marker::thread, {}), location, location,
                                            block({}), location, statement));
      } else {
        for (Decl *declared : declarations->decls())
          if (auto *variable = dyn_cast<VarDecl>(declared)) {
            mayHaveRead |= variable->getInit() && anyPart(variable->getInit(), readsMemory);
            if (variable->hasLocalStorage() && !variable->getType().isConstQualified() &&
                !isOnlyRead(variable, &region)) {
              mayHaveWritten |= variable->hasInit();
              shared.push_back(variable);
            }
          }
        statements.push_back(statement);
      }
    }
    // Clang names a variable's memory after it.
    for (VarDecl *variable : shared)
      rename(*variable, variable->getNameAsString() + teamVariableSuffix);
    return block(statements);
  }

  static bool readsMemory(Stmt *part) {
    auto *unary = dyn_cast<UnaryOperator>(part);
    return isa<ArraySubscriptExpr, MemberExpr>(part) || (unary && unary->getOpcode() == UO_Deref);
  }

  const MarkedLoop &marked;
  const Source &source;
};

} // namespace

bool startsTeamsRegion(const Directive &directive, Stmt *statement, const Source &source) {
  return directive.has("teams") && !directive.isLoop() && source.isLive(directive) &&
         (directive.has("parallel") ||
          (isa<CompoundStmt>(statement) &&
           llvm::any_of(source.directivesIn(statement->getSourceRange()), isParallelRegion)));
}

bool isTeamsRegion(const MarkedLoop &marked, const Source &source) {
  return isa<CompoundStmt>(marked.loop) && source.log.pragmas[marked.pragma].directive;
}

std::array<Capture, 2> shapeOfTeams(const MarkedLoop &marked, const Source &source) {
  return ShapeFinder(marked, source).run();
}

Outlined outlineTeams(const MarkedLoop &marked, const std::vector<CapturedValue> &values,
                      const std::string &name, const Source &source, CodeGenerator &generator) {
  return TeamsOutliner(marked, values, source, generator).run(name);
}

} // namespace tornado
