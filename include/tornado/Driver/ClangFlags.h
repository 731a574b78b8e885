#ifndef TORNADO_DRIVER_CLANGFLAGS_H
#define TORNADO_DRIVER_CLANGFLAGS_H

#include "tornado/Driver/Files.h"
#include "tornado/Driver/HostView.h"
#include "tornado/Driver/Invocation.h"

#include <optional>
#include <string>

namespace tornado::driver {

/// The flags that make Clang read a source as the host does. All are known to Clang 19.
Words clangFlagsFor(const Invocation &invocation, const HostView &view,
                    TemporaryFolder &temporaries);

/// What no flag of Clang's can mirror, such as "the flag -ftrapv", if there is any.
std::optional<std::string> hostOnlyReason(const Invocation &invocation, const HostView &view);

/// Those of the reasons above that rule out even the glue that counts a loop's runs on the host.
std::optional<std::string> plainObjectReason(const Invocation &invocation, const HostView &view);

} // namespace tornado::driver

#endif
