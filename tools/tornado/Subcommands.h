#ifndef TORNADO_TOOLS_SUBCOMMANDS_H
#define TORNADO_TOOLS_SUBCOMMANDS_H

#include "tornado/Driver/Words.h"

namespace tornado::driver {

const Words &subcommandNames();

/// Parses the command line of `tornado` when it is no launcher, and returns the exit status.
int runSubcommand(Words arguments);

} // namespace tornado::driver

#endif
