#ifndef TORNADO_RUNTIME_HOST_IMPORTS_H
#define TORNADO_RUNTIME_HOST_IMPORTS_H

namespace tornado::runtime {

/// Whether a name among the executable's dynamic symbols is this one, or ends with it.
bool executableMentions(const char *symbol);

} // namespace tornado::runtime

#endif
