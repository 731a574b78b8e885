#include "Launch/Reals.h"

#include "Footprint/Bounds.h"
#include "Host/Hooks.h"
#include "Support/Shield.h"
#include "tornado/Bundle/VariantText.h"

namespace tornado::runtime {
namespace {

/// Any mention counts, but for comments and the declarations that are printed whether used or not.
bool mentionsFloats(std::string_view source) {
  while (!source.empty()) {
    std::string_view line = source.substr(0, source.find('\n'));
    source.remove_prefix(std::min(line.size() + 1, source.size()));
    line = line.substr(0, line.find("//"));
    if (!line.ends_with("((may_alias)) f32;") && line != "UNALIGNED(f32);" &&
        (line.find("float") != line.npos || line.find("f32") != line.npos))
      return true;
  }
  return false;
}

} // namespace

RealsUse RealsUse::of(const bundle::Kernel &kernel) {
  std::string source = bundle::storedTextOf(kernel);
  bool hasFloats = mentionsFloats(source);
  bool launchComputes = std::ranges::any_of(
      kernel.nodes, [](const bundle::Node &node) { return node.op >= bundle::Op::FAdd; });
  return {hasFloats, hasFloats || kernel.needsDoubles || launchComputes,
          kernel.arithmetic != bundle::Arithmetic::Strict,
          programsHooks().readsSigngam && source.find("lgamma") != std::string::npos};
}

const char *RealsUse::obstacleInThread() const {
  if (losesSigngam)
    return "the program reads the 'signgam' that its 'lgamma' sets [tornado-synchronisation]";
  FloatMode mode = hasAny ? programsFloatMode() : FloatMode();
  if (mode.roundsOtherwise)
    return "the thread does not round to nearest [tornado-floating-point]";
  if (mode.traps)
    return "the thread traps floating-point exceptions [tornado-floating-point]";
  if (mode.flushesSubnormals && !mayFlush)
    return "the thread flushes subnormal values to zero [tornado-floating-point]";
  return nullptr;
}

bool RealsUse::suits(const DeviceInfo &device, std::string_view request) const {
  bool isNamed = request != "auto" && request != "all" && request != "gpu" && request != "cpu";
  return !hasFloats || mayFlush || device.hasFloatDenormals || isNamed;
}

void RealsUse::require(const DeviceInfo &device, std::string_view request) const {
  if (!suits(device, request))
    throw Fallback(Fallback::Kind::Surprising,
                   device.name + " flushes subnormal 'float' values to zero, which -ffast-math or "
                                 "naming the device allows [tornado-floating-point]");
}

} // namespace tornado::runtime
