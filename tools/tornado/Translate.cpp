#include "Translate.h"

#include "SingleSource.h"
#include "tornado/Driver/MarkSearch.h"
#include "tornado/Driver/Messages.h"
#include "tornado/Driver/Signals.h"

#include <unistd.h>

namespace tornado::driver {

static int translateInto(Compilation &compilation, const Input &source, const std::string &emit,
                         const std::string &output) {
  Words destination;
  if (output != "-" && !output.starts_with("/dev/"))
    destination = {"--destination=" + fs::path(output).parent_path().string()};
  const std::optional<std::string> result = translateAlone(compilation, source, emit, destination);
  if (!result)
    return 1;
  for (const std::string &header : compilation.invocation.valuesOf({"-include"}))
    if (emit == "source" && hasMark(MappedFile(header).text()))
      printWarning("the marked loops of '" + header +
                   "' stay on the host; use #include instead of -include");

  if (output != "-")
    writeFile(output, *result);
  else if (!writeAll(STDOUT_FILENO, *result))
    throw Error("cannot write to standard output");
  return 0;
}

int translate(const TranslateRequest &request) {
  deferSignals();
  if (isSameFile(request.source, request.output))
    throw Error("the output '" + request.output + "' would overwrite the input");
  const std::string output = request.output == "-" ? "-" : fs::absolute(request.output).string();
  Words flags;
  if (request.report)
    flags.emplace_back("--tornado-report");
  if (request.strict)
    flags.emplace_back("--tornado-strict");
  append(flags, request.flags);
  return withCompilationOf(request.source, request.buildFolder, flags,
                           [&](Compilation &compilation, const Input &source) {
                             return translateInto(compilation, source, request.emit, output);
                           });
}

} // namespace tornado::driver
