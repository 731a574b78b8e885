#ifndef TORNADO_TOOLS_REPORT_MARKUP_H
#define TORNADO_TOOLS_REPORT_MARKUP_H

#include <string>

namespace tornado::report {

/// For HTML and SVG. All of the users' text reaches the markup through here, and none goes into an
/// attribute.
std::string element(const std::string &tag, std::string_view text, const char *attributes = "");

} // namespace tornado::report

#endif
