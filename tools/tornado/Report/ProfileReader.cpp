#include "ProfileReader.h"

#include "Support/Encoding.h"
#include "Support/Text.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace tornado::report {
namespace {

using namespace runtime;
using nlohmann::json;

/// A value that may be missing, and the way to it for messages.
class Field {
public:
  Field(const json *value, std::string path) : value(value), path(std::move(path)) {}

  Field operator[](const char *key) const {
    if (!value || !value->is_object())
      reject("an object");
    const auto found = value->find(key);
    return {found == value->end() || found->is_null() ? nullptr : &*found,
            path.empty() ? key : path + '.' + key};
  }

  Field required() const {
    if (!value)
      throw std::invalid_argument(inQuotes(path) + " is missing");
    return *this;
  }

  std::vector<Field> elements() const {
    if (value && !value->is_array())
      reject("an array");
    std::vector<Field> fields;
    for (std::size_t i = 0; value && i < value->size(); i++)
      fields.emplace_back(&(*value)[i], path + '[' + std::to_string(i) + ']');
    return fields;
  }

  std::string text() const {
    if (value && !value->is_string())
      reject("a string");
    return value ? value->get<std::string>() : "";
  }

  std::uint64_t count(std::uint64_t most = UINT64_MAX) const {
    if (!value)
      return 0;
    // Some tools write any number with a point or an exponent.
    const double real = value->is_number() ? value->get<double>() : -1;
    if (!value->is_number_unsigned() && (real < 0 || real >= 0x1p64 || real != std::floor(real)))
      reject("a whole number that is not negative");
    if (value->get<std::uint64_t>() > most)
      reject("at most " + std::to_string(most));
    return value->get<std::uint64_t>();
  }

  /// The limit of about 30 years lets the timeline count nanoseconds in 64 bits.
  double time() const {
    if (value && (!value->is_number() || std::abs(value->get<double>()) > 1e9))
      reject("a number of seconds");
    return value ? value->get<double>() : 0;
  }

  double duration() const {
    if (time() < 0)
      reject("a number of seconds that is not negative");
    return time();
  }

  std::optional<std::size_t> indexInto(const char *list, std::size_t size) const {
    if (value && count() >= size)
      reject(std::string("an index into ") + inQuotes(list));
    return value ? std::optional(count()) : std::nullopt;
  }

  std::size_t choice(const std::vector<std::string> &words) const {
    const auto found = std::ranges::find(words, required().text());
    if (found == words.end())
      throw std::invalid_argument(inQuotes(path) + " cannot be " + inQuotes(text()) +
                                  suggestion(text(), words));
    return found - words.begin();
  }

private:
  [[noreturn]] void reject(const std::string &expected) const {
    const std::string found = !value || value->is_null() ? "null"
                              : value->is_string()       ? "a string"
                              : value->is_structured()   ? std::string("an ") + value->type_name()
                                                         : value->dump();
    throw std::invalid_argument(inQuotes(path) + " should be " + expected + ", not " + found);
  }

