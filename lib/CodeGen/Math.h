// OpenCL lets a math function be a few ulps off, also where the C library's result is exact. So a
// cheap test follows the device's own function, and refines the results that may be such ones.
#ifndef TORNADO_LIB_CODEGEN_MATH_H
#define TORNADO_LIB_CODEGEN_MATH_H

#include "Program.h"

namespace tornado {

/// The function to call in the place of one of OpenCL C, which may be that one.
std::string exactFunction(Program &program, const std::string &function, const llvm::Type *type);

/// For a sine, the one cosine of the same angle in its block, and the reverse. Otherwise null.
llvm::CallInst *cofunctionOf(llvm::Instruction &instruction);

/// The function that changes only the sign of a number.
std::string exactNegation(Program &program, const llvm::Type *type);

/// The statement that refines what OpenCL C's function gave for arrays of lanes, or nothing.
std::string refineLanes(Program &program, const std::string &function, const llvm::Type *type,
                        const std::string &results, llvm::ArrayRef<std::string> arguments);

/// The function for a call of `Pseudo::Quick` or `Pseudo::IsModerate`.
std::string quickFunction(Program &program, const llvm::CallInst &call);

} // namespace tornado

#endif
