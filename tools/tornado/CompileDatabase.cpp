#include "CompileDatabase.h"

#include "tornado/Driver/Messages.h"

#include <nlohmann/json.hpp>

namespace tornado::driver {

CompileCommand findCompileCommand(const fs::path &database, const fs::path &source) {
  const fs::path path = isRegularFile(database) ? database : database / "compile_commands.json";
  try {
    for (const nlohmann::json &entry : nlohmann::json::parse(readFile(path))) {
      const fs::path folder = path.parent_path() / entry.at("directory").get<std::string>();
      if (!isSameFile(folder / entry.at("file").get<std::string>(), source))
        continue;
      Words words = entry.contains("arguments")
                        ? entry.at("arguments").get<Words>()
                        : splitQuoted(entry.at("command").get<std::string>());
      if (!words.empty())
        return {folder, std::move(words)};
    }
  } catch (const nlohmann::json::exception &error) {
    throw Error("'" + path.string() + "' is not a compile database: " + error.what());
  }
  throw Error("'" + path.string() + "' has no command for '" + source.string() + "'");
}

} // namespace tornado::driver
