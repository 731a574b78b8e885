#ifndef TORNADO_TOOLS_REPORT_PAGE_H
#define TORNADO_TOOLS_REPORT_PAGE_H

#include "Support/ProfileData.h"

namespace tornado::report {

/// An HTML page that needs no other file. Only its timeline needs scripts.
std::string formatPage(const runtime::ProfileData &profile, const std::string &title);

} // namespace tornado::report

#endif
