#ifndef TORNADO_RUNTIME_SUPPORT_PROFILEFORMAT_H
#define TORNADO_RUNTIME_SUPPORT_PROFILEFORMAT_H

#include "Support/ProfileData.h"

namespace tornado::runtime {

/// Valid JSON in any locale. Bytes of names that are not UTF-8 become U+FFFD.
std::string formatProfileJson(const ProfileData &profile);

} // namespace tornado::runtime

#endif
