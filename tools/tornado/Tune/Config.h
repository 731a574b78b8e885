// The properties that a genome stands for.
#ifndef TORNADO_TOOLS_TUNE_CONFIG_H
#define TORNADO_TOOLS_TUNE_CONFIG_H

#include <map>
#include <string>

namespace tornado::tune {

/// Values by loop and then by key. The loop "" is the whole program, and no entry is the defaults.
using Config = std::map<std::string, std::map<std::string, std::string>>;

Config allOn(const std::string &device);

/// What TORNADO_CONFIG reads.
std::string formatToml(const Config &config);

/// One line for people.
std::string describe(const Config &config);

} // namespace tornado::tune

#endif
