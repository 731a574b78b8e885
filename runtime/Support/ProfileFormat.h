#ifndef TORNADO_RUNTIME_SUPPORT_PROFILEFORMAT_H
#define TORNADO_RUNTIME_SUPPORT_PROFILEFORMAT_H

#include "Support/Profile.h"

#include <span>

namespace tornado::runtime {

/// Valid JSON in any locale. Bytes of names that are not UTF-8 are taken as Latin-1.
std::string formatProfileJson(std::span<const LoopSummary> loops, double startupSeconds);

std::string formatProfileTable(std::span<const LoopSummary> loops, double startupSeconds);

} // namespace tornado::runtime

#endif
