// A constructor's guards start with its body, so its IR has to show where the initialisers end.
#ifndef TORNADO_LIB_FRONTEND_CONSTRUCTORS_H
#define TORNADO_LIB_FRONTEND_CONSTRUCTORS_H

#include "Clang.h"

namespace tornado {

/// Must come before the constructor is emitted.
void markBody(clang::CXXConstructorDecl &constructor);

/// Has the marker do nothing, for the code that inlines a whole constructor.
void defineBodyMarker(llvm::Module &module);

} // namespace tornado

#endif
