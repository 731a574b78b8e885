#include "Report.h"

#include "Page.h"
#include "ProfileReader.h"
#include "Support/Encoding.h"
#include "Support/ProfileTable.h"
#include "Trace.h"
#include "tornado/Driver/Files.h"
#include "tornado/Driver/Messages.h"

namespace tornado::report {

using driver::Error;
using runtime::inQuotes;

static void checkOutputs(const Request &request) {
  for (const auto &output : {request.html, request.trace})
    if (output && driver::isSameFile(*output, request.profile))
      throw Error("the output " + inQuotes(*output) + " would overwrite the profile");
  auto resolved = [](const std::string &path) {
    std::error_code ignored;
    return driver::fs::absolute(path, ignored).lexically_normal();
  };
  if (request.html && request.trace && resolved(*request.html) == resolved(*request.trace))
    throw Error("--html and --trace both name " + inQuotes(*request.html));
}

static runtime::ProfileData load(const std::string &path) {
  const std::string contents = driver::readFile(path);
  try {
    return parseProfile(contents);
  } catch (const std::invalid_argument &error) {
    throw Error(runtime::printable(path) + ": " + error.what());
  }
}

void run(const Request &request, std::ostream &standardOutput) {
  checkOutputs(request);
  const runtime::ProfileData profile = load(request.profile);
  const std::size_t mostCopies =
      request.allCopies ? profile.copies.size() : runtime::copiesShownByDefault;
  auto write = [&](const std::string &path, const std::string &text) {
    if (path == "-")
      standardOutput << text;
    else
      driver::writeFile(path, text);
  };
  if (request.html)
    write(*request.html, formatPage(profile, driver::fs::path(request.profile).filename()));
  if (request.trace)
    write(*request.trace, formatTrace(profile));
  if (!request.html && !request.trace)
    standardOutput << runtime::formatProfileTable(profile, mostCopies);
}

} // namespace tornado::report
