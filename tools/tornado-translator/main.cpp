// The only program that links LLVM. The driver runs it, and takes status 1 for an error of the
// user's and any other failure for one of Tornado's.
#include "tornado/Frontend/ClangHeaders.h"
#include "tornado/Support/ExitStatuses.h"
#include "tornado/Support/Faults.h"
#include "tornado/Translator/Translator.h"

#include <CLI/CLI.hpp>
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/thread.h>

#include <fstream>
#include <iostream>
#include <sstream>

using namespace tornado;

namespace {

constexpr int userError = 1;
/// Passes recurse along chains of values, and Clang along the program's nesting.
constexpr unsigned stackBytes = 512 << 20;

std::string readFile(const std::string &path) {
  std::ifstream file(path, std::ios::binary);
  std::ostringstream contents;
  if (!file)
    throw std::runtime_error("cannot read '" + path + "'");
  contents << file.rdbuf();
  return std::move(contents).str();
}

void writeFile(const std::string &path, const std::string &text) {
  if (!(std::ofstream(path, std::ios::binary) << text << std::flush))
    throw std::runtime_error("cannot write '" + path + "'");
}

int run(int count, char **arguments) {
  if (clangResourceFolder().empty()) {
    std::cerr << "error: Clang's own headers, such as stddef.h, are not beside its library\n";
    return cannotStart;
  }
  TranslationOptions options;
  std::string language, hostOutput, output, sourceText, linked, linkData;
  std::vector<std::string> wrapped, joining;
  bool noWarnings = false;
  using Output = TranslationOptions::Output;
  const std::map<std::string, Output> outputs{{"glue", Output::Glue},
                                              {"source", Output::Source},
                                              {"opencl", Output::OpenCl},
                                              {"bundle", Output::Bundle},
                                              {"suggestions", Output::Suggestions}};

  CLI::App app("Translates one file for Tornado's driver.");
  app.set_version_flag("--version", "LLVM " LLVM_VERSION_STRING ", with Clang's headers in " +
                                        clangResourceFolder());
  app.add_option("--emit", options.output, "What to write")
      ->transform(CLI::CheckedTransformer(outputs));
  app.add_option("--language", language, "c or c++");
  app.add_option("--host-output", hostOutput, "The source after the host compiler's preprocessor");
  app.add_option("--output", output, "The file to write")->required();
  app.add_option("--destination", options.destination, "The folder for translated source");
  app.add_option("--host-only", options.hostOnly, "Why all loops must stay on the host");
  app.add_option("--source-text", sourceText, "A file with the source's contents");
  app.add_option("--finish", linked, "Make the kernels that this linked program still lacks");
  app.add_option("--link-data", linkData, "A file for what the object will tell the link");
  app.add_option("--joining", joining, "Such a file, of an object that the program will gain");
  app.add_option("--wrapped", wrapped, "A symbol that the linker wraps");
  app.add_option("--passed-over", options.loopsPassedOver, "How many loops no option takes");
  app.add_flag("--report", options.report.remarks, "Describe each loop");
  app.add_flag("--strict", options.report.strict, "Fail if a loop gets no kernel");
  app.add_flag("--whole-program", options.frontend.wholeProgram,
               "Keep the file's IR for the link step");
  app.add_flag("--libraries", options.wrapsLibraries, "Have the link wrap calls of libraries");
  app.add_flag("--openmp", options.frontend.adoption.openMp, "Take OpenMP's loops as marked");
  app.add_flag("--openacc", options.frontend.adoption.openAcc, "Take OpenACC's loops as marked");
  app.add_flag("--auto", options.frontend.adoption.isAutomatic, "Find independent loops");
  app.add_flag("!--no-guards", options.frontend.guards, "Copy data at each loop");
  app.add_flag("--color", options.report.color, "Colour diagnostics");
  app.add_flag("--no-warnings", noWarnings, "Print no warnings");
  app.add_option("source", options.frontend.source, "The source file, then -- and Clang's flags");

  char **flags = std::find(arguments, arguments + count, std::string_view("--"));
  CLI11_PARSE(app, int(flags - arguments), arguments);
  options.frontend.clangFlags.assign(std::min(flags + 1, arguments + count), arguments + count);
  options.frontend.isCxx = language == "c++";
  options.frontend.color = options.report.color;
  options.report.warnings = !noWarnings;
  if (!sourceText.empty())
    options.frontend.sourceText = readFile(sourceText);

  if (!linked.empty()) {
    std::string program = readFile(linked);
    for (const std::string &path : joining)
      program += readFile(path);
    const std::optional<std::string> text = finishProgram(linked, program, wrapped, options.report);
    if (text)
      writeFile(output, *text);
    return text ? 0 : userError;
  }
  options.frontend.hostOutput = readFile(hostOutput);
  const std::optional<Translated> translated = translate(options);
  if (!translated)
    return userError;
  writeFile(output, translated->text);
  if (!linkData.empty())
    writeFile(linkData, translated->linkData);
  return 0;
}

int runOnLargeStack(int count, char **arguments) {
  llvm::install_fatal_error_handler([](void *, const char *reason, bool) {
    std::cerr << "tornado: internal error: " << reason << '\n';
    std::_Exit(internalError);
  });
  int status = internalError;
  llvm::thread(std::optional(stackBytes), [&] {
    try {
      status = run(count, arguments);
    } catch (const std::exception &error) {
      std::cerr << "tornado: internal error: " << error.what() << '\n';
    }
  }).join();
  std::cout.flush();
  return status;
}

} // namespace

int main(int count, char **arguments) {
  // Nothing is left to write, and taking LLVM's state apart costs time.
  std::_Exit(retryWithoutFaultyLoops([&] { return runOnLargeStack(count, arguments); }));
}
