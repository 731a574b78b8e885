#ifndef TORNADO_RUNTIME_SUPPORT_PROPERTYSOURCES_H
#define TORNADO_RUNTIME_SUPPORT_PROPERTYSOURCES_H

#include "Support/Properties.h"

#include <set>
#include <vector>

namespace tornado::runtime {

/// The properties that come from outside the program, and which of their names it has used.
class PropertySources {
public:
  PropertySources(std::string device, PropertySet fromVariable, PropertySet fromFile);

  Properties resolve(const Whereabouts &where, const PropertySet *fromProgram) const;
  DeviceUse deviceUse() const;

  /// Notes that these names exist. Unlike `resolve`, it needs a lock between threads.
  void see(const Whereabouts &where);
  /// A message for each name or qualifier that was set and never seen.
  std::vector<std::string> unmatched() const;

private:
  void remember(std::set<std::string> &seen, const std::string &text);

  std::string device;
  PropertySet fromVariable, fromFile;
  /// The qualifiers of those two, and the names in them.
  std::set<std::string> mentioned;
  std::set<std::string> seenNames, seenQualifiers;
};

/// The names in a qualifier, trimmed. An empty qualifier has one, which is empty.
std::vector<std::string> namesIn(std::string_view qualifier);

} // namespace tornado::runtime

#endif
