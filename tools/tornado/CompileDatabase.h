#ifndef TORNADO_TOOLS_COMPILEDATABASE_H
#define TORNADO_TOOLS_COMPILEDATABASE_H

#include "tornado/Driver/Files.h"
#include "tornado/Driver/Words.h"

namespace tornado::driver {

struct CompileCommand {
  /// Where it runs.
  fs::path folder;
  fs::path source;
  Words words;
};

/// Looks a source up in a compile_commands.json, given as that file or as its folder.
CompileCommand findCompileCommand(const fs::path &database, const fs::path &source);

/// Its C and C++ files, each once, with absolute paths.
Words listSources(const fs::path &database);

} // namespace tornado::driver

#endif
