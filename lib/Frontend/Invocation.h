#ifndef TORNADO_LIB_FRONTEND_INVOCATION_H
#define TORNADO_LIB_FRONTEND_INVOCATION_H

#include "Clang.h"

namespace tornado {

/// A Clang that emits the plain IR, with names and lines, that Tornado's passes start from.
/// Null if it does not take the flags.
std::unique_ptr<clang::CompilerInstance>
createCompiler(const std::string &source, const std::optional<std::string> &text, bool isCxx,
               const std::vector<std::string> &flags, clang::DiagnosticConsumer &errors);

} // namespace tornado

#endif
