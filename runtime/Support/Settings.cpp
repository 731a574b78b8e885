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

[[noreturn]] void reject(const char *name, const std::string &value, const char *valid) {
  throw std::invalid_argument(std::string(name) + ": '" + value + "' is not valid; use " + valid);
}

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
  if (value.empty() || meansOff(value))
    return {};
  if (meansOn(value))
    return "1";
  if (!lowerCase(value).ends_with(".json"))
    reject("TORNADO_PROFILE", value, "0, 1 or a file name that ends in .json");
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
      reject("TORNADO_CHECK", word, "results, bounds, races or all, separated by commas");
  }
  return checks;
}

void parseLog(std::string_view list, Settings &result) {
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
      reject("TORNADO_LOG", word, "fallback, plan, copies, kernels or all, separated by commas");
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

} // namespace

Settings parseSettings(const std::function<const char *(const char *)> &getVariable) {
  auto text = [&](const char *name) {
    const char *value = getVariable(name);
    return trimmed(value ? value : "");
  };
  auto readSwitch = [&](const char *name, bool &setting) {
    std::string value = text(name);
    if (meansOn(value) || meansOff(value))
      setting = meansOn(value);
    else if (!value.empty())
      reject(name, value, "0 or 1");
  };

  Settings result;
  if (std::string device = text("TORNADO_DEVICE"); !device.empty())
    result.device = lowerCase(device);
  result.localRank = parseLocalRank(text);
  readSwitch("TORNADO_REQUIRE_DEVICE", result.requireDevice);
  readSwitch("TORNADO_ZERO_COPY", result.zeroCopy);
  readSwitch("TORNADO_WATCH_PAGES", result.watchesPages);
  readSwitch("TORNADO_SHARE_ALLOCATOR", result.sharesAllocator);
  if (std::string basis = text("TORNADO_PLACEMENT"); lowerCase(basis) == "estimated")
    result.measuresPlacement = false;
  else if (!basis.empty() && lowerCase(basis) != "measured")
    reject("TORNADO_PLACEMENT", basis, "measured or estimated");
  result.profile = parseProfile(text("TORNADO_PROFILE"));
  parseLog(text("TORNADO_LOG"), result);
  result.checks = parseChecks(text("TORNADO_CHECK"));
  // Working in place would hide a missing stream, and who wrote which bytes.
  result.zeroCopy &= !result.checks.results && !result.checks.races;

  if (std::string chosen = text("TORNADO_CACHE_DIR"); !chosen.empty())
    result.cacheDir = absolutePath(chosen);
  else if (std::string caches = text("XDG_CACHE_HOME"); caches.starts_with('/'))
    result.cacheDir = caches + "/tornado";
  else if (std::string home = text("HOME"); home.starts_with('/'))
    result.cacheDir = home + "/.cache/tornado";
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
