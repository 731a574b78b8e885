#ifndef TORNADO_RUNTIME_SUPPORT_MESSAGES_H
#define TORNADO_RUNTIME_SUPPORT_MESSAGES_H

#include <string>

namespace tornado::runtime {

/// Prints "tornado: error: ...", flushes stdio and ends the process with status 1. No exit handler
/// runs, so it is safe from any thread, with locks held, and during exit.
[[noreturn]] void fatal(const std::string &message);

/// Prints "tornado: warning: ...".
void warn(const std::string &message);

/// Prints "tornado: ...".
void logLine(const std::string &message);

} // namespace tornado::runtime

#endif
