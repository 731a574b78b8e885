#include "Config.h"

#include "Support/Encoding.h"

#include <nlohmann/json.hpp>

namespace tornado::tune {

Config allOn(const std::string &device) { return {{"", {{"device", device}}}}; }

/// TOML has JSON's escapes, and also wants one for DEL.
static std::string tomlString(const std::string &text) {
  std::string escaped;
  for (char c : nlohmann::json(runtime::validUtf8(text)).dump())
    escaped += c == '\x7F' ? "\\u007f" : std::string(1, c);
  return escaped;
}

std::string formatToml(const Config &config) {
  std::string toml;
  for (const auto &[loop, values] : config) {
    // In TOML, `device` cannot be both a value and a table.
    const bool isAlsoKey = config.contains("") && config.at("").contains(loop);
    for (const auto &[key, value] : values) {
      if (isAlsoKey)
        toml += tomlString(std::string(loop).append(".").append(key));
      else
        toml.append(loop.empty() ? "" : tomlString(loop) + '.').append(key);
      toml.append(" = ").append(tomlString(value)).append("\n");
    }
  }
  return toml;
}

std::string describe(const Config &config) {
  std::string text;
  for (const auto &[loop, values] : config)
    for (const auto &[key, value] : values) {
      text.append(text.empty() ? "" : ",").append(loop).append(loop.empty() ? "" : ".");
      text.append(key).append("=").append(value);
    }
  return text.empty() ? "the defaults" : runtime::printable(text);
}

} // namespace tornado::tune
