#include "Subcommands.h"

#include "Device/DeviceList.h"
#include "Doctor.h"
#include "Report/Report.h"
#include "Suggest.h"
#include "Translate.h"
#include "Tune/Tune.h"
#include "tornado/Bundle/Inspect.h"
#include "tornado/Driver/Files.h"
#include "tornado/Driver/Messages.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>

namespace tornado::driver {

const Words &subcommandNames() {
  static const Words names = {"translate", "inspect", "devices", "doctor",
                              "report",    "suggest", "tune"};
  return names;
}

static CLI::App *addSuggest(CLI::App &app, SuggestRequest &request) {
  CLI::App *command =
      app.add_subcommand("suggest", "Write a patch that marks the independent loops");
  command->add_option("FILE", request.sources, "C or C++ source files");
  command->add_option(
      "-p", request.buildFolder,
      "Take the flags, and by default the files, from this folder's compile_commands.json");
  command->footer(
      "Compiler flags go last, after --. Standard error says why each other loop is left.\n"
      "  tornado suggest solver.c -- -Iinclude | patch -p0");
  return command;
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

/// Unlike CLI::Range, it refuses NaN and says plainly what it wants.
static CLI::Validator numberIn(double least, double most, const std::string &wanted) {
  auto check = [=](const std::string &text) {
    double number = 0;
    return CLI::detail::lexical_cast(text, number) && number >= least && number <= most
               ? ""
               : "'" + text + "' is not " + wanted;
  };
  return {check, ""};
}

static CLI::App *addTune(CLI::App &app, tune::Request &request) {
  CLI::App *command = app.add_subcommand("tune", "Search for a program's fastest settings");
  auto add = [&](const char *name, const char *type, auto &value, const char *help) {
    return command->add_option(name, value, help)->type_name(type)->capture_default_str();
  };
  const CLI::Validator seconds = numberIn(1e-3, 1e9, "a number of seconds above 0"),
                       fraction = numberIn(0, 1, "a number from 0 to 1");
  add("-o,--output", "FILE", request.output, "The settings to write, for TORNADO_CONFIG");
  add("--plot", "FILE", request.plot, "The plot of the generations (default: OUTPUT's name, .svg)");
  add("--state", "FILE", request.state,
      "What --resume reads (default: OUTPUT's name, .state.json)");
  command->add_flag("--resume", request.resume, "Continue the last search of this command");
  add("--budget", "SECONDS", request.budgetSeconds, "The time for all runs")->check(seconds);
  add("--timeout", "SECONDS", request.timeoutSeconds,
      "The time for one run (default: twice the best, and time to build kernels)")
      ->check(seconds);
  add("--input", "FILE", request.input, "Standard input for each run");

  CLI::Option *reference =
      add("--reference", "FILE", request.reference, "The right output, to save the host's run");
  add("--host-timeout", "SECONDS", request.hostTimeoutSeconds,
      "The time for the host's run, on top of the budget (default: a fifth of the budget)")
      ->check(seconds)
      ->excludes(reference);
  tune::ComparisonOptions &comparison = request.comparison;
  add("--ignore", "PATTERN", comparison.ignored,
      "Do not compare the lines that match, as in grep -E")
      ->default_str("")
      ->allow_extra_args(false);
  add("--time-from", "PATTERN", comparison.timeFrom,
      "Minimise the seconds that the program prints after this");
  add("--tolerance", "NUMBER", comparison.tolerance, "The relative error that numbers may have")
      ->check(fraction);
  add("--absolute-tolerance", "NUMBER", comparison.absoluteTolerance, "An error that always passes")
      ->check(numberIn(0, 1e300, "a number from 0 up"));

  tune::SearchOptions &search = request.search;
  add("--seed", "NUMBER", search.seed, "The start of the random choices")
      ->check(numberIn(0, 0x1p64, "a whole number from 0 up"));
  add("--population", "NUMBER", search.population, "The genomes in a generation")
      ->check(numberIn(2, 1e4, "a whole number from 2 to 10000"));
  add("--generations", "NUMBER", search.generations, "The most generations")
      ->check(numberIn(1, 1e4, "a whole number from 1 to 10000"));
  add("--crossover", "CHANCE", search.crossover, "That two parents swap genes")->check(fraction);
  add("--mutation", "CHANCE", search.mutation, "That a gene changes")->check(fraction);
  command->footer("The command goes last, after --, and no shell reads it:\n"
                  "  tornado tune --ignore '^time:' -- ./solver 1000");
  return command;
}

/// Removes the first `--` and what follows, which it returns.
static Words takeAfterSeparator(Words &arguments) {
  const auto separator = std::find(arguments.begin(), arguments.end(), "--");
  Words rest(separator + (separator != arguments.end()), arguments.end());
  arguments.erase(separator, arguments.end());
  return rest;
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
  const CLI::App *doctorCommand =
      app.add_subcommand("doctor", "Check the installation, and say how to mend it");

  report::Request reportRequest;
  const CLI::App *reportCommand = addReport(app, reportRequest);

  SuggestRequest suggestRequest;
  const CLI::App *suggestCommand = addSuggest(app, suggestRequest);

  tune::Request tuneRequest;
  const CLI::App *tuneCommand = addTune(app, tuneRequest);

  // Set last, because subcommands inherit it.
  app.footer("To compile, put tornado in front of the compiler, or use tornado-cc or tornado-c++:\n"
             "  tornado gcc -O2 saxpy.c -o saxpy\n"
             "'tornado-cc --tornado-help' lists the options for that.");

  const std::string name = arguments.empty() ? "" : arguments.front();
  if (name == "translate")
    request.flags = takeAfterSeparator(arguments);
  if (name == "suggest")
    suggestRequest.flags = takeAfterSeparator(arguments);
  if (name == "tune")
    tuneRequest.command = takeAfterSeparator(arguments);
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
  if (*suggestCommand)
    return suggest(suggestRequest);
  if (*doctorCommand)
    return examineInstallation(std::cout) ? 0 : 1;
  if (*inspectCommand) {
    inspect(inspected, brief);
  } else if (*devicesCommand) {
    runtime::printDevices(std::cout);
  } else if (*reportCommand) {
    report::run(reportRequest, std::cout);
  } else if (*tuneCommand) {
    tune::run(tuneRequest, std::cout);
  } else {
    std::cerr << app.help();
    return 1;
  }
  if (!std::cout.flush())
    throw Error("cannot write to standard output");
  return 0;
}

} // namespace tornado::driver
