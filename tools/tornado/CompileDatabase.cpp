#include "CompileDatabase.h"

#include "tornado/Driver/Invocation.h"
#include "tornado/Driver/Messages.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace tornado::driver {

namespace {

fs::path databaseAt(const fs::path &database) {
  return isRegularFile(database) ? database : database / "compile_commands.json";
}

std::vector<CompileCommand> readCommands(const fs::path &path) {
  std::vector<CompileCommand> commands;
  try {
    for (const nlohmann::json &entry : nlohmann::json::parse(readFile(path))) {
      const fs::path folder = path.parent_path() / entry.at("directory").get<std::string>();
      Words words = entry.contains("arguments")
                        ? entry.at("arguments").get<Words>()
                        : splitQuoted(entry.at("command").get<std::string>());
      if (!words.empty())
        commands.push_back(
            {folder, folder / entry.at("file").get<std::string>(), std::move(words)});
    }
  } catch (const nlohmann::json::exception &error) {
    throw Error("'" + path.string() + "' is not a compile database: " + error.what());
  }
  return commands;
}

} // namespace

CompileCommand findCompileCommand(const fs::path &database, const fs::path &source) {
  for (const CompileCommand &command : readCommands(databaseAt(database)))
    if (isSameFile(command.source, source))
      return command;
  throw Error("'" + databaseAt(database).string() + "' has no command for '" + source.string() +
              "'");
}

Words listSources(const fs::path &database) {
  Words sources;
  for (const CompileCommand &command : readCommands(databaseAt(database)))
    if (const std::string path = fs::absolute(command.source).lexically_normal();
        !Invocation({path}, false).sources().empty() &&
        std::ranges::find(sources, path) == sources.end())
      sources.push_back(path);
  return sources;
}

} // namespace tornado::driver
