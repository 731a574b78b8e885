#include "tornado/Driver/CacheStamp.h"

#include "tornado/Driver/Installation.h"
#include "tornado/Driver/Messages.h"
#include "tornado/Support/Text.h"

#include <unistd.h>

namespace tornado::driver {

static bool isRunByCache() {
  std::error_code ignored;
  const fs::path parent = fs::read_symlink("/proc/" + std::to_string(getppid()) + "/exe", ignored);
  return isOneOf(parent.filename().string(), {"ccache", "sccache", "buildcache"});
}

/// A program is known by its size and its age, as ccache knows the wrapper itself.
static std::string stampOf(const std::string &word) {
  const std::optional<std::string> program = findProgram(word);
  if (!program)
    return word + '\n';
  return std::to_string(fs::file_size(*program)) + ' ' +
         std::to_string(fs::last_write_time(*program).time_since_epoch().count()) + '\n';
}

void stampForCache(Compilation &compilation) {
  if (!compilation.invocation.has({"-E"}) || !isRunByCache())
    return;
  std::string identity = environmentValue("TORNADO_FLAGS") + '\n' + stampOf(translatorPath());
  for (const std::string &word : compilation.host.command({}, compilation.temporaries).words)
    identity += stampOf(word);
  const std::string stamp = "\n# 1 " + stringLiteral((dataFolder() / "for-ccache.h").string()) +
                            "\n/* " + std::to_string(std::hash<std::string>()(identity)) + " */\n";

  const Argument *output = compilation.invocation.findLast({"-o"});
  if (output && output->value != "-")
    writeFile(output->value, readFile(output->value) + stamp);
  else if (!writeAll(STDOUT_FILENO, stamp))
    throw Error("cannot write to standard output");
}

} // namespace tornado::driver
