#include "Support/Settings.h"

#include "Support/Lazy.h"
#include "Support/Messages.h"
#include "Support/Text.h"

#include <charconv>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

namespace tornado::runtime {
namespace {

/// What a value's reader throws.
struct Invalid {
  std::string value;
  const char *valid;
};

bool meansOn(const std::string &value) {
  std::string word = lowerCase(value);
  return word == "1" || word == "true" || word == "yes" || word == "on";
}

bool meansOff(const std::string &value) {
  std::string word = lowerCase(value);
  return word == "0" || word == "false" || word == "no" || word == "off";
}

/// The program may change its directory before the path is used.
std::string absolutePath(const std::string &path) {
  std::error_code error;
  std::filesystem::path absolute = std::filesystem::absolute(path, error);
  return error ? path : absolute.string();
}

std::string parseProfile(const std::string &value) {
  if (meansOff(value))
    return {};
  if (meansOn(value))
    return "1";
  if (!lowerCase(value).ends_with(".json"))
    throw Invalid{value, "0, 1 or a file name that ends in .json"};
  return absolutePath(value);
}

std::vector<std::string> wordsOf(std::string_view list) {
  std::vector<std::string> words;
  while (!list.empty()) {
    std::size_t comma = std::min(list.find(','), list.size());
    words.push_back(trimmed(list.substr(0, comma)));
    list.remove_prefix(std::min(comma + 1, list.size()));
  }
  return words;
}

Checks parseChecks(const std::string &list) {
  Checks checks;
  for (const std::string &word : wordsOf(meansOff(list) ? "" : list)) {
    std::string name = lowerCase(word);
    if (name == "results")
      checks.results = true;
    else if (name == "bounds")
      checks.bounds = true;
    else if (name == "races")
      checks.races = true;
    else if (name == "all")
      checks = {true, true, true};
    else if (!name.empty())
      throw Invalid{word, "results, bounds, races or all, separated by commas"};
  }
  return checks;
}

void readLog(Settings &result, const std::string &list) {
  for (const std::string &word : wordsOf(list)) {
    std::string topic = lowerCase(word);
    if (topic == "fallback")
      result.logFallback = true;
    else if (topic == "plan")
      result.logPlan = true;
    else if (topic == "copies")
      result.logCopies = true;
    else if (topic == "kernels")
      result.logKernels = true;
    else if (topic == "all")
      result.logFallback = result.logPlan = result.logCopies = result.logKernels = true;
    else if (!topic.empty())
      throw Invalid{word, "fallback, plan, copies, kernels or all, separated by commas"};
  }
}

/// These variables are not Tornado's, so a strange value is no error.
std::optional<unsigned> parseLocalRank(const std::function<std::string(const char *)> &text) {
  for (const char *name : {"OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID",
                           "MV2_COMM_WORLD_LOCAL_RANK", "SLURM_LOCALID"}) {
    std::string value = text(name);
    const char *end = value.data() + value.size();
    unsigned rank = 0;
    if (auto [stop, error] = std::from_chars(value.data(), end, rank);
        error == std::errc() && stop == end)
      return rank;
  }
  return std::nullopt;
}

void readPlacement(Settings &result, const std::string &value) {
  result.measuresPlacement = lowerCase(value) == "measured";
  if (!result.measuresPlacement && lowerCase(value) != "estimated")
    throw Invalid{value, "measured or estimated"};
}

template <bool Settings::*field> void readSwitch(Settings &result, const std::string &value) {
  if (!meansOn(value) && !meansOff(value))
    throw Invalid{value, "0 or 1"};
  result.*field = meansOn(value);
}

template <auto field, auto parse> void readWith(Settings &result, const std::string &value) {
  result.*field = parse(value);
}

std::string asWritten(const std::string &value) { return value; }

struct Variable {
  const char *name;
  /// For a value that is not empty.
  void (*read)(Settings &, const std::string &);
  /// Whether what was measured under one value is wrong under another.
  bool changesTimes = false;
};

constexpr Variable variables[] = {
    {"TORNADO_DEVICE", readWith<&Settings::device, lowerCase>},
    {"TORNADO_PLACEMENT", readPlacement},
    {"TORNADO_REQUIRE_DEVICE", readSwitch<&Settings::requireDevice>},
    {"TORNADO_ZERO_COPY", readSwitch<&Settings::zeroCopy>, true},
    {"TORNADO_WATCH_PAGES", readSwitch<&Settings::watchesPages>},
    {"TORNADO_SHARE_ALLOCATOR", readSwitch<&Settings::sharesAllocator>},
    {"TORNADO_SET", readWith<&Settings::propertyList, asWritten>, true},
    {"TORNADO_CONFIG", readWith<&Settings::configFile, asWritten>, true},
    {"TORNADO_PROFILE", readWith<&Settings::profile, parseProfile>},
    {"TORNADO_LOG", readLog},
    {"TORNADO_CHECK", readWith<&Settings::checks, parseChecks>, true},
    {"TORNADO_CACHE_DIR", readWith<&Settings::cacheDir, absolutePath>},
};

std::string usualCacheDir(const std::function<std::string(const char *)> &text) {
  if (std::string caches = text("XDG_CACHE_HOME"); caches.starts_with('/'))
    return caches + "/tornado";
  std::string home = text("HOME");
  return home.starts_with('/') ? home + "/.cache/tornado" : "";
}

} // namespace

std::vector<std::string> namesOfVariables() {
  std::vector<std::string> names;
  for (const Variable &variable : variables)
    names.emplace_back(variable.name);
  return names;
}

Settings parseSettings(const std::function<const char *(const char *)> &getVariable) {
  auto text = [&](const char *name) {
    const char *value = getVariable(name);
    return trimmed(value ? value : "");
  };
  Settings result;
  result.localRank = parseLocalRank(text);
  result.cacheDir = usualCacheDir(text);
  for (const Variable &variable : variables) {
    std::string value = text(variable.name);
    if (value.empty())
      continue;
    try {
      variable.read(result, value);
    } catch (const Invalid &invalid) {
      throw std::invalid_argument(std::string(variable.name) + ": '" + invalid.value +
                                  "' is not valid; use " + invalid.valid);
    }
    if (variable.changesTimes)
      result.keyOfTimes += std::string(" ") + variable.name + '=' + value;
  }
  // Working in place would hide a missing `stream_in`, and who wrote which bytes.
  result.zeroCopy &= !result.checks.results && !result.checks.races;
  return result;
}

const Settings &settings() {
  static constinit Lazy<Settings> instance;
  return instance.get([] {
    try {
      // A set-user-ID program must not let its caller choose files to write or binaries to load.
      return parseSettings([](const char *name) { return secure_getenv(name); });
    } catch (const std::invalid_argument &error) {
      fatal(error.what());
    }
  });
}

} // namespace tornado::runtime
