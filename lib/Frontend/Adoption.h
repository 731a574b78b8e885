// Gives loops that have a pragma of OpenMP or OpenACC, or none, the form that `#pragma tornado`
// gives them, so that all later steps take them as marked.
#ifndef TORNADO_LIB_FRONTEND_ADOPTION_H
#define TORNADO_LIB_FRONTEND_ADOPTION_H

#include "Source.h"
#include "tornado/Frontend/Frontend.h"

namespace tornado {

void adoptLoops(clang::ASTContext &context, Source &source, const Adoption &adoption);

} // namespace tornado

#endif
