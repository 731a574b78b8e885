#ifndef TORNADO_TOOLS_DOCTOR_H
#define TORNADO_TOOLS_DOCTOR_H

#include <iosfwd>

namespace tornado::driver {

/// Runs `tornado doctor`. Returns whether all checks have passed.
bool examineInstallation(std::ostream &out);

} // namespace tornado::driver

#endif
