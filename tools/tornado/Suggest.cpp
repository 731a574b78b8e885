#include "Suggest.h"

#include "CompileDatabase.h"
#include "Patch.h"
#include "SingleSource.h"
#include "tornado/Driver/Messages.h"
#include "tornado/Driver/Signals.h"

#include <map>
#include <sstream>
#include <unistd.h>
#include <utility>

namespace tornado::driver {
namespace {

/// By offset. A header's loop has to be safe in every file that includes it.
using Verdicts = std::map<std::size_t, bool>;

void readVerdicts(const std::string &lines, std::map<fs::path, Verdicts> &files) {
  std::istringstream stream(lines);
  std::string word, path;
  for (std::size_t offset = 0; stream >> word >> offset && std::getline(stream.ignore(), path);)
    files[fs::weakly_canonical(path)].try_emplace(offset, true).first->second &= word == "safe";
}

/// With `./` in front, `patch -p0`, `patch -p1` and `git apply` all find the file.
std::string nameInPatch(const fs::path &file) {
  const fs::path relative = fs::proximate(file);
  return *relative.begin() == ".." || relative.is_absolute() ? file.string()
                                                             : "./" + relative.string();
}

} // namespace

int suggest(const SuggestRequest &request) {
  deferSignals();
  Words sources = request.sources;
  std::string buildFolder = request.buildFolder;
  if (buildFolder.empty() && sources.size() == 1 &&
      (fs::is_directory(sources[0]) || sources[0].ends_with(".json")))
    buildFolder = std::exchange(sources, {})[0];
  if (sources.empty() && buildFolder.empty())
    throw Error("name some source files, or a build folder with -p");
  if (sources.empty())
    sources = listSources(buildFolder);

  const fs::path home = fs::current_path();
  std::map<fs::path, Verdicts> files;
  int status = 0;
  for (const std::string &source : sources) {
    if (source == "-")
      throw Error("a patch needs a file, and not standard input");
    status |= withCompilationOf(
        source, buildFolder, request.flags, [&](Compilation &compilation, const Input &input) {
          const auto lines = translateAlone(compilation, input, "suggestions", {});
          readVerdicts(lines.value_or(""), files);
          return lines ? 0 : 1;
        });
    fs::current_path(home);
  }

  std::string patch;
  for (const auto &[file, verdicts] : files) {
    std::set<std::size_t> offsets;
    for (const auto &[offset, isSafe] : verdicts)
      if (isSafe)
        offsets.insert(offset);
    if (!offsets.empty())
      patch +=
          patchInserting("#pragma tornado parallel", offsets, readFile(file), nameInPatch(file));
  }
  if (patch.empty() && status == 0)
    printNote("no loop is safe to mark");
  if (!writeAll(STDOUT_FILENO, patch))
    throw Error("cannot write to standard output");
  return status;
}

} // namespace tornado::driver
