#include "tornado/Driver/Archivers.h"

#include "tornado/Driver/HostCompiler.h"
#include "tornado/Driver/Messages.h"

namespace tornado::driver {

/// The compiler's answer to an option such as `-print-prog-name=ar`.
static std::string askCompiler(const HostCompiler &host, const std::string &option) {
  TemporaryFolder unused;
  const std::string answer = run(host.command({option}, unused)).output;
  return answer.substr(0, answer.find('\n'));
}

/// Empty if the compiler is of the other family, or lacks the tool.
static Words archiverOf(const HostCompiler &host, bool isGcc, const std::string &tool) {
  if (!isGcc) {
    const std::string program = askCompiler(host, "-print-prog-name=llvm-" + tool);
    return isRegularFile(program) ? Words{program} : Words();
  }
  const std::string plugin = askCompiler(host, "-print-file-name=liblto_plugin.so");
  const auto program = findProgram(askCompiler(host, "-print-prog-name=" + tool));
  return program && isRegularFile(plugin) ? Words{*program, "--plugin", plugin} : Words();
}

bool isArchiverAlias(std::string_view programName) {
  return isOneOf(programName, {"tornado-gcc-ar", "tornado-gcc-ranlib", "tornado-llvm-ar",
                               "tornado-llvm-ranlib"});
}

int runArchiver(std::string_view programName, const Words &arguments) {
  const bool isGcc = contains(programName, "gcc");
  const std::string tool(programName.substr(programName.rfind('-') + 1));
  // The name does not tell which of these wrappers made the objects.
  for (const char *wrapper :
       {"tornado-cc", "tornado-c++", isGcc ? "tornado-gcc" : "tornado-clang"}) {
    Command command{.words = archiverOf(*HostCompiler::forAlias(wrapper), isGcc, tool),
                    .capture = false};
    if (command.words.empty())
      continue;
    append(command.words, arguments);
    return run(command).replay();
  }
  throw Error("'" + std::string(programName) + "' finds no '" + tool +
              "' for link-time optimisation beside the host compiler");
}

} // namespace tornado::driver