  const json *value;
  std::string path;
};

RunTotals readTotals(const Field &object) {
  return {.deviceRuns = object["device_runs"].count(),
          .hostRuns = object["host_runs"].count(),
          .bytesToDevice = object["bytes_to_device"].count(),
          .bytesToHost = object["bytes_to_host"].count(),
          .kernelBuilds = object["kernel_builds"].count(),
          .kernelSeconds = object["kernel_seconds"].duration(),
          .copySeconds = object["copy_seconds"].duration(),
          .buildSeconds = object["build_seconds"].duration(),
          .launches = object["launches"].count(),
          .plans = object["plans"].count(),
          .hostSeconds = object["host_seconds"].duration(),
          .overheadSeconds = object["overhead_seconds"].duration()};
}

std::vector<std::string> readDevices(const Field &object) {
  std::vector<std::string> devices;
  for (const Field &device : object["devices"].elements())
    devices.push_back(device.text());
  if (std::string last = object["device"].text(); devices.empty() && !last.empty())
    devices.push_back(std::move(last));
  return devices;
}

LoopVariants readVariants(const Field &object) {
  LoopVariants variants = {.dimensions = object["dimensions"].count(),
                           .workItems = object["work_items"].count(),
                           .workItemsNeeded = object["work_items_needed"].count()};
  for (const Field &name : object["variants"].elements())
    variants.add({.hasTiles = name.text() == "tiles", .hasLibrary = name.text() == "library"});
  return variants;
}

LoopSummary readLoop(const Field &object) {
  return {.name = object["name"].required().text(),
          .instantiation = object["instantiation"].text(),
          .file = object["file"].text(),
          .line = static_cast<unsigned>(object["line"].count(UINT32_MAX)),
          .device = object["device"].text(),
          .reason = object["reason"].text(),
          .devices = readDevices(object),
          .totals = readTotals(object),
          .variants = readVariants(object)};
}

ScheduleSummary readSchedule(const Field &object) {
  return {.name = object["name"].required().text(),
          .executions = object["executions"].count(),
          .devices = readDevices(object),
          .totals = readTotals(object)};
}

CopySummary readCopy(const Field &object) {
  return {.file = object["file"].text(),
          .line = static_cast<unsigned>(object["line"].count(UINT32_MAX)),
          .array = object["array"].text(),
          .device = object["device"].text(),
          .cause = object["cause"].text(),
          .isToDevice = object["direction"].choice({"to_device", "to_host"}) == 0,
          .count = object["count"].count(),
          .bytes = object["bytes"].count(),
          .seconds = object["seconds"].duration()};
}

TimelineEvent readEvent(const Field &object, const ProfileData &profile) {
  const std::vector<std::string> kinds(eventKindNames.begin(), eventKindNames.end());
  return {.kind = static_cast<EventKind>(object["kind"].choice(kinds)),
          .period = {object["start"].required().time(), object["seconds"].required().duration()},
          .device = object["device"].text(),
          .queue = static_cast<unsigned>(object["queue"].count(UINT32_MAX)),
          .bytes = object["bytes"].count(),
          .loop = object["loop"].indexInto("loops", profile.loops.size()),
          .schedule = object["schedule"].indexInto("schedules", profile.schedules.size()),
          .copy = object["copy"].indexInto("copies", profile.copies.size())};
}

json parseJson(const std::string &text) {
  if (trimmed(text).empty())
    throw std::invalid_argument("the file is empty");
  try {
    return json::parse(text);
  } catch (const json::parse_error &error) {
    if (error.byte > text.size())
      throw std::invalid_argument("the JSON ends too early; the file may have been cut short");
    const auto line = 1 + std::ranges::count(text.substr(0, error.byte - 1), '\n');
    throw std::invalid_argument("line " + std::to_string(line) +
                                " is not valid JSON; TORNADO_PROFILE=NAME.json writes a profile");
  } catch (const json::out_of_range &) {
    throw std::invalid_argument("a number in the JSON is too large");
  }
}

} // namespace

ProfileData parseProfile(std::string_view contents) {
  const json document = parseJson(decodeTextFile(contents));
  if (!document.is_object() || !document.contains("version"))
    throw std::invalid_argument("this is not a Tornado profile, as it has no 'version'");
  const Field root(&document, "");
  if (const std::uint64_t version = root["version"].required().count(); version != profileVersion)
    throw std::invalid_argument(
        "the profile has version " + std::to_string(version) + ", and this Tornado reads version " +
        std::to_string(profileVersion) + (version > profileVersion ? "; use a newer Tornado" : ""));

  ProfileData profile;
  profile.totals = readTotals(root["totals"].required());
  profile.startupSeconds = root["totals"]["startup_seconds"].duration();
  profile.runSeconds = root["totals"]["run_seconds"].duration();
  profile.runtimeSeconds = root["totals"]["runtime_seconds"].duration();
  profile.waitSeconds = root["totals"]["wait_seconds"].duration();
  profile.peakDeviceBytes = root["totals"]["peak_device_bytes"].count();
  profile.peakDataBytes = root["totals"]["peak_data_bytes"].count();
  for (const Field &loop : root["loops"].required().elements())
    profile.loops.push_back(readLoop(loop));
  for (const Field &schedule : root["schedules"].elements())
    profile.schedules.push_back(readSchedule(schedule));
  for (const Field &copy : root["copies"].elements())
    profile.copies.push_back(readCopy(copy));
  for (const Field &event : root["events"].elements())
    profile.events.push_back(readEvent(event, profile));
  profile.eventsLeftOut = root["events_left_out"].count();
  return profile;
}

} // namespace tornado::report
