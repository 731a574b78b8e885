// What the pragmas of OpenMP and OpenACC within a loop, or within the functions that it calls, mean
// to its kernel. Clang compiles that code without them.
#ifndef TORNADO_LIB_FRONTEND_INNERDIRECTIVES_H
#define TORNADO_LIB_FRONTEND_INNERDIRECTIVES_H

#include "DataSharing.h"

namespace tornado {

bool meansTheSameInOneThread(const Directive &directive);

/// Those of the `parallel` regions that hold nothing but `for` loops, and of these loops. Together
/// they mean the same in one thread.
llvm::SmallVector<const Directive *> directivesOfPlainRegions(clang::Stmt *code,
                                                              const Source &source);

/// For a loop within one that has a kernel. Throws Refusal.
DataSharing sharingOfInner(clang::Stmt *loop, const clang::FunctionDecl &function,
                           const Source &source);

/// A callee is compiled as it is written, so the copies that its directives ask for must not show.
void refuseCopiesIn(const clang::FunctionDecl &callee, const Source &source);

/// Whether it is an `atomic` directive that may imply a flush, which its marker would lose.
bool ordersAccesses(const Directive &directive, const Source &source);

/// The first directive that the threads of a teams region could not obey in this function, or null.
const Directive *findUnfitForTeams(const clang::FunctionDecl &callee, const Source &source);

/// Gives markers to the barriers of the functions that a teams region can call.
void markBarriersOfCallees(const Findings &findings, const Source &source);

/// Tells the link step which functions the kernels of other files cannot simply run.
void markThreadedFunctions(clang::CodeGenerator &generator, const Source &source);

} // namespace tornado

#endif
