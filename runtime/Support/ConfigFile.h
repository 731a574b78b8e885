// The TOML file that TORNADO_CONFIG names. Errors are std::invalid_argument, for the user.
#ifndef TORNADO_RUNTIME_SUPPORT_CONFIGFILE_H
#define TORNADO_RUNTIME_SUPPORT_CONFIGFILE_H

#include "Support/Properties.h"

namespace tornado::runtime {

PropertySet readConfigFile(const std::string &path);

/// `path` is only for messages.
PropertySet parseConfig(std::string_view contents, const std::string &path);

} // namespace tornado::runtime

#endif
