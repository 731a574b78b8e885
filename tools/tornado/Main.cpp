#include "Subcommands.h"
#include "Support/Variables.h"
#include "tornado/Driver/Archivers.h"
#include "tornado/Driver/Messages.h"
#include "tornado/Driver/Signals.h"
#include "tornado/Driver/Wrapper.h"

#include <algorithm>
#include <unistd.h>

using namespace tornado::driver;

static int printWrapperHelp() {
  writeAll(STDOUT_FILENO,
           "Compiles and links as the host compiler does, and offloads marked loops.\n"
           "Usage: tornado-cc|tornado-c++ [OPTIONS] COMPILER_ARGUMENTS...\n"
           "       tornado [OPTIONS] COMPILER COMPILER_ARGUMENTS...\n\n"
           "Options, which may stand anywhere:\n" +
               describeWrapperOptions() +
               "\nEnvironment:\n"
               "  TORNADO_FLAGS               More of the options above\n"
               "  TORNADO_HOST_CC             The host compiler of tornado-cc (default: cc)\n"
               "  TORNADO_HOST_CXX            The host compiler of tornado-c++ (default: c++)\n");
  return 0;
}

/// Without a `host`, the first of the arguments names it.
static int wrap(std::optional<HostCompiler> host, const Words &arguments) {
  deferSignals();
  Words words = expandResponseFiles(arguments);
  const WrapperOptions options = takeWrapperOptions(words);
  if (options.help)
    return printWrapperHelp();
  if (options.version)
    return runSubcommand({"--version"});
  if (!host && words.empty())
    throw Error("no compiler follows the options; see 'tornado --help'");
  if (!host)
    host = HostCompiler::takeFrom(words);
  Compilation compilation(std::move(*host), std::move(words), options);
  return runWrapper(compilation);
}

static int dispatch(const std::string &programName, const Words &arguments) {
  if (isArchiverAlias(programName))
    return runArchiver(programName, arguments);
  if (!isNestedWrapper())
    tornado::runtime::warnOfUnknownVariables();
  if (auto host = HostCompiler::forAlias(programName))
    return wrap(std::move(host), arguments);
  if (arguments.empty())
    return runSubcommand(arguments);

  const std::string &first = arguments.front();
  const Words &names = subcommandNames();
  if (isWrapperOption(first))
    return wrap(std::nullopt, arguments);
  if (first.starts_with('-') || std::find(names.begin(), names.end(), first) != names.end())
    return runSubcommand(arguments);
  if (!findProgram(first) && !first.starts_with("tornado-"))
    throw Error("'" + first + "' is neither a compiler nor a command; the nearest command is '" +
                nearestWord(first, names) + "'");
  return wrap(std::nullopt, arguments);
}

int main(int argc, char **argv) {
  int status = 1;
  try {
    if (argc > 0)
      status = dispatch(fs::path(argv[0]).filename(), Words(argv + 1, argv + argc));
  } catch (const Interrupted &) {
    status = 1;
  } catch (const std::exception &error) {
    printError(error.what());
  }
  raiseDeferredSignal();
  return status;
}
