// Which variables a directive that the host compiler obeys gives each thread a copy of, by a clause
// or by default.
#ifndef TORNADO_LIB_FRONTEND_DATASHARING_H
#define TORNADO_LIB_FRONTEND_DATASHARING_H

#include "Reductions.h"
#include "Search.h"

namespace tornado {

struct DataSharing {
  /// Each thread has a new one, and the original keeps its value.
  llvm::SetVector<clang::VarDecl *> privates;
  /// The loop may change these, but only in copies that start with the original's value.
  llvm::SetVector<clang::VarDecl *> discarded;
  /// Those of both kinds whose value after the loop differs between compilers.
  llvm::SetVector<clang::VarDecl *> unsettled;
  std::vector<ClauseReduction> reductions;
  /// Each gains the extreme that each thread finds in its chunk of the loop.
  std::vector<clang::VarDecl *> sumsOfExtremes;
};

/// Throws Refusal where the result would depend on which thread runs which iteration.
DataSharing findDataSharing(const Directive &directive, clang::Stmt *loop,
                            const clang::FunctionDecl &function, const Surroundings &surroundings,
                            const Source &source);

/// The same for a directive of which the host compiler obeys only what `simd` says.
DataSharing sharingOfSimdPart(const Directive &directive, clang::Stmt *loop,
                              const clang::FunctionDecl &function, const Source &source);

bool isThreadPrivate(const clang::NamedDecl &variable, const Source &source);

/// Whether each thread of the team that runs these constructs has its own.
bool isThreadsOwn(const clang::VarDecl &variable, const Surroundings &surroundings,
                  const Source &source);

/// Whether the function uses a local variable only in loops whose directives call it private.
bool isPrivateThroughout(const clang::VarDecl &variable, const clang::FunctionDecl &function,
                         const Source &source);

/// The directive of OpenMP or OpenACC that shares out a loop's iterations, or null.
const Directive *directiveOf(const clang::Stmt *loop, const Source &source);

} // namespace tornado

#endif
