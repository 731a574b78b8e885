#include "SingleSource.h"

#include "CompileDatabase.h"
#include "tornado/Driver/Messages.h"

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

std::optional<std::string> translateAlone(Compilation &compilation, const Input &source,
                                          const std::string &emit, const Words &extra) {
  Process check(syntaxCheck(compilation, source));
  const std::string result = compilation.temporaries.newPath("result");
  HostView view;
  const Outcome preprocessing = compilation.preprocess(source, view);
  const Census census(MappedFile(view.preprocessed).text(), compilation.options);
  const Outcome translation = preprocessing.succeeded()
                                  ? compilation.translate(source, view, census, emit, result, extra)
                                  : Outcome();

  if (const Outcome checked = check.wait(); !checked.succeeded()) {
    checked.replay();
    return std::nullopt;
  }
  if (!preprocessing.succeeded())
    throw Error("cannot preprocess '" + source.path + "': " + preprocessing.firstError());
  if (isInternalFault(translation))
    throw Error(describeFault(translation, "translating '" + source.path + "'") + ": " +
                translation.firstError());
  writeAll(STDERR_FILENO, census.notices(compilation.showsWarnings()));
  return translation.replay() == 0 ? std::optional(readFile(result)) : std::nullopt;
}

int withCompilationOf(const std::string &source, const std::string &buildFolder, const Words &flags,
                      const std::function<int(Compilation &, const Input &)> &use) {
  if (source != "-" && !isRegularFile(source))
    throw Error("there is no file '" + source + "'");
  const fs::path sourcePath = fs::absolute(source);

  const bool fromDatabase = !buildFolder.empty();
  Words words;
  if (fromDatabase) {
    CompileCommand command = findCompileCommand(buildFolder, sourcePath);
    fs::current_path(command.folder);
    words = std::move(command.words);
  }
  append(words, flags);
  if (!fromDatabase)
    words.push_back(source.starts_with('-') && source != "-" ? sourcePath.string() : source);
  words = expandResponseFiles(words);

  WrapperOptions options = takeWrapperOptions(words);
  // The result is built without the wrapper, so no link would finish its kernels.
  options.wholeProgram = false;
  if (words.empty() || Invocation(words, false).inputs().empty())
    throw Error("the flags for '" + source + "' end in an option that lacks its value");

  HostCompiler host = fromDatabase ? HostCompiler::takeFrom(words) : defaultHostFor(words);
  Compilation compilation(std::move(host), words, options);
  for (const Input *input : compilation.invocation.sources())
    if (input->path == source || isSameFile(input->path, sourcePath))
      return use(compilation, *input);
  throw Error("cannot tell that '" + source + "' is C or C++; add '-- -x c' or '-- -x c++'");
}

} // namespace tornado::driver
