#include "Subcommands.h"

#include "Device/DeviceList.h"
#include "Report/Report.h"
#include "Translate.h"
#include "tornado/Bundle/Inspect.h"
#include "tornado/Driver/Files.h"
#include "tornado/Driver/Messages.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>

namespace tornado::driver {

const Words &subcommandNames() {
  static const Words names = {"translate", "inspect", "devices", "report"};
  return names;
}

static CLI::App *addTranslate(CLI::App &app, TranslateRequest &request) {
  CLI::App *command =
      app.add_subcommand("translate", "Write a source file with its kernels inside");
  command->add_option("FILE", request.source, "A C or C++ source file")->required();
  command->add_option("-o,--output", request.output, "The file to write, or - for standard output")
      ->required();
  command->add_option("--emit", request.emit, "What to write (default: source)")
      ->check(CLI::IsMember({"source", "opencl", "bundle"}));
  command->add_option("-p", request.buildFolder,
                      "Take the compiler and its flags from this folder's compile_commands.json");
  command->footer("Compiler flags for FILE go last, after --. Build the result with\n"
                  "  cc OUT $(pkg-config --cflags --libs tornado)");
  command->add_flag("--report,--tornado-report", request.report,
                    "Say how each marked loop was parallelised");
  command->add_flag("--strict,--tornado-strict", request.strict,
                    "Make a marked loop with no kernel an error");
  return command;
}

static CLI::App *addReport(CLI::App &app, report::Request &request) {
  CLI::App *command =
      app.add_subcommand("report", "Turn a profile into a table, an HTML page or a trace");
  command->add_option("PROFILE", request.profile, "What TORNADO_PROFILE=NAME.json wrote")
      ->required();
  command->add_option("--html", request.html, "Write a page with a timeline, or - to print it")
      ->type_name("FILE");
  command->add_option("--trace", request.trace, "Write a trace for Perfetto, or - to print it")
      ->type_name("FILE");
  command->add_flag("--all-copies", request.allCopies, "List all copies, not the ten costliest");
  command->footer("With neither --html nor --trace, it prints the table.");
  return command;
}

static void inspect(const std::string &path, bool brief) {
  const std::string contents = readFile(path);
  try {
    bundle::inspect(contents, !brief, std::cout);
  } catch (const std::runtime_error &error) {
    throw Error(path + ": " + error.what());
  }
}

int runSubcommand(Words arguments) {
  CLI::App app("Runs C and C++ loops marked '#pragma tornado parallel' on OpenCL devices.",
               "tornado");
  app.set_version_flag("--version", "tornado " TORNADO_VERSION);
  app.require_subcommand(0, 1);

  TranslateRequest request;
  const CLI::App *translateCommand = addTranslate(app, request);

  std::string inspected;
  bool brief = false;
  CLI::App *inspectCommand = app.add_subcommand("inspect", "Show the loops and kernels in a file");
  inspectCommand->add_option("FILE", inspected, "A bundle, an object file or a program")
      ->required();
  inspectCommand->add_flag("--brief", brief, "Leave out the kernels' source");

  const CLI::App *devicesCommand = app.add_subcommand("devices", "List the OpenCL devices");

  report::Request reportRequest;
  const CLI::App *reportCommand = addReport(app, reportRequest);

  // Set last, because subcommands inherit it.
  app.footer("To compile, put tornado in front of the compiler, or use tornado-cc or tornado-c++:\n"
             "  tornado gcc -O2 saxpy.c -o saxpy\n"
             "'tornado-cc --tornado-help' lists the options for that.");

  if (!arguments.empty() && arguments.front() == "translate") {
    const auto separator = std::find(arguments.begin(), arguments.end(), "--");
    if (separator != arguments.end())
      request.flags.assign(separator + 1, arguments.end());
    arguments.erase(separator, arguments.end());
  }
  try {
    std::reverse(arguments.begin(), arguments.end());
    app.parse(arguments);
  } catch (const CLI::Success &helpOrVersion) {
    return app.exit(helpOrVersion);
  } catch (const CLI::ParseError &error) {
    throw Error(std::string(error.what()) + "; see --help");
  }

  if (*translateCommand)
    return translate(request);
  if (*inspectCommand) {
    inspect(inspected, brief);
  } else if (*devicesCommand) {
    runtime::printDevices(std::cout);
  } else if (*reportCommand) {
    report::run(reportRequest, std::cout);
  } else {
    std::cerr << app.help();
    return 1;
  }
  if (!std::cout.flush())
    throw Error("cannot write to standard output");
  return 0;
}

} // namespace tornado::driver
