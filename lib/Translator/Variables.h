#ifndef TORNADO_LIB_TRANSLATOR_VARIABLES_H
#define TORNADO_LIB_TRANSLATOR_VARIABLES_H

#include "tornado/Bundle/Bundle.h"
#include "tornado/Frontend/Unit.h"

namespace tornado {

/// The data that the kernel's nodes refer to. `globals` is in the order of their indices.
std::vector<bundle::Variable> findVariables(const bundle::Kernel &kernel, const Instance &instance,
                                            const std::vector<Global> &globals);

} // namespace tornado

#endif
