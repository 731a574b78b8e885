#include "Device/DeviceSelection.h"

#include <catch2/catch.hpp>

using namespace tornado::runtime;

namespace {

struct ListedDevice final : Device {
  ListedDevice(unsigned index, const char *name, DeviceKind kind, bool sharesHostMemory) {
    description.index = index;
    description.name = name;
    description.kind = kind;
    description.sharesHostMemory = sharesHostMemory;
  }
  const DeviceInfo &info() const override { return description; }
  std::unique_ptr<Queue> openQueue() override { throw DeviceError("only listed"); }

  DeviceInfo description;
};

} // namespace

TEST_CASE("Devices are chosen by merit, kind, index or name", "[runtime]") {
  ListedDevice cpu(0, "EPYC 7", DeviceKind::Cpu, true),
      integrated(1, "Iris", DeviceKind::Gpu, true),
      discrete(2, "GeForce 4090", DeviceKind::Gpu, false);
  std::array<Device *, 3> all{&cpu, &integrated, &discrete};
  CHECK(selectDevice(all, "auto")->device == &discrete);
  CHECK(selectDevice(all, "cpu")->device == &cpu);
  CHECK(selectDevice(all, "1")->device == &integrated);
  CHECK(selectDevice(all, "iris")->device == &integrated);
  CHECK(selectDevice(all, "4090")->device == &discrete);
  CHECK_FALSE(selectDevice(all, "7"));
  CHECK_FALSE(selectDevice(all, "radeon"));
  CHECK_THAT(formatDevices(all), Catch::EndsWith("(default)\n"));

  DeviceChoice missing = *selectDevice(std::span(all).first(1), "gpu");
  CHECK(missing.device == nullptr);
  CHECK_THAT(missing.whyNone, Catch::Contains("gpu"));
}

TEST_CASE("The ranks of a machine take turns among the best devices", "[runtime]") {
  ListedDevice cpu(0, "EPYC 7", DeviceKind::Cpu, true), first(1, "H100", DeviceKind::Gpu, false),
      integrated(2, "Iris", DeviceKind::Gpu, true), second(3, "H100", DeviceKind::Gpu, false);
  std::array<Device *, 4> all{&cpu, &first, &integrated, &second};
  for (const char *request : {"auto", "gpu", "h100"})
    for (unsigned rank = 0; rank < 4; ++rank)
      CHECK(selectDevice(all, request, rank)->device == (rank % 2 ? &second : &first));
  CHECK(selectDevice(all, "1", 1)->device == &first);
  CHECK(selectDevice(all, "cpu", 1)->device == &cpu);
}

TEST_CASE("Work with doubles gets the best device that has them", "[runtime]") {
  ListedDevice cpu(0, "EPYC 7", DeviceKind::Cpu, true), gpu(1, "Iris", DeviceKind::Gpu, true);
  cpu.description.hasDoubles = true;
  std::array<Device *, 2> all{&cpu, &gpu};
  CHECK(selectDevice(all, "auto")->device == &gpu);
  CHECK(selectDevice(all, "auto", 0, true)->device == &cpu);
  CHECK(selectDevice(all, "gpu", 0, true)->device == &gpu);
  CHECK(selectDevice(all, "iris", 0, true)->device == &gpu);
  CHECK_THAT(formatDevices(all), Catch::Contains("(default for doubles)\n1"));
}

TEST_CASE("A software rasteriser comes last", "[runtime]") {
  ListedDevice rasteriser(0, "llvmpipe (LLVM 15.0.6, 256 bits)", DeviceKind::Gpu, false),
      cpu(1, "EPYC 7", DeviceKind::Cpu, true);
  std::array<Device *, 2> all{&rasteriser, &cpu};
  CHECK(selectDevice(all, "auto")->device == &cpu);
  CHECK(selectDevice(all, "llvmpipe")->device == &rasteriser);
  CHECK(selectDevice(std::span(all).first(1), "auto")->device == &rasteriser);
}

TEST_CASE("A driver that miscompiles is used only when it is named", "[runtime]") {
  ListedDevice gpu(0, "Radeon", DeviceKind::Gpu, false), cpu(1, "EPYC 7", DeviceKind::Cpu, true);
  gpu.description.platform = "rusticl";
  gpu.description.driver = traitsOfDriver("rusticl");
  std::array<Device *, 2> all{&gpu, &cpu};
  CHECK(selectDevice(all, GENERATE("auto", "all"))->device == &cpu);
  CHECK(selectDevice(all, "gpu")->device == nullptr);
  CHECK_THAT(selectDevice(std::span(all).first(1), "auto")->whyNone,
             Catch::Contains("wrong results"));
  for (const char *name : {"0", "radeon", "rusticl"})
    CHECK(selectDevice(all, name)->device == &gpu);
  CHECK_THAT(formatDevices(all), Catch::Contains("(only when named)\n1"));
  CHECK(answersTo(gpu, "auto"));
  CHECK(answersTo(gpu, "radeon"));
  CHECK_FALSE(answersTo(gpu, "cpu"));
}
