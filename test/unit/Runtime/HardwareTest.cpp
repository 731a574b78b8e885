#include "Device/Hardware.h"

#include <catch2/catch.hpp>

using namespace tornado::runtime;

TEST_CASE("A driver's word on subgroups counts for more than the vendor", "[runtime]") {
  constexpr std::uint32_t amd = 0x1002, unknown = 0x1234;
  CHECK(hardwareOfGpu(amd, 0).subgroupWidth == 64);
  CHECK(hardwareOfGpu(amd, 32).subgroupWidth == 32);
  CHECK(hardwareOfGpu(amd, GENERATE(1U, 48U, 1U << 20)).subgroupWidth == 64);
  CHECK(hardwareOfGpu(unknown, 0).subgroupWidth == Hardware().subgroupWidth);
}

TEST_CASE("Only NVIDIA's own driver is given PTX", "[runtime]") {
  CHECK(traitsOfDriver("NVIDIA CUDA").takesPtx);
  CHECK_FALSE(traitsOfDriver("Portable Computing Language").takesPtx);
  CHECK_FALSE(traitsOfDriver("rusticl").takesPtx);
}
