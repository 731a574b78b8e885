#include "State.h"

#include "Device/BinaryCache.h"

#include <nlohmann/json.hpp>

namespace tornado::runtime {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LoopVariants, dimensions, hasTiles, hasLibrary)
} // namespace tornado::runtime

namespace tornado::tune {

using nlohmann::json;

constexpr unsigned stateVersion = 1;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Measurement, seconds, wallSeconds, rejection)

static void to_json(json &object, const Printed &printed) {
  object["output"] = printed.output;
  if (printed.errors)
    object["errors"] = *printed.errors;
}

static void from_json(const json &object, Printed &printed) {
  object.at("output").get_to(printed.output);
  if (object.contains("errors"))
    printed.errors = object.at("errors").get<std::string>();
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(State, conditions, reference, referenceSource, loops,
                                   measurements)

std::string fingerprintOf(std::string_view bytes) { return runtime::BinaryCache::keyOf({bytes}); }

std::string formatState(const State &state) {
  json document = {{"version", stateVersion}, {"search", state}};
  document["checksum"] = fingerprintOf(document["search"].dump());
  return document.dump() + '\n';
}

static void checkConditions(const Conditions &saved, const Conditions &present) {
  for (const auto &[name, value] : present)
    if (const std::string old = saved.contains(name) ? saved.at(name) : ""; old != value)
      throw std::invalid_argument(std::string("it is of another search: ")
                                      .append(name)
                                      .append(" was '" + old + "'")
                                      .append(", and is now '" + value + "'"));
}

State parseState(std::string_view text, const Conditions &conditions) try {
  const json document = json::parse(text);
  if (!document.contains("version") || !document.contains("checksum"))
    throw std::invalid_argument("it is not the state of a search");
  if (document.at("version") != stateVersion)
    throw std::invalid_argument("it has version " + document.at("version").dump() +
                                ", and this Tornado reads version " + std::to_string(stateVersion));
  if (document.at("checksum") != fingerprintOf(document.at("search").dump()))
    throw std::invalid_argument("it is damaged, as its checksum does not match");
  State state = document.at("search");
  checkConditions(state.conditions, conditions);
  return state;
} catch (const json::exception &) {
  throw std::invalid_argument("it is damaged, or not the state of a search");
}

} // namespace tornado::tune
