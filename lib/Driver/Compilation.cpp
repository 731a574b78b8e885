#include "tornado/Driver/Compilation.h"

#include "tornado/Driver/ClangFlags.h"
#include "tornado/Driver/IncludeWatch.h"
#include "tornado/Driver/Installation.h"
#include "tornado/Driver/LineMarker.h"
#include "tornado/Driver/Messages.h"
#include "tornado/Support/ExitStatuses.h"
#include "tornado/Support/HostMacros.h"

#include <algorithm>
#include <unistd.h>

namespace tornado::driver {

static const char *nameOf(Language language) { return language == Language::Cxx ? "c++" : "c"; }

/// Tornado's headers come last, so that they hide nothing but the library's <execution>.
static Invocation withOwnHeaders(Words arguments, bool isCxx, const WrapperOptions &options) {
  // CMake's `tornado_enable` adds this for the tools that read its commands.
  std::erase_if(arguments, [](const std::string &word) {
    return word.starts_with("-include") && word.ends_with("/share/tornado/for-editors.h");
  });
  Invocation given(arguments, isCxx);
  if (given.has({"-nostdinc"}) || std::ranges::none_of(given.inputs(), [](const Input *input) {
        return input->kind == InputKind::Source || input->kind == InputKind::Header;
      }))
    return given;
  if (options.fromStdPar)
    append(arguments, {"-isystem", includeFolder() / "tornado/stdpar"});
  // Clang has no <openacc.h>.
  if (options.fromOpenAcc)
    append(arguments, {"-idirafter", includeFolder() / "tornado/openacc"});
  // A native compiler searches there anyway, and a cross compiler must not.
  if (includeFolder() != "/usr/include")
    append(arguments, {"-idirafter", includeFolder()});
  return {std::move(arguments), isCxx};
}

Compilation::Compilation(HostCompiler hostCompiler, Words arguments, const WrapperOptions &options)
    : host(std::move(hostCompiler)),
      invocation(withOwnHeaders(std::move(arguments), host.isCxx(), options)), options(options) {}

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

Command Compilation::preprocessCommand(const Input &source, const std::string &output,
                                       const Words &extra) {
  Words arguments = invocation.optionsWithout(WritesRecord | NotForPreprocessing);
  append(arguments, extra);
  append(arguments, {"-E", "-v", "-w", "-o", output});
  if (source.languageOption != "none")
    append(arguments, {"-x", source.languageOption});
  arguments.push_back(source.path);
  Command command = hostCommand(arguments);
  command.environment.emplace_back("LC_ALL=C");
  return command;
}

/// Meson puts only gcc's precompiled header on the include path, and not the header that it was
/// made from. gcc knows where that is, if it wrote a dependency file then.
std::optional<std::string> Compilation::precompiledHeadersFolder(const Input &source) {
  const std::string output = temporaries.newPath("precompiled.i");
  const std::string rules = temporaries.newPath("precompiled.d");
  if (!run(preprocessCommand(source, output,
                             {"-fpch-preprocess", "-fpch-deps", "-MD", "-MF", rules}))
           .succeeded())
    return std::nullopt;
  const MappedFile text(output);
  for (const fs::path header : parsePrerequisites(readFile(rules)))
    if (contains(text.text(), '/' + header.filename().string() + ".gch\""))
      return fs::absolute(header).parent_path();
  return std::nullopt;
}

/// What the user's options mean shows in what the host says of itself under them.
void Compilation::askAboutOptions(Language language, HostView &view) {
  Words options;
  for (const Argument &argument : invocation.arguments())
    if (!argument.input && !(argument.traits & (WritesRecord | NotForPreprocessing)) &&
        !isOneOf(argument.name, {"-include", "-imacros", "-include-pch", "-fpreprocessed"}))
      append(options, argument.words);
  const auto ask = [&](const Words &question) {
    Words words = options;
    append(words, {"-w", "-x", nameOf(language)});
    append(words, question);
    return host.command(words, temporaries);
  };
  Process commands(ask({"-###", "-S", "/dev/null"}));

  std::string probe;
  for (const std::string name : featureTests)
    probe.append("#ifdef " + name)
        .append("\n#define " + (hostMacroPrefix + name))
        .append(" 1\n#endif\n");
  const std::string probeFile = temporaries.newPath("probe");
  writeFile(probeFile, probe);
  view.readMacros(run(ask({"-E", "-dM", probeFile})).output);
  view.readCommands(commands.wait().errors);
}

Outcome Compilation::preprocess(const Input &source, HostView &view) {
  view.language = source.language;
  if (source.kind == InputKind::Preprocessed) {
    view.preprocessed = readablePath(source);
    askAboutOptions(source.language, view);
    return {};
  }

  view.preprocessed = temporaries.newPath("host.i");
  Process preprocessor(preprocessCommand(source, view.preprocessed, {}));
  askAboutOptions(source.language, view);
  Outcome outcome = preprocessor.wait();
  if (!outcome.succeeded())
    if (const auto folder = precompiledHeadersFolder(source))
      outcome = run(preprocessCommand(source, view.preprocessed, {"-idirafter", *folder}));
  view.readVerboseOutput(outcome.errors, invocation);
  return outcome;
}

Words Compilation::translatorWords() const {
  Words words;
  if (options.report)
    words.emplace_back("--report");
  if (options.strict)
    words.emplace_back("--strict");
  if (invocation.wantsColor())
    words.emplace_back("--color");
  return words;
}

Outcome runTranslator(const Words &arguments) {
  Words words = {translatorPath()};
  append(words, arguments);
  try {
    return run({words});
  } catch (const Error &error) {
    return {words.front(), cannotStart, 0, "", std::string("error: ") + error.what() + "\n"};
  }
}

std::string describeFault(const Outcome &translation, const std::string &activity) {
  if (translation.status != cannotStart)
    return "internal fault while " + activity;
  return (isRegularFile(translatorPath()) ? "LLVM is missing, which Tornado needs for "
                                          : "the translator is missing, which Tornado needs for ") +
         activity;
}

/// A file with what Clang is to read, unless that is the source itself.
std::optional<std::string> Compilation::textForClang(const Input &source, const HostView &view) {
  // Some makefiles compile the output of `-E` under a source's name.
  if (source.kind == InputKind::Source && isRegularFile(readablePath(source)))
    if (const auto restored = withIncludesRestored(MappedFile(readablePath(source)).text(), view)) {
      std::string path = temporaries.newPath("restored");
      writeFile(path, *restored);
      return path;
    }
  return source.isStandardInput() ? std::optional(savedInput()) : std::nullopt;
}

Outcome Compilation::translate(const Input &source, const HostView &view, const Census &census,
                               const std::string &emit, const std::string &output,
                               const Words &extra) {
  Words words = translatorWords();
  if (options.report)
    words.push_back("--passed-over=" + std::to_string(census.loopsPassedOver()));
  append(words, extra);
  append(words, {"--emit=" + emit, std::string("--language=") + nameOf(view.language),
                 "--host-output=" + view.preprocessed, "--output=" + output});
  if (options.wholeProgram)
    words.emplace_back("--whole-program");
  if (options.libraries)
    words.emplace_back("--libraries");
  if (options.fromOpenMp)
    words.emplace_back("--openmp");
  if (options.fromOpenAcc)
    words.emplace_back("--openacc");
  if (options.automatic)
    words.emplace_back("--auto");
  // Guards would show in a report as branches on most lines.
  if (invocation.has({"--coverage", "-coverage", "-ftest-coverage"}))
    words.emplace_back("--no-guards");
  if (!showsWarnings())
    words.emplace_back("--no-warnings");
  if (const auto reason = hostOnlyReason(invocation, view))
    words.push_back("--host-only=" + *reason);
  if (const std::optional<std::string> text = textForClang(source, view))
    words.push_back("--source-text=" + *text);
  append(words, {source.path == "-" ? "<stdin>" : source.path, "--"});
  append(words, clangFlagsFor(invocation, view, temporaries));
  return runTranslator(words);
}

Outcome Compilation::finishProgram(const std::string &output, const Words &joining) const {
  Words words = translatorWords();
  for (const std::string &path : joining)
    words.push_back("--joining=" + path);
  append(words, {"--finish=" + invocation.linkedFile(), "--output=" + output});
  const Words forLinker = invocation.linkerOptions();
  for (size_t index = 0; index < forLinker.size(); ++index)
    if (const std::string &option = forLinker[index];
        option.starts_with("--wrap=") || option.starts_with("-wrap="))
      words.push_back("--wrapped=" + option.substr(option.find('=') + 1));
    else if (isOneOf(option, {"--wrap", "-wrap"}) && index + 1 < forLinker.size())
      words.push_back("--wrapped=" + forLinker[index + 1]);
  return runTranslator(words);
}

} // namespace tornado::driver
