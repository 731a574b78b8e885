#ifndef TORNADO_TOOLS_PATCH_H
#define TORNADO_TOOLS_PATCH_H

#include <set>
#include <string>
#include <string_view>

namespace tornado::driver {

/// The unified diff that puts a line above what starts at each of these offsets of a file's text.
std::string patchInserting(std::string_view inserted, const std::set<std::size_t> &offsets,
                           std::string_view text, const std::string &path);

} // namespace tornado::driver

#endif
