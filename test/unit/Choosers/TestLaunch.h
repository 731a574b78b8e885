// Plans a loop for a device that is only a description, so that no driver takes part.
#ifndef TORNADO_TEST_UNIT_CHOOSERS_TESTLAUNCH_H
#define TORNADO_TEST_UNIT_CHOOSERS_TESTLAUNCH_H

#include "Planning/Plan.h"

namespace tornado::runtime {

DeviceInfo fakeGpu();
DeviceInfo fakeCpu();

class TestLaunch : private Memory {
public:
  /// Each variable that `numbers` does not name is a pointer to a large array of its own.
  TestLaunch(const char *code, std::map<std::string, std::uint64_t> numbers);
  TestLaunch(const TestLaunch &) = delete;
  TestLaunch &operator=(const TestLaunch &) = delete;
  virtual ~TestLaunch() = default;

  /// Has the pointer `name` lead into the array of `other`.
  void alias(const std::string &name, const std::string &other);
  void set(const std::string &name, std::uint64_t number) { values.at(name) = number; }
  Arguments arguments() { return {objects, nullptr, this}; }
  const LoopModel &loopModel() const { return *model; }
  /// Valid until the next call. Throws Fallback.
  Plan &planFor(DeviceInfo info);
  /// The name of the variant that such a plan runs.
  std::string variantFor(DeviceInfo info);

  Properties properties;
  Precedent *precedent = nullptr;

private:
  void prepare(ByteRange) override {}
  std::optional<Range> recall(const Scan &) const override { return std::nullopt; }
  bool isCoherent() const override { return true; }

  std::map<std::string, std::uint64_t> values;
  std::vector<std::unique_ptr<std::byte[]>> arrays;
  std::vector<tornado_object> objects;
  bundle::Loop loop;
  std::optional<LoopModel> model;
  DeviceInfo device;
  std::optional<Plan> plan;
};

} // namespace tornado::runtime

#endif
