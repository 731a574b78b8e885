#ifndef TORNADO_LIB_CODEGEN_CONTROLFLOW_H
#define TORNADO_LIB_CODEGEN_CONTROLFLOW_H

#include "Statements.h"

namespace tornado {

/// The statements of a function with reducible control flow: loops and `if`s where it allows them,
/// and `goto`s forwards elsewhere.
std::string printBody(llvm::Function &function, StatementPrinter &statements);

} // namespace tornado

#endif
