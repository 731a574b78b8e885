#include "TestLaunch.h"

#include "../Passes/TestLoop.h"
#include "tornado/Bundle/VariantText.h"

namespace tornado::runtime {

DeviceInfo fakeGpu() {
  DeviceInfo info = usualGpu();
  info.driver = traitsOfDriver("NVIDIA");
  return info;
}

DeviceInfo fakeCpu() {
  DeviceInfo info = usualGpu();
  info.kind = DeviceKind::Cpu;
  info.computeUnits = 8;
  info.localMemoryBytes = 1 << 20;
  return info;
}

TestLaunch::TestLaunch(const char *code, std::map<std::string, std::uint64_t> numbers)
    : values(std::move(numbers)) {
  // Planning touches none of these pages.
  constexpr std::size_t arrayBytes = 128 << 20;
  TestLoop source(code);
  for (const OutlinedObject &object : source.outlined().objects) {
    auto [value, isArray] = values.try_emplace(object.name);
    if (isArray)
      value->second = reinterpret_cast<std::uintptr_t>(
          arrays.emplace_back(std::make_unique_for_overwrite<std::byte[]>(arrayBytes)).get());
    objects.push_back({&value->second, object.size});
  }
  loop = source.compile();
  model.emplace(loop);
}

void TestLaunch::alias(const std::string &name, const std::string &other) {
  values.at(name) = values.at(other);
}

Plan &TestLaunch::planFor(DeviceInfo info) {
  device = std::move(info);
  Arguments given = arguments();
  Evaluator evaluator(*model, given);
  return plan.emplace(Footprint(*model, evaluator), evaluator,
                      Target{device, properties, precedent});
}

std::string TestLaunch::variantFor(DeviceInfo info) {
  return nameOf(loop.kernel.variants[planFor(std::move(info)).variant()]);
}

} // namespace tornado::runtime
