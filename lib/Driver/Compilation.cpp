#include "tornado/Driver/Compilation.h"

#include "tornado/Driver/ClangFlags.h"
#include "tornado/Driver/Installation.h"
#include "tornado/Driver/Messages.h"

#include <unistd.h>

namespace tornado::driver {

static const char *nameOf(Language language) { return language == Language::Cxx ? "c++" : "c"; }

Compilation::Compilation(HostCompiler hostCompiler, Words arguments, const WrapperOptions &options)
    : host(std::move(hostCompiler)), invocation(std::move(arguments), host.isCxx()),
      options(options) {}

const std::string &Compilation::savedInput() {
  if (inputCopy.empty()) {
    inputCopy = temporaries.newPath("stdin");
    writeFile(inputCopy, readAll(STDIN_FILENO).value_or(""));
  }
  return inputCopy;
}

std::string Compilation::readablePath(const Input &source) {
  return source.isStandardInput() ? savedInput() : source.path;
}

Command Compilation::hostCommand(const Words &arguments) {
  Command command = host.command(arguments, temporaries);
  for (const Input *input : invocation.inputs())
    if (input->isStandardInput())
      command.input = savedInput();
  return command;
}

Command Compilation::visibleHostCommand(Words arguments) {
  // The host cannot see the terminal behind the capture.
  if (terminalShowsColor() && invocation.wantsColor())
    arguments.emplace_back("-fdiagnostics-color=always");
  return hostCommand(arguments);
}

Outcome Compilation::preprocess(const Input &source, HostView &view) {
  view.language = source.language;
  if (source.kind == InputKind::Preprocessed) {
    view.preprocessed = readablePath(source);
    return {};
  }

  view.preprocessed = temporaries.newPath("host.i");
  Words arguments = invocation.optionsWithout(WritesRecord | NotForPreprocessing);
  append(arguments, {"-E", "-v", "-w", "-o", view.preprocessed});
  if (source.languageOption != "none")
    append(arguments, {"-x", source.languageOption});
  arguments.push_back(source.path);
  Command command = hostCommand(arguments);
  command.environment.emplace_back("LC_ALL=C");
  Process preprocessor(command);

  // The host's default standard and its version of OpenMP show only in its macros.
  Words query;
  for (const Argument &argument : invocation.arguments())
    if (isOneOf(argument.name, {"-fopenmp", "-fno-openmp"}) ||
        argument.name.starts_with("-fopenmp=") || argument.name.starts_with("-fopenmp-version="))
      query.push_back(argument.name);
  if (!query.empty() || !invocation.has({"-std=", "-ansi"})) {
    append(query, {"-E", "-dM", "-x", nameOf(source.language), "/dev/null"});
    view.readMacros(run(hostCommand(query)).output);
  }

  Outcome outcome = preprocessor.wait();
  view.readVerboseOutput(outcome.errors, invocation);
  return outcome;
}

Words Compilation::translatorWords() const {
  Words words = {translatorPath()};
  if (options.report)
    words.emplace_back("--report");
  if (options.strict)
    words.emplace_back("--strict");
  if (invocation.wantsColor())
    words.emplace_back("--color");
  return words;
}

static Outcome runTranslator(const Words &words) {
  try {
    return run({words});
  } catch (const Error &error) {
    constexpr int cannotRun = 127;
    return {words.front(), cannotRun, 0, "", std::string("error: ") + error.what() + "\n"};
  }
}

Outcome Compilation::translate(const Input &source, const HostView &view, const std::string &emit,
                               const std::string &output, const Words &extra) {
  Words words = translatorWords();
  append(words, extra);
  append(words, {"--emit=" + emit, std::string("--language=") + nameOf(view.language),
                 "--host-output=" + view.preprocessed, "--output=" + output});
  if (options.wholeProgram)
    words.emplace_back("--whole-program");
  if (invocation.has({"-w"}))
    words.emplace_back("--no-warnings");
  if (const auto reason = hostOnlyReason(invocation, view))
    words.push_back("--host-only=" + *reason);
  if (source.isStandardInput())
    words.push_back("--source-text=" + savedInput());
  append(words, {source.path == "-" ? "<stdin>" : source.path, "--"});
  append(words, clangFlagsFor(invocation, view, temporaries));
  return runTranslator(words);
}

Outcome Compilation::finishProgram(const std::string &output) const {
  Words words = translatorWords();
  append(words, {"--finish=" + invocation.linkedFile(), "--output=" + output});
  return runTranslator(words);
}

} // namespace tornado::driver
