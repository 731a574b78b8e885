// How a driver's messages come to name the user's own file and line.
#ifndef TORNADO_RUNTIME_DEVICE_BUILDLOG_H
#define TORNADO_RUNTIME_DEVICE_BUILDLOG_H

#include <string>

namespace tornado::runtime {

/// The line to put before the text of this file.
std::string lineDirectiveFor(const std::string &path);

/// Applies such a first line of the source to the log of a driver that ignores it, as NVIDIA's
/// does.
std::string withUsersPlaces(std::string log, std::string_view source);

} // namespace tornado::runtime

#endif
