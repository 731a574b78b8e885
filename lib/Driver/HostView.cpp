#include "tornado/Driver/HostView.h"

#include "tornado/Driver/Files.h"
#include "tornado/Driver/HostCompiler.h"

#include <algorithm>

namespace tornado::driver {

using Kind = IncludeFolder::Kind;

static bool isInternalFolder(const fs::path &folder) {
  return (isRegularFile(folder / "stddef.h") && isRegularFile(folder / "varargs.h")) ||
         folder.filename() == "include-fixed";
}

// The search list does not say where system folders start. The compiler's own command line, which
// is printed above it, also shows the -I options that a wrapper such as mpicc added.
static bool isUserFolder(const std::string &folder, const Words &named, const std::string &text) {
  return contains(text, " -I " + folder + " ") || contains(text, " -I \"" + folder + "\"") ||
         std::any_of(named.begin(), named.end(),
                     [&](const std::string &other) { return isSameFile(folder, other); });
}

void HostView::readVerboseOutput(const std::string &text, const Invocation &invocation) {
  Words named = invocation.valuesOf({"-I"});
  append(named, split(environmentValue("CPATH"), ':'));

  std::optional<Kind> section;
  for (const std::string &line : split(text, '\n')) {
    if (line.starts_with("#include \"...\"")) {
      section = Kind::Quote;
    } else if (line.starts_with("#include <...>")) {
      section = Kind::User;
    } else if (section && line.starts_with(' ')) {
      const std::string folder = line.substr(1);
      if (section == Kind::User && !isUserFolder(folder, named, text))
        section = Kind::System;
      const bool internal = section == Kind::System && isInternalFolder(folder);
      folders.push_back({folder, internal ? Kind::Internal : *section});
    } else {
      section.reset();
      if (line.starts_with("Target: "))
        triple = line.substr(line.find(' ') + 1);
      if (contains(line, "/cc1plus ") || (contains(line, " -cc1 ") && contains(line, " -x c++ ")))
        language = Language::Cxx;
    }
  }
}

void HostView::readMacros(const std::string &text) {
  for (const std::string &line : split(text, '\n'))
    if (const Words words = split(line, ' '); words.size() >= 3)
      macros[words[1]] = line.substr(words[0].size() + words[1].size() + 2);
}

void HostView::readCommands(const std::string &text) {
  for (const std::string &line : split(text, '\n')) {
    const Words words = line.starts_with(' ') ? splitQuoted(line) : Words();
    if (std::ranges::none_of(words, [](const std::string &word) {
          return isOneOf(fs::path(word).filename().string(), {"cc1", "cc1plus", "-cc1"});
        }))
      continue;
    for (const std::string &word : words)
      if (word.starts_with("-f") || word.starts_with("-m") || word.starts_with("-O") ||
          word.starts_with("-std="))
        ownOptions.push_back(word);
  }
}

long HostView::number(const std::string &macro) const {
  const auto found = macros.find(macro);
  return found == macros.end() ? 0 : std::strtol(found->second.c_str(), nullptr, 10);
}

bool HostView::hasForeignTarget(const Invocation &invocation) const {
  return invocation.hasTrait(ForeignAbi) || (!triple.empty() && isForeignTriple(triple));
}

} // namespace tornado::driver
