#include "tornado/Driver/IncludeWatch.h"

#include "tornado/Driver/MarkSearch.h"

#include <algorithm>
#include <set>

namespace tornado::driver {

static std::string usersDependencyFile(const Invocation &invocation) {
  if (const Argument *file = invocation.findLast({"-MF"}))
    return file->value;
  if (const Argument *output = invocation.findLast({"-o"}))
    return fs::path(output->value).replace_extension(".d");
  return fs::path(invocation.sources().front()->path).stem().string() + ".d";
}

IncludeWatch::IncludeWatch(const Invocation &invocation, TemporaryFolder &temporaries)
    : userListsHeaders(invocation.has({"-H"})) {
  const bool oneInput = invocation.sources().size() == 1;
  const bool byEnvironment = !environmentValue("DEPENDENCIES_OUTPUT").empty() ||
                             !environmentValue("SUNPRO_DEPENDENCIES").empty();
  // These would put the private file's name into an output.
  const bool recorded = invocation.has({"-grecord-command-line", "-frecord-command-line", "-MJ"});

  if (oneInput && invocation.has({"-MD", "-MMD"})) {
    // Compilers differ in what they call it when they link.
    if (invocation.stage() != Stage::Link || invocation.has({"-MF", "-o"}))
      dependencyFile = usersDependencyFile(invocation);
  } else if (oneInput && !byEnvironment && !recorded &&
             !invocation.has({"-MF", "-MT", "-MQ", "-MP", "-MG"})) {
    dependencyFile = temporaries.newPath("dependencies");
    addedOptions = {"-MD", "-MF", dependencyFile};
  }

  listsHeaders = dependencyFile.empty() || invocation.has({"-MMD"});
  if (listsHeaders && !userListsHeaders)
    addedOptions.emplace_back("-H");
  // -H is silent about these files and about all that they include.
  complete = !dependencyFile.empty() || !invocation.has({"-include", "-imacros", "-include-pch"});
}

bool IncludeWatch::sawMark(Outcome &outcome) const {
  Words files;
  if (listsHeaders) {
    std::string errors = outcome.errors;
    files = takeHeaderList(errors);
    if (!userListsHeaders)
      outcome.errors = std::move(errors);
  }
  if (!dependencyFile.empty()) {
    if (isRegularFile(dependencyFile) && !dependencyFile.starts_with("/dev/"))
      append(files, parsePrerequisites(readFile(dependencyFile)));
    else if (outcome.succeeded() || contains(outcome.errors, "pragma"))
      return true;
  }
  const std::set<std::string> distinct(files.begin(), files.end());
  return std::any_of(distinct.begin(), distinct.end(), [](const std::string &file) {
    // A name that leads nowhere was misread, and its file could hold anything.
    std::error_code ignored;
    return fileMayHoldMark(file) || !fs::exists(file, ignored);
  });
}

Words parsePrerequisites(std::string_view rules) {
  Words files;
  std::string name;
  bool inTargets = true;
  for (size_t i = 0; i <= rules.size(); ++i) {
    const char c = i < rules.size() ? rules[i] : '\n';
    const char next = i + 1 < rules.size() ? rules[i + 1] : '\n';
    if ((c == '\\' && (next == ' ' || next == '\t' || next == '#')) || (c == '$' && next == '$')) {
      name += rules[++i];
      continue;
    }
    const bool continuesLine = c == '\\' && next == '\n';
    if (!continuesLine && c != ' ' && c != '\t' && c != '\n') {
      name += c;
      continue;
    }
    if (inTargets)
      inTargets = !name.ends_with(':');
    else if (!name.empty())
      files.push_back(name);
    name.clear();
    if (c == '\n')
      break;
    i += continuesLine;
  }
  return files;
}

static std::string_view lineAt(std::string_view text, size_t start) {
  start = std::min(start, text.size());
  return text.substr(start, text.find('\n', start) - start);
}

Words takeHeaderList(std::string &errors) {
  Words headers;
  std::string kept;
  bool inGuardAdvice = false;
  bool afterPrecompiled = false;
  for (size_t start = 0; start < errors.size();) {
    const std::string_view line = lineAt(errors, start);
    const size_t next = start + line.size() + 1;
    const size_t depth = std::min(line.find_first_not_of('.'), line.size());
    const std::string_view rest = line.substr(depth);

    // gcc closes with a heading, in the user's language, over the headers that have no guard.
    inGuardAdvice = (inGuardAdvice && isRegularFile(line)) ||
                    (line.ends_with(':') && isRegularFile(lineAt(errors, next)));
    // It flags a precompiled header with ! or x, and then names the source again.
    const bool precompiled =
        (rest.starts_with("! ") || rest.starts_with("x ")) && contains(rest, ".gch");
    const bool header =
        (depth > 0 || afterPrecompiled) && rest.starts_with(' ') && isRegularFile(rest.substr(1));
    afterPrecompiled = precompiled;

    if (header)
      headers.emplace_back(rest.substr(1));
    else if (!precompiled && !inGuardAdvice)
      kept.append(errors, start, next - start);
    start = next;
  }
  errors = std::move(kept);
  return headers;
}

} // namespace tornado::driver
