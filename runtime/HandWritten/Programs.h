// The programs that users wrote. Each is kept once, for as long as the process lives.
#ifndef TORNADO_RUNTIME_HANDWRITTEN_PROGRAMS_H
#define TORNADO_RUNTIME_HANDWRITTEN_PROGRAMS_H

#include "Device/Device.h"

namespace tornado::runtime {

const ProgramText &programOf(std::string contents, bool isBinary);

/// Throws std::runtime_error, with a message for the user.
const ProgramText &programInFile(const std::string &path, bool isBinary);

} // namespace tornado::runtime

#endif
