#include "InnerDirectives.h"

#include "Clauses.h"
#include "Liveness.h"
#include "OmpBarriers.h"
#include "Reach.h"
#include "tornado/Support/Outlined.h"
#include "tornado/Support/Refusal.h"
#include "tornado/Support/Text.h"

#include <llvm/ADT/SmallVectorExtras.h>

using namespace clang;

namespace tornado {
namespace {

SmallVector<const Directive *> directivesOf(const FunctionDecl &function, const Source &source) {
  return function.getBody() ? source.directivesIn(function.getBody()->getSourceRange())
                            : SmallVector<const Directive *>();
}

/// Whether Clang has been given a marker for it.
bool isTakenAtomic(const Directive &directive, const Source &source) {
  return directive.has("atomic") && source.log.locations.contains(directive.keyword);
}

bool hasMarkedBarriers(const FunctionDecl &function, const Source &source) {
  return llvm::any_of(directivesOf(function, source),
                      [&](const Directive *directive) {
                        return directive->has("barrier") && source.isLive(*directive);
                      }) &&
         !findUnfitForTeams(function, source);
}

void markThreaded(const FunctionDecl &function, llvm::Function &code, const Source &source) {
  try {
    refuseCopiesIn(function, source);
  } catch (const Refusal &) {
    code.addFnAttr(attribute::needsThreads, "has a loop with its own copy of a variable");
  }
  // Lowering sees the markers of the barriers in such a function.
  bool isFitForTeams = !findUnfitForTeams(function, source);
  for (const Directive *directive : directivesOf(function, source)) {
    if (!source.isLive(*directive) || (isFitForTeams && directive->has("barrier")))
      continue;
    if (isTakenAtomic(*directive, source))
      code.addFnAttr(attribute::hasOmpAtomic);
    else if (directive->isLoop() && meansTheSameInOneThread(*directive))
      code.addFnAttr(attribute::hasSharedLoop);
    else
      code.addFnAttr(attribute::needsThreads, "has a pragma for the host's threads");
  }
}

void markUsers(llvm::Value &value, const std::string &cause) {
  for (llvm::User *user : value.users())
    if (auto *instruction = dyn_cast<llvm::Instruction>(user))
      instruction->getFunction()->addFnAttr(attribute::needsThreads, cause);
    else if (isa<llvm::ConstantExpr>(user))
      markUsers(*user, cause);
}

} // namespace

/// A work-sharing loop does not: each thread of its team would run all of it.
bool meansTheSameInOneThread(const Directive &directive) {
  if (!directive.isLoop())
    return directive.hasAny({"atomic", "critical", "cache"});
  bool bindsToCaller = directive.hasAny({"for", "loop", "distribute"}) && !directive.isRegion();
  return !directive.hasAny({"ordered", "target"}) && (directive.isOpenAcc || !bindsToCaller);
}

SmallVector<const Directive *> directivesOfPlainRegions(Stmt *code, const Source &source) {
  auto soleDirectiveAt = [&](const Stmt *statement) -> const Directive * {
    std::optional<unsigned> token = source.tokenAt(statement->getBeginLoc());
    return token && source.directivesBefore(*token).size() == 1 ? source.directivesBefore(*token)[0]
                                                                : nullptr;
  };
  auto copiesNothing = [](const Clause &clause) {
    return llvm::is_contained({"parallel", "shared", "num_threads", "proc_bind"}, clause.name) &&
           !clause.mayHaveSideEffect();
  };
  auto isSharedLoop = [](const Directive *directive) {
    return directive && directive->has("for") && !directive->hasAny({"parallel", "ordered"});
  };
  SmallVector<const Directive *> found;
  anyPart(code, [&](Stmt *part) {
    const Directive *region = isa<CompoundStmt>(part) ? soleDirectiveAt(part) : nullptr;
    if (!region || region->isOpenAcc || !llvm::all_of(region->clauses, copiesNothing))
      return false;
    auto loops = llvm::map_to_vector(cast<CompoundStmt>(part)->body(), [&](Stmt *statement) {
      std::optional<MarkedLoop> marked = asMarkedLoop(statement);
      return soleDirectiveAt(marked ? marked->loop : statement);
    });
    if (llvm::all_of(loops, isSharedLoop)) {
      found.push_back(region);
      found.append(loops);
    }
    return false;
  });
  return found;
}

DataSharing sharingOfInner(Stmt *loop, const FunctionDecl &function, const Source &source) {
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
  if (!found.sumsOfExtremes.empty())
    throw Refusal{Reason::OtherConstruct, source.placeOf(inner->keyword),
                  "this loop adds up each thread's " + quote(found.sumsOfExtremes[0]->getName())};
  return found;
}

void refuseCopiesIn(const FunctionDecl &callee, const Source &source) {
  if (directivesOf(callee, source).empty())
    return;
  anyPart(callee.getBody(), [&](Stmt *loop) {
    DataSharing copies = sharingOfInner(loop, callee, source);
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

bool ordersAccesses(const Directive &directive, const Source &source) {
  return directive.has("atomic") && !directive.has("relaxed") &&
         (directive.hasAny({"seq_cst", "acq_rel", "acquire", "release"}) ||
          source.hasClause("atomic_default_mem_order"));
}

const Directive *findUnfitForTeams(const FunctionDecl &callee, const Source &source) {
  for (const Directive *directive : directivesOf(callee, source))
    if (source.isLive(*directive) &&
        (!isTakenAtomic(*directive, source) || ordersAccesses(*directive, source)) &&
        !(directive->has("barrier") && barriersStandInBlocks(callee.getBody(), source)))
      return directive;
  return nullptr;
}

void markBarriersOfCallees(const Findings &findings, const Source &source) {
  for (FunctionDecl *function : llvm::make_first_range(findings.functions))
    if (hasMarkedBarriers(*function, source)) {
      Stmt *body = function->getBody();
      markBarriers(body, function->getASTContext(), source,
                   [](Stmt *&slot, Stmt *marked) { slot = marked; });
      function->setBody(body);
    }
}

void markThreadedFunctions(CodeGenerator &generator, const Source &source) {
  if (source.log.directives.empty())
    return;
  for (llvm::GlobalObject &object : generator.GetModule()->global_objects()) {
    const Decl *declaration = generator.GetDeclForMangledName(object.getName());
    const auto *function = dyn_cast_or_null<FunctionDecl>(declaration);
    const auto *variable = dyn_cast_or_null<VarDecl>(declaration);
    if (function && function->getDefinition() && !object.isDeclaration())
      markThreaded(*function->getDefinition(), cast<llvm::Function>(object), source);
    else if (variable && isThreadPrivate(*variable, source))
      markUsers(object, "uses the thread's own " + quote(variable->getName()));
  }
}

} // namespace tornado
