#ifndef TORNADO_DRIVER_COMPILATION_H
#define TORNADO_DRIVER_COMPILATION_H

#include "tornado/Driver/Census.h"
#include "tornado/Driver/Files.h"
#include "tornado/Driver/HostCompiler.h"
#include "tornado/Driver/HostView.h"
#include "tornado/Driver/Invocation.h"
#include "tornado/Driver/Process.h"
#include "tornado/Driver/WrapperOptions.h"

namespace tornado::driver {

/// One command of the user's, and the runs of the host and the translator that can be made of it.
class Compilation {
public:
  Compilation(HostCompiler hostCompiler, Words arguments, const WrapperOptions &options);

  const HostCompiler host;
  const Invocation invocation;
  const WrapperOptions options;
  TemporaryFolder temporaries;

  /// A captured run of the host. Each gets the whole of standard input, if that is a source.
  Command hostCommand(const Words &arguments);

  /// The same, for a run whose diagnostics the user will see.
  Command visibleHostCommand(Words arguments);

  /// Where the text of a source can be read, as often as needed.
  std::string readablePath(const Input &source);

  /// Runs `-E` on a source, unless it is preprocessed already, and fills in `view`.
  Outcome preprocess(const Input &source, HostView &view);

  /// `emit` is one of the translator's forms of output, such as "glue". `extra` has further options
  /// for it.
  Outcome translate(const Input &source, const HostView &view, const Census &census,
                    const std::string &emit, const std::string &output, const Words &extra = {});

  /// A report has the warnings too, since they tell of the loops that get no kernel.
  bool showsWarnings() const { return options.report || !invocation.has({"-w"}); }

  /// Writes the C source that completes a linked whole program, which may be empty. `joining`
  /// has files with the link data of objects that it has yet to gain.
  Outcome finishProgram(const std::string &output, const Words &joining) const;

private:
  Command preprocessCommand(const Input &source, const std::string &output, const Words &extra);
  void askAboutOptions(Language language, HostView &view);
  std::optional<std::string> precompiledHeadersFolder(const Input &source);
  std::optional<std::string> textForClang(const Input &source, const HostView &view);
  Words translatorWords() const;
  const std::string &savedInput();

  std::string inputCopy;
};

/// Whether the translator failed by a fault of its own, and not over an error of the user's.
inline bool isInternalFault(const Outcome &translation) { return translation.status > 1; }

/// Names the cause of such a failure, in a sentence that ends with `activity`, such as "translating
/// 'a.c'". An incomplete installation is no fault of the translator's.
std::string describeFault(const Outcome &translation, const std::string &activity);

/// Runs the translator with these arguments.
Outcome runTranslator(const Words &arguments);

} // namespace tornado::driver

#endif
