// The whole way from a source file to glue and kernels.
#ifndef TORNADO_TRANSLATOR_TRANSLATOR_H
#define TORNADO_TRANSLATOR_TRANSLATOR_H

#include "tornado/Frontend/Frontend.h"

namespace tornado {

struct ReportOptions {
  bool remarks = false, strict = false, warnings = true, color = false;
};

struct TranslationOptions {
  enum class Output { Glue, Source, OpenCl, Bundle, Suggestions };
  Output output = Output::Glue;
  FrontendOptions frontend;
  ReportOptions report;
  bool wrapsLibraries = false;
  /// The loops that no option takes, for the count of the report.
  unsigned loopsPassedOver = 0;
  /// A flag that keeps all loops on the host, or empty.
  std::string hostOnly;
  /// Where translated source will be kept, or empty if that is beside the original.
  std::string destination;
};

struct Translated {
  std::string text;
  /// What the object will hold for `finishProgram`, if anything.
  std::string linkData;
};

/// Returns nothing after reporting an error.
std::optional<Translated> translate(const TranslationOptions &options);

/// Makes the kernels and guards that had to wait for the other files of a linked program. Returns C
/// source to link in as well, which is empty if there are none, or nothing after reporting an
/// error. `wrapped` has the symbols of the linker's `--wrap`.
std::optional<std::string> finishProgram(const std::string &path, std::string_view program,
                                         const std::vector<std::string> &wrapped,
                                         const ReportOptions &options);

} // namespace tornado

#endif
