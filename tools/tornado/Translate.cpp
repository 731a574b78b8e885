#include "Translate.h"

#include "CompileDatabase.h"
#include "tornado/Driver/Compilation.h"
#include "tornado/Driver/MarkSearch.h"
#include "tornado/Driver/Messages.h"
#include "tornado/Driver/Signals.h"

#include <unistd.h>

namespace tornado::driver {

static HostCompiler defaultHostFor(const Words &arguments) {
  const Invocation invocation(arguments, false);
  const bool cxx = invocation.inputs().back()->language == Language::Cxx;
  return *HostCompiler::forAlias(cxx ? "tornado-c++" : "tornado-cc");
}

/// The host's own check of the source, so that the user's errors read as they always do.
static Command syntaxCheck(Compilation &compilation, const Input &source) {
  Words arguments = compilation.invocation.optionsWithout(WritesRecord | NotForPreprocessing);
  append(arguments, {"-fsyntax-only", "-w", "-x", source.languageOption, source.path});
  return compilation.visibleHostCommand(arguments);
}

static int translateInto(Compilation &compilation, const Input &source, const std::string &emit,
                         const std::string &output) {
  Process check(syntaxCheck(compilation, source));
  const std::string result = compilation.temporaries.newPath("result");
  HostView view;
  const Outcome preprocessing = compilation.preprocess(source, view);
  Words destination;
  if (output != "-" && !output.starts_with("/dev/"))
    destination = {"--destination=" + fs::path(output).parent_path().string()};
  const Outcome translation = preprocessing.succeeded()
                                  ? compilation.translate(source, view, emit, result, destination)
                                  : Outcome();

  if (const Outcome checked = check.wait(); !checked.succeeded())
    return checked.replay();
  if (!preprocessing.succeeded())
    throw Error("cannot preprocess '" + source.path + "': " + preprocessing.firstError());
  if (isInternalFault(translation))
    throw Error("internal fault while translating '" + source.path +
                "': " + translation.firstError());
  if (translation.replay() != 0)
    return 1;
  for (const std::string &header : compilation.invocation.valuesOf({"-include"}))
    if (emit == "source" && hasMark(MappedFile(header).text()))
      printWarning("the marked loops of '" + header +
                   "' stay on the host; use #include instead of -include");

  if (output != "-")
    writeFile(output, readFile(result));
  else if (!writeAll(STDOUT_FILENO, readFile(result)))
    throw Error("cannot write to standard output");
  return 0;
}

int translate(const TranslateRequest &request) {
  deferSignals();
  if (request.source != "-" && !isRegularFile(request.source))
    throw Error("there is no file '" + request.source + "'");
  if (isSameFile(request.source, request.output))
    throw Error("the output '" + request.output + "' would overwrite the input");
  const std::string output = request.output == "-" ? "-" : fs::absolute(request.output).string();
  const fs::path sourcePath = fs::absolute(request.source);

  const bool fromDatabase = !request.buildFolder.empty();
  Words words;
  if (fromDatabase) {
    CompileCommand command = findCompileCommand(request.buildFolder, sourcePath);
    fs::current_path(command.folder);
    words = std::move(command.words);
  }
  append(words, request.flags);
  if (!fromDatabase)
    words.push_back(request.source.starts_with('-') && request.source != "-" ? sourcePath.string()
                                                                             : request.source);
  words = expandResponseFiles(words);

  WrapperOptions options = takeWrapperOptions(words);
  options.report |= request.report;
  options.strict |= request.strict;
  // The result is built without the wrapper, so no link would finish its kernels.
  options.wholeProgram = false;
  if (words.empty() || Invocation(words, false).inputs().empty())
    throw Error("the flags for '" + request.source + "' end in an option that lacks its value");

  HostCompiler host = fromDatabase ? HostCompiler::takeFrom(words) : defaultHostFor(words);
  Compilation compilation(std::move(host), words, options);
  for (const Input *source : compilation.invocation.sources())
    if (source->path == request.source || isSameFile(source->path, sourcePath))
      return translateInto(compilation, *source, request.emit, output);
  throw Error("cannot tell that '" + request.source +
              "' is C or C++; add '-- -x c' or '-- -x c++'");
}

} // namespace tornado::driver
