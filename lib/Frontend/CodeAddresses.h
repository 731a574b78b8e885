// Lists the functions that the runtime may have to know by their addresses: those that a call
// through a pointer may reach, and signal handlers.
#ifndef TORNADO_LIB_FRONTEND_CODEADDRESSES_H
#define TORNADO_LIB_FRONTEND_CODEADDRESSES_H

#include "Agreement.h"

namespace tornado {

/// Whether the host compiler gives this very code the same symbol. Lambdas are numbered apart, and
/// the linker may keep a header's function from a file that has no guards.
bool hasReliableSymbol(const llvm::Function &code, const clang::FunctionDecl &function);

/// Comes after the guards have been placed, and for a whole program after its definitions have been
/// compared with the host's.
void listCodeAddresses(clang::CodeGenerator &generator, Agreement &agreement, bool wholeProgram,
                       Unit &unit);

} // namespace tornado

#endif
