// Emits a marked loop, or a statement of the host's, as a function of its own.
#ifndef TORNADO_LIB_FRONTEND_OUTLINE_H
#define TORNADO_LIB_FRONTEND_OUTLINE_H

#include "Captures.h"

namespace tornado {

/// `values` has an entry for each of the glue's objects, with a null type if this instantiation
/// does not use it. Throws Refusal.
Outlined outline(const MarkedLoop &marked, const std::vector<CapturedValue> &values,
                 const std::string &name, clang::Sema &sema, const Source &source,
                 clang::CodeGenerator &generator);

/// The function does what the statement does to memory. If `isResult`, the statement is an
/// expression whose value the program uses.
HostStatement outlineStatement(clang::Stmt *statement, bool isResult,
                               const std::vector<CapturedValue> &values, const std::string &name,
                               clang::ASTContext &context, clang::CodeGenerator &generator);

/// The function runs a destructor on its one argument.
HostStatement outlineDestructor(const clang::CXXDestructorDecl &destructor, const std::string &name,
                                clang::CodeGenerator &generator);

} // namespace tornado

#endif
