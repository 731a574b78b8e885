// The machine, the environment and the files that a search works with.
#ifndef TORNADO_TOOLS_TUNE_SURROUNDINGS_H
#define TORNADO_TOOLS_TUNE_SURROUNDINGS_H

#include "State.h"
#include "Tune.h"

namespace tornado::tune {

/// Names the plot and the state if need be. Throws now for what would fail later, or lose a file.
void prepareRequest(Request &request);

Machine findMachine();

Conditions conditionsOf(const Request &request);

/// Whatever happens, the file has either its old or its new contents.
void replaceFile(const std::string &path, std::string_view text);

} // namespace tornado::tune

#endif
