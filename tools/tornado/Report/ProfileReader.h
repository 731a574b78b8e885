#ifndef TORNADO_TOOLS_REPORT_PROFILEREADER_H
#define TORNADO_TOOLS_REPORT_PROFILEREADER_H

#include "Support/ProfileData.h"

namespace tornado::report {

/// Unknown fields are ignored, and most may be missing. In the result, all text is valid UTF-8 and
/// all indices are in range. Throws std::invalid_argument with a message for the user.
runtime::ProfileData parseProfile(std::string_view contents);

} // namespace tornado::report

#endif
