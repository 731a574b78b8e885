#include "Support/PropertySources.h"

#include "Support/Encoding.h"
#include "Support/PropertyValues.h"
#include "Support/Text.h"

namespace tornado::runtime {
namespace {

/// Qualifiers that are equally specific. The later wins within one source.
using Rank = std::vector<std::string>;

/// The qualifiers that apply, from the least specific.
std::vector<Rank> ranksOf(const Whereabouts &where) {
  std::vector<Rank> ranks = {Rank{""}};
  auto addRank = [&](std::initializer_list<std::initializer_list<std::string_view>> qualifiers) {
    Rank &rank = ranks.emplace_back();
    for (auto names : qualifiers) {
      if (std::ranges::any_of(names, &std::string_view::empty))
        continue;
      std::string &qualifier = rank.emplace_back();
      for (std::string_view name : names)
        qualifier.append(qualifier.empty() ? "" : ".").append(name);
    }
  };
  auto [schedule, task, loop] = where;
  addRank({{schedule}});
  addRank({{task}});
  addRank({{loop}});
  addRank({{schedule, task}});
  addRank({{schedule, loop}, {task, loop}});
  addRank({{schedule, task, loop}});
  return ranks;
}

} // namespace

std::vector<std::string> namesIn(std::string_view qualifier) {
  std::vector<std::string> names;
  for (std::size_t start = 0; start <= qualifier.size();) {
    std::size_t end = std::min(qualifier.find('.', start), qualifier.size());
    names.push_back(trimmed(qualifier.substr(start, end - start)));
    start = end + 1;
  }
  return names;
}

PropertySources::PropertySources(std::string device, PropertySet variable, PropertySet file)
    : device(std::move(device)), fromVariable(std::move(variable)), fromFile(std::move(file)) {
  for (const PropertySet *source : {&fromVariable, &fromFile})
    for (const auto &[qualifier, group] : source->groups()) {
      if (qualifier.empty())
        continue;
      mentioned.insert(qualifier);
      for (const std::string &name : namesIn(qualifier))
        mentioned.insert(name);
    }
}

Properties PropertySources::resolve(const Whereabouts &where,
                                    const PropertySet *fromProgram) const {
  Properties properties;
  properties.device = device;
  for (const Rank &rank : ranksOf(where))
    for (const PropertySet *source : {fromProgram, &fromFile, &fromVariable})
      for (const std::string &qualifier : rank)
        if (source && source->groups().contains(qualifier))
          for (const auto &[key, setting] : source->groups().at(qualifier))
            applyProperty(properties, key, setting);
  return properties;
}

DeviceUse PropertySources::deviceUse() const {
  auto useOf = [](const Properties &properties) {
    return properties.device == "host"   ? DeviceUse::None
           : properties.device == "auto" ? DeviceUse::Automatic
                                         : DeviceUse::Named;
  };
  const Properties general = resolve({}, nullptr);
  DeviceUse use = useOf(general);
  bool hasOwnKernel = false;
  for (const PropertySet *source : {&fromVariable, &fromFile})
    for (const auto &[qualifier, group] : source->groups()) {
      Properties own = general;
      for (const auto &[key, setting] : group)
        applyProperty(own, key, setting);
      use = std::max(use, useOf(own));
      hasOwnKernel |= !own.kernel.file.empty();
    }
  // A hand-written kernel does not wait for placement.
  return hasOwnKernel && use != DeviceUse::None ? DeviceUse::Named : use;
}

void PropertySources::remember(std::set<std::string> &seen, const std::string &text) {
  // Others only serve as suggestions, and a program may make up names without end.
  constexpr std::size_t mostSuggestions = 1000;
  if (!text.empty() && (seen.size() < mostSuggestions || mentioned.contains(text)))
    seen.insert(text);
}

void PropertySources::see(const Whereabouts &where) {
  if (mentioned.empty())
    return;
  for (const Rank &rank : ranksOf(where))
    for (const std::string &qualifier : rank) {
      remember(seenQualifiers, qualifier);
      for (const std::string &name : namesIn(qualifier))
        remember(seenNames, name);
    }
}

std::vector<std::string> PropertySources::unmatched() const {
  std::vector<std::string> messages;
  std::set<std::string> reported;
  for (const PropertySet *source : {&fromVariable, &fromFile})
    for (const auto &[qualifier, group] : source->groups()) {
      if (qualifier.empty() || seenQualifiers.contains(qualifier))
        continue;
      const std::string &origin = group.begin()->second.origin;
      auto report = [&](const std::string &name, const std::set<std::string> &seen) {
        if (reported.insert(name).second)
          messages.push_back(origin + ": " + inQuotes(name) +
                             " matches no schedule, task or loop that ran" +
                             suggestion(name, std::vector(seen.begin(), seen.end())));
      };
      std::vector<std::string> unknown = namesIn(qualifier);
      std::erase_if(unknown, [&](const std::string &name) { return seenNames.contains(name); });
      for (const std::string &name : unknown)
        report(name, seenNames);
      if (unknown.empty())
        report(qualifier, seenQualifiers);
    }
  return messages;
}

} // namespace tornado::runtime
